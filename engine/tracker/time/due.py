"""Something that the clock will bring about."""

from collections.abc import Callable
from enum import IntEnum
from typing import Generic, TypeVar

from msgspec import Struct

SceneT = TypeVar("SceneT")


class Phase(IntEnum):
    """The order of things due at one instant. Recovery comes early, under any effect that then ends."""

    NEW_DAY = -1
    RECOVERY = 0
    PULSE = 1
    ENDING = 2
    TIMER = 3


class Due(Struct, Generic[SceneT], frozen=True):
    """One thing that falls due `at` a time on the clock. `arrival` breaks ties within a phase."""

    at: int
    phase: Phase
    arrival: int
    what: str
    happen: Callable[[SceneT, int], None]
    """Makes it happen. It is told the time up to which nothing else needs it, so that it may skip ahead."""
    idle: bool = False
    """It would change nothing as things stand."""
    listed: bool = True
    """It appears in the list of what is due."""
    simple: bool = False
    """It has no bearing on anything else that is due, as when an effect that no rule reads ends."""
    beat: tuple[str, str] | None = None
    """For recurring damage or healing, the id of its bearer and the name of the effect."""
