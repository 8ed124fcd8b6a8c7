"""A journal read as entries: which stand, which were undone, and what undo and redo come to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, reduce
from operator import attrgetter, or_
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from engine.core.commands.verb import UndoOrRedo
from engine.core.events import COMMON_EVENTS, Event, Unreadable
from engine.core.game import Game
from engine.core.history import Entry
from engine.core.seating.events import SEAT_EVENTS
from engine.core.table import SameTable
from engine.refusal import Illegal
from saves.store.faults import Damaged
from saves.store.listing import Listing
from saves.store.records import Links, decode


class StepPlan(NamedTuple):
    """What an undo or a redo would do: the entry that it acts on, and the links that it leaves."""

    number: int
    links: Links


def links_after_entry(links: Links, number: int, events: Iterable[Event]) -> Links:
    """Work out the links that a new entry would leave. After it there is nothing to redo."""
    links = replace(links, head=number, redo=0)
    if any(event.landmark for event in events):
        return replace(links, landmark=number)
    return links


@cache
def _events_type(game: Game) -> Any:
    """Build the type that an entry's events are decoded as: a tuple of any that the game stores."""
    any_event: Any = reduce(or_, {*COMMON_EVENTS, *SEAT_EVENTS, *game.events})
    return tuple[any_event, ...]


class History:
    """The engine's `Past`, read from a table's journal. The methods of `Past` are described there."""

    def __init__(self, listing: Listing, game: Game) -> None:
        self._listing = listing
        self._events_type = _events_type(game)
        self.journal = listing.open_journal()
        self.links = self.journal.latest().links
        # An entry never changes, and the screen looks back over the last hundred or two at every turn.
        self.entry = lru_cache(maxsize=256)(self._read_entry)
        self._links_before = lru_cache(maxsize=256)(self._read_links_before)
        self._start_of_damage = cache(self._find_start_of_damage)

    def _read_entry(self, number: int) -> Entry:
        with self._listing.reading():
            record = self.journal.record(number)
            events = decode(record.events, self._events_type, f"entry {number}")
        return Entry(number, record.command, record.faces, events, record.seat, record.by_computer)

    def _read_links_before(self, number: int) -> Links:
        with self._listing.reading():
            return self.journal.links_after(number - 1)

    @property
    def next_number(self) -> int:
        return self.journal.count + 1

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        return self._walk(self.links.head if last is None else last, attrgetter("head"))

    def landmarks(self) -> Iterator[Entry]:
        entries = self._walk(self.links.landmark, attrgetter("landmark"))
        return (entry for entry in entries if not entry.of_kind(Unreadable))

    def _walk(self, number: int, link: Callable[[Links], int]) -> Iterator[Entry]:
        """Follow one link back from an entry. One `Unreadable` entry stands for each run of damage."""
        while number:
            damaged = number
            try:
                yield self.entry(number)
                damaged = number - 1
                number = link(self._links_before(number))
            except Damaged:
                first, links = self._start_of_damage(damaged)
                yield Entry(damaged, "(unreadable)", (), (Unreadable(first, damaged),))
                number = link(links)

    def _find_start_of_damage(self, last: int) -> tuple[int, Links]:
        """Return the first of the unreadable records that end at `last`, and the links before it."""
        for first in range(last, 1, -1):
            with suppress(Damaged):
                return first, self._read_links_before(first)
        return 1, Links()

    def table_before(self, number: int, now: SameTable) -> SameTable:
        tree = to_builtins(now)
        head = self.links.head
        with self._listing.reading():
            while head >= number:
                tree = self.journal.record(head).revert(tree)
                head = self.journal.links_after(head - 1).head
            return decode(tree, type(now), f"entry {number}")

    def taken_back(self, since: int) -> list[Entry]:
        last_steps: dict[int, UndoOrRedo | None] = {}
        detour = self.links.detour
        # Damage ends the search, since a duel must be able to go on past it.
        with suppress(Damaged), self._listing.reading():
            while detour > since:
                record = self.journal.record(detour)
                # The walk is backwards, so the first step met for an entry is the last made.
                last_steps.setdefault(record.of, record.step)
                detour = self._links_before(detour).detour
        entries = []
        for number, step in last_steps.items():
            if step == "undo" and number > since:
                with suppress(Damaged):
                    entries.append(self.entry(number))
        return entries

    def plan_undo(self) -> StepPlan:
        head = self.links.head
        if not head:
            raise Illegal("There is nothing to undo.")
        return StepPlan(head, self.links_after_undo(head, self.next_number))

    def links_after_undo(self, entry: int, number: int) -> Links:
        """Work out the links that record `number` would leave by undoing that `entry`."""
        return replace(self._links_before(entry), redo=number, detour=number)

    def plan_redo(self) -> StepPlan:
        if not self.links.redo:
            raise Illegal("There is nothing to redo.")
        before_undo = self._links_before(self.links.redo)
        return StepPlan(before_undo.head, replace(before_undo, detour=self.next_number))
