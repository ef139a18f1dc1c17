"""Extend a theme to a keyword for each line."""
