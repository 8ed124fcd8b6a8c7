"""What a seat may know of a GM's table, and the view that is built from it."""
