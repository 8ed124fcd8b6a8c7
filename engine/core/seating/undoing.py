"""A seat's undo, which goes the same way whether or not something secret has been done since its act.

Whatever the seat was not told of is taken back with the act, and then done again on the dice that it had.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, islice

from engine.core.context import Context
from engine.core.events import Amended, Imported, Shelved
from engine.core.history import Entry, Past
from engine.core.play import Played, play
from engine.core.seat import Seat
from engine.core.table import SameTable, Table
from engine.dice.source import Dice, DieWanted, Given, KeptDice
from engine.refusal import Illegal, Refusal

_TOO_LATE = "A player can undo only their own act, and only until anything else is done."


class CannotUndo(Illegal):
    """A seat's undo is refused, in words that hold no secret."""


class _PastUpTo:
    """The history as far as the standing entry `last`, or none of it if that is 0."""

    def __init__(self, whole: Past, last: int, next_number: int) -> None:
        self._whole = whole
        self._last = last
        self.next_number = next_number

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        return self._whole.standing(self._last if last is None else last)

    def landmarks(self) -> Iterator[Entry]:
        return dropwhile(lambda entry: entry.number > self._last, self._whole.landmarks())

    def table_before(self, number: int, now: SameTable) -> SameTable:
        raise CannotUndo(_TOO_LATE)

    def taken_back(self, since: int) -> list[Entry]:
        return self._whole.taken_back(since)


def plan_undo(
    table: SameTable, ctx: Context, seat: Seat
) -> tuple[Entry, list[tuple[str, Played[SameTable]]]]:
    """Return a seat's last act, and each later command as it turns out without that act, oldest first.

    Refuse unless the act rolled nothing, and the seat has seen nothing happen since.
    """
    own, unseen = _own_and_unseen(table, ctx, seat)
    past = ctx.past
    then, then_ctx = table, ctx
    if unseen:
        then = past.table_before(unseen[0].number, table)
        then_ctx = replace(ctx, past=_PastUpTo(past, own.number, unseen[0].number))
        _require_alike(seat, then, then_ctx, table, ctx)
    # Taking back a point of Luck would let a player try amounts until one was enough.
    if own.faces or own.of_kind(Amended):
        raise CannotUndo("Dice fell in that act, so only the GM can undo it.")
    ctx.game.check_seats_undo(then, then_ctx)
    return own, _without(own, unseen, table, ctx, seat) if unseen else []


def _own_and_unseen(table: Table, ctx: Context, seat: Seat) -> tuple[Entry, list[Entry]]:
    unseen: list[Entry] = []
    for told in ctx.game.told(table, ctx.past, seat):
        if told.entry.seat == seat.name:
            return told.entry, unseen[::-1]
        if told.rows:
            break
        unseen.append(told.entry)
    raise CannotUndo(_TOO_LATE)


def _without(
    own: Entry, unseen: Sequence[Entry], table: SameTable, ctx: Context, seat: Seat
) -> list[tuple[str, Played[SameTable]]]:
    earlier = next(islice(ctx.past.standing(own.number), 1, None), None)
    last = earlier.number if earlier else 0
    before = after = ctx.past.table_before(own.number, table)
    carried = []
    # Each undo takes a number in the journal, before the first of these does.
    for number, entry in enumerate(unseen, ctx.past.next_number + len(unseen) + 1):
        ctx = replace(ctx, past=_PastUpTo(ctx.past, last, number))
        played = _again(entry, after, ctx)
        carried.append((entry.command, played))
        after = played.table
    _require_alike(seat, before, ctx, after, ctx)
    return carried


def _again(entry: Entry, table: SameTable, ctx: Context) -> Played[SameTable]:
    """Run an entry's command as its own author, and refuse unless the same kinds of thing come of it."""
    if any(isinstance(event, Amended | Imported | Shelved) for event in entry.events):
        raise CannotUndo(_TOO_LATE)
    dice = KeptDice(entry.faces, Dice(lambda sides: 0, Given(then="stop")))
    try:
        author = table.seat_called(entry.seat) if entry.seat else None
        played = play(entry.command, table, replace(ctx, dice=dice, seat=author))
    except (Refusal, DieWanted):
        raise CannotUndo(_TOO_LATE) from None
    if not isinstance(played, Played) or dice.unused:
        raise CannotUndo(_TOO_LATE)
    is_alike = list(map(type, played.events)) == list(map(type, entry.events))
    # Undoing an invitation would end its token.
    if not is_alike or played.table.seats.keys() != table.seats.keys():
        raise CannotUndo(_TOO_LATE)
    return played


def _require_alike(seat: Seat, first: Table, first_ctx: Context, second: Table, second_ctx: Context) -> None:
    """Refuse if the seat could tell two tables apart, as when a turn has ended with no line in the log."""
    game = first_ctx.game
    views = [
        game.seat_view(table, ctx, table.seat_called(seat.name))
        for table, ctx in ((first, first_ctx), (second, second_ctx))
    ]
    if views[0] != views[1]:
        raise CannotUndo(_TOO_LATE)
