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
from engine.core.seating.powers import permitted_call, require_dice_granted
from engine.core.table import SameTable, Table
from engine.dice.source import Dice, DieWanted, Given
from engine.refusal import Illegal, Malformed, Refusal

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
    if not ctx.game.keeps_secrets or _is_about_typed_dice(refusal, line, table, ctx):
        return refusal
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


def _is_about_typed_dice(refusal: Refusal, line: str, table: Table, ctx: Context) -> bool:
    """Say whether real dice did not fit the roll. Which were wanted depends on how it truly went."""
    if not isinstance(refusal, Malformed):
        return False
    try:
        call = permitted_call(line, table, ctx)
    except Refusal:
        return False
    unseen = table.characters.keys() - ctx.scope(table).table.characters.keys()
    names_nobody_unseen = not any(table.characters[id_].name in str(refusal) for id_ in unseen)
    return bool(call.faces or ctx.dice.has_given_faces) and names_nobody_unseen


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
