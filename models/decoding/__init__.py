"""Write characters under the metre: templates, masks and the search."""
