"""Runs one line against a table."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Generic

from engine.core.check import Check
from engine.core.commands.parser import read, verb_of
from engine.core.commands.verb import Answer, Outcome, Step
from engine.core.context import Context, Weighed
from engine.core.events import Event, Forced
from engine.core.table import T, Table
from engine.dice.source import Dice, DieWanted, Face, Given
from engine.refusal import Barred


@dataclass(frozen=True)
class Played(Generic[T]):
    table: T
    events: tuple[Event, ...]
    faces: tuple[Face, ...]


def play(line: str, table: T, ctx: Context) -> Played[T] | Answer | Step:
    call = read(line, table, ctx)
    dice = ctx.dice.given(call.faces) if call.faces and not ctx.weighing else ctx.dice
    ctx = replace(ctx, dice=dice, force=call.force, forced=[])
    try:
        result: tuple[T, list[Event]] | Answer | Step = call.verb.run(table, ctx, **call.arguments)
    except Barred as barred:
        barred.line = barred.line or f"{line} force=yes"
        raise
    if not isinstance(result, tuple):
        dice.finish()
        return result
    return settled(table, result, ctx)


def settled(before: T, outcome: Outcome[T], ctx: Context) -> Played[T]:
    after, more = ctx.game.settled(before, outcome[0], ctx)
    ctx.dice.finish()
    return Played(after, (*map(Forced, ctx.forced), *outcome[1], *more), tuple(ctx.dice.faces))


def weigh(line: str, table: Table[Any], ctx: Context) -> Check | None:
    """The check that a command would make, if any. Refuses whatever the command would."""
    dice = ctx.dice.given(Given(then="stop"))
    if "result" in verb_of(line, table, ctx).options:
        # Dice may fall on the way to the check, as while a ritual is held. Any faces will do.
        faces = count()
        dice = Dice(lambda sides: next(faces) % sides + 1, Given())
    try:
        play(line, table, replace(ctx, dice=dice, weighing=True))
    except Weighed as weighed:
        return weighed.check
    except DieWanted:
        pass
    return None
