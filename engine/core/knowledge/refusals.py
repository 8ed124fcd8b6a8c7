"""A seat's refusals and remarks.

A rule words its refusal for the GM, from whatever it looked at. So a seat never gets that message: the
command is tried again on the table that the seat knows, and the seat gets what is said there.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.core.context import Context
from engine.core.history import Entry, Past
from engine.core.play import Played, play
from engine.core.seating.powers import DICE_DO_NOT_FIT, permitted_call, require_dice_granted
from engine.core.seating.undoing import CannotUndo
from engine.core.table import SameTable, Table
from engine.dice.source import Dice, DieWanted, Given, Misfit
from engine.refusal import Illegal, Refusal

NO_REASON = "That cannot be done just now. Ask the GM."


class _SealedPast:
    """The history, for a rule that asks which roll was last. It never gives back an earlier, whole table."""

    def __init__(self, past: Past) -> None:
        self._past = past

    @property
    def next_number(self) -> int:
        return self._past.next_number

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        return self._past.standing(last)

    def landmarks(self) -> Iterator[Entry]:
        return iter(())

    def table_before(self, number: int, now: SameTable) -> SameTable:
        raise Illegal("That would change what has been done since. The GM can undo back to the roll.")

    def taken_back(self, since: int) -> list[Entry]:
        return []


def as_known(table: SameTable, ctx: Context) -> tuple[Table, Context]:
    """Return the table that the context's seat knows, and a context that holds none of the GM's files."""
    if ctx.seat is None or not ctx.game.keeps_secrets:
        return table, ctx
    known = ctx.game.known_to(table, ctx, ctx.seat)
    past = _SealedPast(ctx.past)
    return known, replace(ctx, past=past, own_bestiary=dict, own_remarks=dict, table_files=tuple)


def refusal_for_seat(refusal: Refusal, line: str, table: Table, ctx: Context) -> Refusal:
    """Return what the context's seat is told in place of the refusal that its line met."""
    if not ctx.game.keeps_secrets or isinstance(refusal, CannotUndo):
        return refusal
    if isinstance(refusal, Misfit):
        return _misfit_for_seat(line, table, ctx)
    known, known_ctx = as_known(table, ctx)
    try:
        require_dice_granted(ctx)
        with suppress(DieWanted):
            play(line, known, replace(known_ctx, dice=Dice(lambda sides: 1, Given(then="stop"))))
    except Refusal as known_refusal:
        return known_refusal
    try:
        # The check of a seat's powers words its refusals for the seat.
        permitted_call(line, table, ctx)
    except Illegal as not_permitted:
        return not_permitted
    except Refusal:
        pass
    return Illegal(NO_REASON)


def _misfit_for_seat(line: str, table: Table, ctx: Context) -> Refusal:
    """Refuse real dice that do not fit. The GM's message may name a die of a foe or of a secret effect."""
    known, known_ctx = as_known(table, ctx)
    try:
        play(line, known, replace(known_ctx, dice=ctx.dice.rehearsal()))
    except Misfit as known_misfit:
        return known_misfit
    except (Refusal, DieWanted):
        pass
    return Misfit(DICE_DO_NOT_FIT)


def remarks_for_seat(played: Played, line: str, table: Table, ctx: Context) -> tuple[str, ...]:
    """Keep those of a command's remarks that it also draws at the table that the seat knows."""
    if not played.remarks or not ctx.game.keeps_secrets:
        return played.remarks
    known, known_ctx = as_known(table, ctx)
    faces = iter(face.value for face in played.faces if face.sides)
    dice = Dice(lambda sides: min(sides, next(faces, 1)), Given())
    try:
        tried = play(line, known, replace(known_ctx, dice=dice))
    except (Refusal, DieWanted):
        return ()
    return tuple(remark for remark in played.remarks if isinstance(tried, Played) and remark in tried.remarks)
