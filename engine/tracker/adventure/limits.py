"""How large an adventure may be."""

MAX_CHARACTERS = 1_000_000
MAX_LINES = 40_000
MAX_PARAGRAPH = 20_000
"""The most characters in a paragraph, a heading, a cell or a passage."""
MAX_MARKS = 100_000
"""The most signs that may open a link, emphasis or a tag, each of which the parser must look into."""
MAX_PLACES = 2_000
MAX_HOOKS = 500
"""The most hooks at one place."""
MAX_CELLS = 60_000
"""The most cells in all the tables together."""
