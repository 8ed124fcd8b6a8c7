"""Carries the entries that a seat was not told of over its undo. It never refuses, which would betray them.

An entry keeps its stored dice, events and changes. Only one that changed something which the undone act
changed too is run again, and if that fails its stored changes stand after all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, islice
from typing import TYPE_CHECKING, Any

from msgspec import structs

from engine.core.context import Context
from engine.core.events import Amended, Imported, Shelved
from engine.core.history import Entry, Past
from engine.core.play import Played, play
from engine.core.reuse import Reuse
from engine.core.seat import Seat
from engine.core.seating.merging import merged
from engine.core.table import SameTable, Table
from engine.dice.source import Dice, DieWanted, Given, KeptDice
from engine.refusal import Refusal

if TYPE_CHECKING:
    from engine.core.seat_view import SeatView


class RewoundPast:
    """The history as far as the standing entry `last`, or none of it if that is 0, and then any `added`.

    `table` is the table at the end of the `whole` history.
    """

    def __init__(self, whole: Past, table: Table, last: int, next_number: int) -> None:
        self._whole = whole
        self._table: Any = table
        self._last = last
        self._added: list[tuple[Entry, Any]] = []
        self.next_number = next_number

    def add(self, entry: Entry, table_before: Table) -> None:
        self._added.append((entry, table_before))
        self.next_number = entry.number + 1

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        last = self.next_number if last is None else last
        yield from (entry for entry, _ in reversed(self._added) if entry.number <= last)
        yield from self._whole.standing(min(last, self._last))

    def landmarks(self) -> Iterator[Entry]:
        added = (entry for entry, _ in reversed(self._added))
        yield from (entry for entry in added if any(event.landmark for event in entry.events))
        yield from dropwhile(lambda entry: entry.number > self._last, self._whole.landmarks())

    def table_before(self, number: int, now: SameTable) -> SameTable:
        if number <= self._last:
            now = self._table
            return self._whole.table_before(number, now)
        return next((table for entry, table in self._added if entry.number >= number), now)

    def taken_back(self, since: int) -> list[Entry]:
        return self._whole.taken_back(since)


def view_to_compare(table: Table, ctx: Context, seat: Seat) -> "SeatView":
    """Build a seat's view without the offer of an undo, since deciding on that offer compares views."""
    return ctx.game.seat_view(table, replace(ctx, offers_undo=False), table.seat_called(seat.name))


def carry_over(
    own: Entry, unseen: Sequence[Entry], tables: Sequence[SameTable], ctx: Context, seat: Seat, first: int
) -> list[Played[SameTable]]:
    """Return each `unseen` entry as it stands without the seat's `own` act, to be numbered from `first`.

    `tables` holds the table before that act, before each of those entries, and as it is now.
    """
    earlier = next(islice(ctx.past.standing(own.number), 1, None), None)
    past = RewoundPast(ctx.past, tables[-1], earlier.number if earlier else 0, first)
    ctx = replace(ctx, past=past, reuse=Reuse())
    numbers = {entry.number: number for number, entry in enumerate(unseen, first)}
    table = tables[0]
    carried = []
    for entry, before, after in zip(unseen, tables[1:-1], tables[2:], strict=True):
        changed, clashed = merged(before.renumbered(numbers), after.renumbered(numbers), table)
        played = _again(entry, table, ctx, seat) if clashed else None
        if played is None:
            settled = ctx.game.settle_carried(table, changed, ctx)
            assert isinstance(settled, type(table))
            events = tuple(event.renumbered(numbers) for event in entry.events)
            played = Played(settled, events, entry.faces, seat=entry.seat)
        played = structs.replace(played, by_computer=entry.by_computer)
        past.add(
            structs.replace(entry, number=past.next_number, faces=played.faces, events=played.events), table
        )
        carried.append(played)
        table = played.table
    return carried


def _again(entry: Entry, table: SameTable, ctx: Context, seat: Seat) -> Played[SameTable] | None:
    """Run an entry's command as its own author, if the same kinds of thing come of it and none shows."""
    if any(isinstance(event, Amended | Imported | Shelved) for event in entry.events):
        return None
    dice = KeptDice(entry.faces, Dice(lambda sides: 0, Given(then="stop")))
    try:
        author = table.seat_called(entry.seat) if entry.seat else None
        played = play(entry.command, table, replace(ctx, dice=dice, seat=author))
    except (Refusal, DieWanted):
        return None
    if not isinstance(played, Played) or dice.unused:
        return None
    if list(map(type, played.events)) != list(map(type, entry.events)):
        return None
    later = RewoundPast(ctx.past, table, ctx.past.next_number - 1, ctx.past.next_number)
    later.add(played.as_entry(later.next_number, entry.command), table)
    seen = view_to_compare(played.table, replace(ctx, past=later), seat)
    return played if seen == view_to_compare(table, ctx, seat) else None
