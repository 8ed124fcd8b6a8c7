"""Runs one command against a table."""

from dataclasses import replace
from itertools import count
from typing import Generic

from msgspec import Struct

from engine.core.check import Check
from engine.core.commands.parser import verb_of
from engine.core.commands.verb import Answer, Outcome, UndoOrRedo
from engine.core.context import CheckReached, Context
from engine.core.events import Event, Forced
from engine.core.history import Entry, narrate
from engine.core.seating.powers import dice_for, must_wait, permitted_call, require_dice_granted
from engine.core.seating.waiting import hold, with_newcomers_held
from engine.core.table import SameTable, Table, TableT
from engine.dice.source import Dice, DieWanted, Face, Given
from engine.refusal import Barred, Illegal


class Played(Struct, Generic[TableT], frozen=True):
    """What a command did: the table that it left, what happened, and the dice as they fell."""

    table: TableT
    events: tuple[Event, ...]
    faces: tuple[Face, ...]
    remarks: tuple[str, ...] = ()
    """How the command was taken, for the reply alone."""
    seat: str = ""
    """The name of the seat that sent it. The GM's is empty."""
    by_computer: bool = False

    def as_entry(self, number: int, command: str) -> Entry:
        """Make the entry that this would be in history, for a past that is kept in memory."""
        return Entry(number, command, self.faces, self.events, self.seat, self.by_computer)

    def words(self) -> str:
        """Word the reply to the GM."""
        return "\n".join([narrate(self.events), *self.remarks])

    def fields(self) -> dict[str, object]:
        """Gather what the reply holds for programs."""
        fields: dict[str, object] = {}
        # The command's own roll comes first, and outranks any that follows from it.
        for event in reversed(self.events):
            fields |= event.reply()
        return fields


def play(line: str, table: SameTable, ctx: Context) -> Played[SameTable] | Answer | UndoOrRedo:
    """Read `line` and run its verb. Neither `table` nor anything outside is changed.

    Return `Played` if the verb acts, an `Answer` if it only looks, or "undo" or "redo" for whoever keeps
    the history to carry out.

    Raise a `Refusal` if the line cannot be read, its seat may not do it, or the rules bar it. Raise
    `DieWanted` if a real die must be asked for; the caller then plays it again with the faces so far.
    """
    if ctx.seat and ctx.seat.real_dice and ctx.game.keeps_secrets and not (ctx.replaying or ctx.odds_only):
        # Imported late, since an unshared table needs none of it.
        from engine.core.knowledge.rehearsal import require_faces_fit

        require_faces_fit(line, table, ctx, ctx.seat)
    call = permitted_call(line, table, ctx)
    require_dice_granted(table, ctx)
    waits = ctx.seat is not None and must_wait(ctx.seat, call.verb) and table.has_gm and not ctx.odds_only
    dice = ctx.dice if waits else dice_for(call, ctx)
    ctx = replace(ctx, dice=dice, force=call.force, forced=[], typed=call.typed, remarks=list(call.remarks))
    try:
        if ctx.seat and waits:
            return finish(table, hold(line, call, table, ctx, ctx.seat), ctx)
        result: Outcome[SameTable] | Answer | UndoOrRedo = call.verb.run(table, ctx, **call.arguments)
    except Barred as barred:
        if ctx.seat and "force" not in ctx.seat.grants:
            raise Illegal(str(barred)) from None
        barred.line = barred.line or f"{line} force=yes"
        raise
    if isinstance(result, tuple):
        if ctx.seat and call.verb.power and call.verb.power.makes_character:
            result = with_newcomers_held(table, result, ctx.seat.name)
        return finish(table, result, ctx)
    dice.finish()
    if isinstance(result, Answer) and ctx.remarks:
        return Answer("\n".join([result.text, *ctx.remarks]), result.fields)
    return result


def finish(before: SameTable, outcome: Outcome[SameTable], ctx: Context) -> Played[SameTable]:
    """Let the game settle what a verb left, and refuse if any typed die went unused."""
    table, own_events = outcome
    settled, later_events = ctx.game.settle(before, table, ctx)
    assert isinstance(settled, type(before))
    ctx.dice.finish()
    forced = [Forced(rule) for rule in ctx.forced]
    events = (*forced, *own_events, *later_events)
    seat = ctx.seat.name if ctx.seat else ""
    return Played(settled, events, tuple(ctx.dice.faces), tuple(ctx.remarks), seat)


def check_for(line: str, table: Table, ctx: Context) -> Check | None:
    """Find the check that a command would make, if any. Refuse whatever the command would."""
    if "result" in verb_of(line, table, ctx).options:
        # Dice may fall on the way to the check, as while a ritual is held. Any faces will do.
        rolls = count()
        dice = Dice(lambda sides: next(rolls) % sides + 1, Given())
    else:
        dice = ctx.dice.given(Given(then="stop"))
    try:
        play(line, table, replace(ctx, dice=dice, odds_only=True))
    except CheckReached as reached:
        return reached.check
    except DieWanted:
        pass
    return None
