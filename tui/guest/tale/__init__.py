"""A table with no GM, as a player sees it. The app's own solo page draws with this too."""
