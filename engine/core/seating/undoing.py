"""Whether a seat may undo. The answer depends only on what the seat knows, and never on a secret act."""

from dataclasses import replace
from typing import NamedTuple

from engine.core.context import Context
from engine.core.events import Amended, Unreadable
from engine.core.history import Entry
from engine.core.reuse import Reuse
from engine.core.seat import Seat
from engine.core.seating.carrying import RewoundPast, view_to_compare
from engine.core.table import Table
from engine.refusal import Illegal, Refusal

_TOO_LATE = "A player can undo only their own act, and only until anything else is done."
_FINAL = "Dice fell in that act, or it moved the turn or the clock on, so only the GM can undo it."


class CannotUndo(Illegal):
    """A seat's undo is refused, in words that hold no secret."""


class UndoPlan(NamedTuple):
    """A seat's last act, and the later entries that it was not told of, oldest first."""

    own: Entry
    unseen: list[Entry]


def can_undo(table: Table, ctx: Context, seat: Seat) -> bool:
    """Say whether a seat's `undo` would be accepted."""
    try:
        # Each refusal is as good as another here, so the commonest is found before any view is built.
        if _rolled(_own_and_unseen(table, ctx, seat).own):
            return False
        plan_undo(table, ctx, seat)
    except Refusal:
        return False
    return True


def plan_undo(table: Table, ctx: Context, seat: Seat) -> UndoPlan:
    """Find what a seat's undo takes back.

    Refuse if the seat has seen anything happen since its act, or the act rolled dice or moved play on.
    """
    plan = own, unseen = _own_and_unseen(table, ctx, seat)
    then, then_ctx = table, ctx
    if unseen:
        then = ctx.past.table_before(unseen[0].number, table)
        past = RewoundPast(ctx.past, table, own.number, unseen[0].number)
        then_ctx = replace(ctx, past=past, reuse=Reuse())
        # Some things show with no line in the log, as when a turn ends.
        if view_to_compare(then, then_ctx, seat) != view_to_compare(table, ctx, seat):
            raise CannotUndo(_TOO_LATE)
    # Moving play on may roll a secret timer's dice, or begin a hidden turn whose acts cannot stand without
    # it. To refuse only then would betray them.
    if _rolled(own) or then.moment() != ctx.past.table_before(own.number, table).moment():
        raise CannotUndo(_FINAL)
    ctx.game.check_seats_undo(then, then_ctx)
    return plan


def _rolled(entry: Entry) -> bool:
    # Taking back a point of Luck would let a player try amounts until one was enough.
    return bool(entry.faces or entry.of_kind(Amended))


def _own_and_unseen(table: Table, ctx: Context, seat: Seat) -> UndoPlan:
    unseen: list[Entry] = []
    for told in ctx.game.told(table, ctx.past, seat, ctx.reuse):
        if told.entry.seat == seat.name:
            return UndoPlan(told.entry, unseen[::-1])
        if told.rows or told.entry.of_kind(Unreadable):
            break
        unseen.append(told.entry)
    raise CannotUndo(_TOO_LATE)
