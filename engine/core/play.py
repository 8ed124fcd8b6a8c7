"""Runs one line against a table."""

from dataclasses import dataclass, replace
from typing import Any, Generic

from engine.core.check import Check
from engine.core.command import read
from engine.core.context import Context, Weighed
from engine.core.events import Event, Forced
from engine.core.table import T, Table
from engine.core.verb import Answer, Step
from engine.dice.source import Dice, DieWanted, Face, Given


@dataclass(frozen=True)
class Played(Generic[T]):
    table: T
    events: tuple[Event, ...]
    faces: tuple[Face, ...]


def play(line: str, table: T, ctx: Context) -> Played[T] | Answer | Step:
    call = read(line, table, ctx)
    dice = ctx.dice.given(call.faces) if call.faces else ctx.dice
    ctx = replace(ctx, dice=dice, force=call.force, forced=[])
    result: tuple[T, list[Event]] | Answer | Step = call.verb.run(table, ctx, **call.arguments)
    if not ctx.weighing:
        dice.finish()
    if not isinstance(result, tuple):
        return result
    after, events = result
    # A forced rule may name what the events keep secret.
    secret = any(event.secret for event in events)
    return Played(after, (*(Forced(rule, secret=secret) for rule in ctx.forced), *events), tuple(dice.faces))


def weigh(line: str, table: Table[Any], ctx: Context) -> Check | None:
    """The check that a command would make, if any. Refuses whatever the command would."""
    dice: Dice = ctx.dice.given(Given(then="ask"))
    try:
        play(line, table, replace(ctx, dice=dice, weighing=True))
    except Weighed as weighed:
        return weighed.check
    except DieWanted:
        pass
    return None
