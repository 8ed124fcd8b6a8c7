"""The app's own pages at a table with no GM."""
