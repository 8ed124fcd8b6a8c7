"""Entries, and what a verb may ask of a table's past."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from msgspec import Struct

from engine.core.events import Event
from engine.dice.source import Face

E = TypeVar("E", bound=Event)


def narrate(events: Iterable[Event]) -> str:
    return "\n".join(event.words() for event in events)


class Entry(Struct, frozen=True):
    """One command's result."""

    number: int
    command: str
    faces: tuple[Face, ...]
    events: tuple[Event, ...]

    def of_kind(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


class Past(Protocol):
    @property
    def next_number(self) -> int:
        """The number that the entry being made will have."""

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        """The entries not undone, newest first, from number `last` if given."""

    def landmarks(self) -> Iterator[Entry]:
        """The standing entries that have a landmark event, newest first."""

    def taken_back(self, since: int) -> list[Entry]:
        """The entries numbered above `since` that are now undone, last undone first."""
