"""Draws an adventure's map, for the GM and for the players."""
