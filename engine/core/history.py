"""Entries, and what a verb may ask of a table's past."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from engine.core.check import Result, Throw
from engine.core.events import Event
from engine.core.table import SameTable
from engine.dice.source import Face

EventT = TypeVar("EventT", bound=Event)

MAX_FACES_EXPLAINED = 20


class Entry(Struct, frozen=True):
    """One command's place in history: its line, the dice as they fell, and what happened."""

    number: int
    command: str
    faces: tuple[Face, ...]
    events: tuple[Event, ...]
    seat: str = ""
    """The name of the seat that sent it. The GM's is empty."""
    by_computer: bool = False

    @property
    def signed_command(self) -> str:
        """The command, after the name of the seat that sent it, or of the computer."""
        sender = "computer" if self.by_computer else self.seat
        return f"{sender}: {self.command}" if sender else self.command

    def of_kind(self, kind: type[EventT]) -> list[EventT]:
        return [event for event in self.events if isinstance(event, kind)]


class Past(Protocol):
    """A table's history, as the engine may read it. An entry stands unless it has been undone."""

    @property
    def next_number(self) -> int:
        """The number that the entry being made will have."""

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        """Yield the entries that stand, newest first, from number `last` if that is given."""

    def landmarks(self) -> Iterator[Entry]:
        """Yield the standing entries that have a landmark event, newest first."""

    def table_before(self, number: int, now: SameTable) -> SameTable:
        """Return the table as it was before that standing entry. `now` is the table as it is."""

    def taken_back(self, since: int) -> list[Entry]:
        """List the entries numbered above `since` that are now undone, the last undone first."""


def narrate(events: Iterable[Event]) -> str:
    """Word events for the GM, one to a line."""
    lines = (event.words() for event in events)
    return "\n".join(line for line in lines if line)


def narrate_on_screen(events: Iterable[Event]) -> str:
    """Word events for the log in the app, one to a line."""
    lines = (event.screen_words() for event in events)
    return "\n".join(line for line in lines if line)


def workings(entry: Entry) -> list[str]:
    """Lay out every sum in an entry, term by term, and say who rolled each die."""
    lines = []
    for event in entry.events:
        for value in astuple(event):
            if isinstance(value, Result):
                lines += _result_lines(value)
            elif isinstance(value, Throw):
                lines += _throw_lines(value)
    lines += [_face_line(face) for face in entry.faces[:MAX_FACES_EXPLAINED]]
    return lines


def _result_lines(result: Result) -> list[str]:
    lines = _throw_lines(result.throw)
    if isinstance(result.against, Throw):
        lines += _throw_lines(result.against)
    if result.target_terms:
        target = f"v {result.against}"
        parts = ", ".join(term.beside(term.value) for term in result.target_terms)
        lines.append(f"{target:>6}  from {parts}")
    return lines


def _throw_lines(throw: Throw) -> list[str]:
    if str(throw) == str(throw.total):
        return []
    lines = [f"{throw.natural:>6}  {throw.working}"]
    lines += [f"{term.value:>+6}  {term.name}" for term in throw.terms]
    lines.append(f"= {throw.total}".rjust(6))
    return lines


def _face_line(face: Face) -> str:
    die = face.die if face.sides else "A called total"
    source = "a real roll" if face.real else "rolled by the program"
    return f"{die}: {face.value}, {source}"
