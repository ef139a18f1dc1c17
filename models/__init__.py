"""Turn a typed request into a piece of verse."""
