"""How large a dice expression may be."""

MAX_LENGTH = 200
MAX_NESTING = 10
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_TOTAL = 10**12
MAX_MEAN_ROLLS = 5_000
"""The most faces that an expression may take on average, with its rerolls and explosions."""
MAX_ROLLED = 100_000
"""The most dice in one command, since every face is kept in its entry."""
TOO_MANY_ROLLED = f"One command rolls at most {MAX_ROLLED:,} dice. Do it in parts."
