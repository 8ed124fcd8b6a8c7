"""Spending Luck after the roll."""

from collections.abc import Iterator
from typing import Annotated

from engine.core.amending import RecentEntry, amend, recent
from engine.core.commands.kinds import OneOf, Whole
from engine.core.commands.offer import Offer
from engine.core.events import Amendment, Event
from engine.empress.arguments import Who
from engine.empress.content import ROLL_KINDS, RollKind
from engine.empress.events import Chanced
from engine.empress.health.abilities import tallied
from engine.empress.state import Adventurer, EmpressContext, EmpressScene, EmpressTable
from engine.refusal import Illegal
from engine.tracker.events import TrackerEvent, closes_round
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()


def _is_roll(event: Event) -> bool:
    return isinstance(event, Chanced)


def _steps(ctx: EmpressContext) -> list[RecentEntry]:
    return recent(ctx, closes_round, _is_roll, closing_too=True)


def _rolls(step: RecentEntry, who: Adventurer, kind: RollKind | None = None) -> list[Chanced]:
    return [
        one
        for one in step.events
        if isinstance(one, Chanced) and one.who == who.id and kind in (None, one.kind)
    ]


def _pay(table: EmpressTable, amendment: Amendment) -> EmpressTable:
    who = table.characters.get(amendment.who)
    return (
        table.put(tallied(who, "luck", "damage", int(amendment.way.split()[1]), table.clock))
        if who
        else table
    )


@verb("Spend Luck", rule="E13, E14")
def luck(
    scene: EmpressScene,
    who: Who,
    n: Annotated[int, Whole(1), "Points"],
    *,
    on: Annotated[RollKind | None, OneOf("roll", ROLL_KINDS), "Roll, if not the latest"] = None,
) -> None:
    """Add Luck to their latest roll of this round, point for point. It never changes a natural 1 or 20."""
    table = scene.table
    if n > (left := who.current("luck")):
        raise Illegal(f"{who.name} has only {left} Luck.")
    scene.ctx.require(who.pc, f"{who.name} is no player's character, so spends no Luck on rolls.")
    steps = _steps(scene.ctx)
    step = next((step for step in reversed(steps) if _rolls(step, who, on)), None)
    if step is None:
        raise Illegal(f"{who.name} has made no {f'{on} ' * bool(on)}roll in this round that Luck can change.")
    latest = _rolls(step, who, on)[-1]
    if latest.kind == "luck test":
        raise Illegal("Luck cannot be spent on a Luck test. For an earlier roll, give on=.")
    if latest.ruled:
        raise Illegal("That result was ruled, so no Luck can change it.")
    scene.say("luck", who, points=n, kind=latest.kind, before=left, after=left - n)
    amendment = Amendment(who.id, f"{latest.kind} {n}", len(_rolls(step, who, latest.kind)))
    scene.table, again = amend(table, scene.ctx, steps, step, amendment, _pay)
    scene.events += again


def _roll_or_turn(event: Event) -> bool:
    return _is_roll(event) or (isinstance(event, TrackerEvent) and event.what == "turn")


def hints(table: EmpressTable, ctx: EmpressContext) -> Iterator[Offer]:
    """The misses in the last thing rolled in this turn that their rollers have the Luck to turn."""
    step = next((step for step in reversed(_steps(ctx)) if any(map(_roll_or_turn, step.events))), None)
    for who in table.roster() if step else ():
        assert step
        for one in {one.kind: one for one in _rolls(step, who)}.values():
            if who.pc and 0 < one.short <= (left := who.current("luck")):
                text = f"Spend {one.short} Luck of {left}, for {who.name} to {one.gain}"
                yield Offer(text, "luck", {"who": who.name, "n": one.short, "on": one.kind})
