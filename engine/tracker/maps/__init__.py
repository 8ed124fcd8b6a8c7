"""An adventure's map: read from a drawing or laid out from the exits, and what each side sees of it."""
