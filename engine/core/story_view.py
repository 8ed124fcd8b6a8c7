"""The part of a seat's view that tells an adventure played with no GM."""

from typing import Literal

from msgspec import Struct

CHOICES = "Choices"
"""The `group` of the view's actions that are the story's choices. Their verb is `pick`.

One that needs a hero has a target for each of the seat's heroes, with any odds. A locked one is `barred`.
"""


class Beat(Struct, frozen=True):
    """A step of the story: a "place" entered, a "passage" read, a "choice" taken, or an "outcome" of it."""

    kind: Literal["place", "passage", "choice", "outcome"]
    text: str
    fresh: bool = False
    """It came with the latest step, so the player has yet to read it."""


class Ending(Struct, frozen=True):
    title: str
    won: bool


class Story(Struct, frozen=True):
    """The adventure's `title`, its latest beats with the oldest first, and its `ending` once it has one."""

    title: str
    so_far: tuple[Beat, ...] = ()
    ending: Ending | None = None
