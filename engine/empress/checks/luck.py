"""Spending Luck after the roll.

Each roll that Luck may change leaves a `LuckOpening` event. Spending runs that command again with an
amendment, which `modifiers.roll_modifiers` adds to the roll.
"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from engine.core.amending import RecentEntry, recent
from engine.core.commands.kinds import OneOf, Whole
from engine.core.commands.offer import Offer
from engine.core.events import Amendment, Event
from engine.empress.arguments import Who
from engine.empress.checks.modifiers import LuckSpent, rolls_by
from engine.empress.content import ROLL_KINDS, RollKind
from engine.empress.events import LuckOpening
from engine.empress.health.abilities import with_harm
from engine.empress.state import Adventurer, EmpressContext, EmpressScene, EmpressTable
from engine.refusal import Illegal
from engine.tracker.after_roll import amend_roll, last_entry_with, latest_roll
from engine.tracker.events import TrackerEvent, closes_round
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import GmTable

verb = SceneVerbs()


def _is_roll(event: Event) -> bool:
    return isinstance(event, LuckOpening)


def _is_roll_or_turn(event: Event) -> bool:
    return _is_roll(event) or (isinstance(event, TrackerEvent) and event.what == "turn")


def _entries_this_round(ctx: EmpressContext) -> list[RecentEntry]:
    return recent(ctx, closes_round, _is_roll, closing_too=True)


def _charge(table: GmTable, who: Adventurer, amendment: Amendment) -> Adventurer:
    points = LuckSpent.from_amendment(amendment).points
    return with_harm(who, "luck", "damage", points, table.clock)


@verb("Spend Luck", rule="E13, E14")
def luck(
    scene: EmpressScene,
    who: Who,
    n: Annotated[int, Whole(1), "Points"],
    *,
    on: Annotated[RollKind | None, OneOf("roll", ROLL_KINDS), "Roll, if not the latest"] = None,
) -> None:
    """Add Luck to their latest roll of this round, point for point. It never changes a natural 1 or 20."""
    available = who.current("luck")
    if n > available:
        raise Illegal(f"{who.name} has only {available} Luck.")
    scene.ctx.require(who.pc, f"{who.name} is no player's character, so spends no Luck on rolls.")
    wanted = f"{on} roll" if on else "roll"
    refusal = f"{who.name} has made no {wanted} in this round that Luck can change."
    latest = latest_roll(_entries_this_round(scene.ctx), partial(rolls_by, who=who, kind=on), refusal)
    roll = latest.event
    if roll.kind == "luck test":
        raise Illegal("Luck cannot be spent on a Luck test. For an earlier roll, give on=.")
    if roll.ruled:
        raise Illegal("That result was ruled, so no Luck can change it.")

    scene.say("luck", who, points=n, kind=roll.kind, before=available, after=available - n)
    nth = len(rolls_by(latest.rolls, who, roll.kind))
    amendment = LuckSpent(roll.kind, n).to_amendment(who, nth)
    amend_roll(scene, latest, amendment, _charge)


def hints(table: EmpressTable, ctx: EmpressContext) -> Iterator[Offer]:
    """Offer to turn each miss in the last thing rolled in this turn, where the roller has the Luck."""
    entry = last_entry_with(_entries_this_round(ctx), _is_roll_or_turn)
    if entry is None:
        return
    for who in table.roster():
        if not who.pc:
            continue
        latest_of_kind = {roll.kind: roll for roll in rolls_by(entry.events, who)}
        for roll in latest_of_kind.values():
            available = who.current("luck")
            if 0 < roll.short <= available:
                text = f"Spend {roll.short} Luck of {available}, for {who.name} to {roll.gain}"
                yield Offer(text, "luck", {"who": who.name, "n": roll.short, "on": roll.kind})
