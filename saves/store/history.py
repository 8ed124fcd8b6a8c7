"""History as entries: which stand, which were undone, and what undo and redo come to."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from engine.core.commands.verb import UndoOrRedo
from engine.core.events import COMMON_EVENTS
from engine.core.game import Game
from engine.core.history import Entry
from engine.core.table import SameTable
from engine.refusal import Illegal
from saves.store.journal import Journal
from saves.store.listing import Listing
from saves.store.patch import patched
from saves.store.records import Links, converted


class History:
    def __init__(self, listing: Listing, game: Game) -> None:
        self._listing = listing
        self.journal = Journal(listing.folder)
        event: Any = reduce(or_, {*COMMON_EVENTS, *game.events})
        self._events: Any = tuple[event, ...]
        self.links = self.journal.latest().links
        # An entry never changes, and the screen looks back over the last hundred at every turn.
        self.entry = lru_cache(maxsize=128)(self._entry)
        self._links_before = lru_cache(maxsize=128)(self._read_links)

    @property
    def next_number(self) -> int:
        return self.journal.count + 1

    def _entry(self, number: int) -> Entry:
        with self._listing.reading():
            record = self.journal.record(number)
            events = converted(record.events, self._events, f"entry {number}")
        return Entry(number, record.command, record.faces, events)

    def _read_links(self, number: int) -> Links:
        with self._listing.reading():
            return self.journal.links(number - 1)

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        number = self.links.head if last is None else last
        while number:
            yield self.entry(number)
            number = self._links_before(number).head

    def landmarks(self) -> Iterator[Entry]:
        number = self.links.landmark
        while number:
            yield self.entry(number)
            number = self._links_before(number).landmark

    def table_before(self, number: int, now: SameTable) -> SameTable:
        tree, head = to_builtins(now), self.links.head
        with self._listing.reading():
            while head >= number:
                record = self.journal.record(head)
                tree, head = patched(tree, record.after, record.before), self.journal.links(head - 1).head
            return converted(tree, type(now), f"entry {number}")

    def taken_back(self, since: int) -> list[Entry]:
        last_step: dict[int, str | None] = {}
        number = self.links.detour
        while number > since:
            with self._listing.reading():
                record = self.journal.record(number)
            last_step.setdefault(record.of, record.step)
            number = self._links_before(number).detour
        return [self.entry(one) for one, step in last_step.items() if step == "undo" and one > since]

    def after_entry(self, landmark: bool) -> Links:
        number = self.next_number
        return Links(number, 0, number if landmark else self.links.landmark, self.links.detour)

    def after_step(self, step: UndoOrRedo) -> tuple[int, Links]:
        """The entry that it undoes or redoes, and the links that it leaves."""
        number = self.next_number
        if step == "undo":
            if not self.links.head:
                raise Illegal("There is nothing to undo.")
            return self.links.head, replace(self._links_before(self.links.head), redo=number, detour=number)
        if not self.links.redo:
            raise Illegal("There is nothing to redo.")
        links = self._links_before(self.links.redo)
        return links.head, replace(links, detour=number)
