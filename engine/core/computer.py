"""What a game tells the loop that plays the computer's turns."""

from msgspec import Struct

from engine.core.commands.verb import Answer
from engine.dice.source import Given


class ComputerTurn(Struct, frozen=True):
    """Whether the computer has a move to make. By default it has, and nothing holds it back."""

    idle: str = ""
    """Why it has none, as a sentence for the GM."""
    decision: str = ""
    """What a person may still do about its last move, and would lose if it went on. Also a sentence."""
    paused: bool = False
    """The GM has told it to move only when asked."""
    unseen: bool = False
    """The players must not notice this turn, so no time is taken over it."""


class Handover(Answer, frozen=True, kw_only=True):
    """The result of `auto`: whoever keeps the history is to play the computer's moves, on these `faces`."""

    faces: Given
