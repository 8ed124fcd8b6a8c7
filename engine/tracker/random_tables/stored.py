"""What a GM's table keeps of its rolls on random tables."""

from engine.core.table import State


class RowHook(State, frozen=True):
    """A hook of a row that came up `at` a time on the clock, and has not been run."""

    command: str
    at: int


class Halt(State, frozen=True):
    """A wait or a `night` that a roll stopped `at` a time on the clock, with so many seconds `left`."""

    at: int
    left: int
    night: bool = False
