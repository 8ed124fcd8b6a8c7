"""A seat's form of replies, refusals and queries, in any game. None of them holds a secret."""
