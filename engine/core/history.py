"""Entries, and what a verb may ask of a table's past."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from engine.core.check import Result, Throw
from engine.core.events import Event
from engine.core.table import T
from engine.dice.source import Die, Face

E = TypeVar("E", bound=Event)


def narrate(events: Iterable[Event]) -> str:
    return "\n".join(event.words() for event in events if event.words())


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

    def table_before(self, number: int, now: T) -> T:
        """As it stood before that standing entry."""

    def taken_back(self, since: int) -> list[Entry]:
        """The entries numbered above `since` that are now undone, last undone first."""


def workings(entry: Entry) -> list[str]:
    """Every sum in an entry, term by term, and who rolled each die."""
    lines: list[str] = []
    for value in (value for event in entry.events for value in astuple(event)):
        for throw in (value.throw, value.against) if isinstance(value, Result) else (value,):
            if isinstance(throw, Throw) and str(throw) != str(throw.total):
                terms = [f"{term.value:>+6}  {term.name}" for term in throw.terms]
                lines += [f"{throw.natural:>6}  {throw.working}", *terms, f"{f'= {throw.total}':>6}"]
        if isinstance(value, Result) and value.target_terms:
            parts = ", ".join(f"{term.name} {term.value}" for term in value.target_terms)
            lines.append(f"{f'v {value.against}':>6}  from {parts}")
    for face in entry.faces[:20]:
        die = Die(face.sides, face.who, face.purpose) if face.sides else "A called total"
        lines.append(f"{die}: {face.value}, {'a real roll' if face.real else 'rolled by the program'}")
    return lines
