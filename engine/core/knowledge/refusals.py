"""A seat's refusals and remarks.

A rule words its refusal for the GM, from whatever it looked at. So a seat never gets that message: the
command is tried again on the table that the seat knows, and the seat gets what is said there.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from engine.core.context import Context
from engine.core.knowledge.sealed import as_known
from engine.core.play import Played, play
from engine.core.seating.powers import permitted_call, require_dice_granted
from engine.core.seating.undoing import CannotUndo
from engine.core.table import Table
from engine.dice.source import Dice, DieWanted, Given, Misfit
from engine.refusal import Illegal, Refusal

NO_REASON = "That cannot be done just now. Ask the GM."


def refusal_for_seat(refusal: Refusal, line: str, table: Table, ctx: Context) -> Refusal:
    """Return what the context's seat is told in place of the refusal that its line met."""
    if not ctx.game.keeps_secrets or isinstance(refusal, CannotUndo):
        return refusal
    if isinstance(refusal, Misfit):
        # Only the rehearsal on the known table refuses a seat's dice.
        return refusal
    known, known_ctx = as_known(table, ctx)
    try:
        require_dice_granted(table, ctx)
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


def remarks_for_seat(played: Played, line: str, table: Table, ctx: Context) -> tuple[str, ...]:
    """Keep those of a command's remarks that it also draws at the table that the seat knows."""
    if not played.remarks or not ctx.game.keeps_secrets:
        return played.remarks
    known, known_ctx = as_known(table, ctx)
    faces = chain((face.from_roller for face in played.faces if face.sides), count(1))
    dice = Dice(lambda sides: (next(faces) - 1) % sides + 1, Given())
    try:
        tried = play(line, known, replace(known_ctx, dice=dice))
    except (Refusal, DieWanted):
        return ()
    return tuple(remark for remark in played.remarks if isinstance(tried, Played) and remark in tried.remarks)
