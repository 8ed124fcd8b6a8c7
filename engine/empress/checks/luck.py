"""Spending Luck after the roll.

Each roll that Luck may change leaves a `LuckOpening` event. Spending runs that command again with an
amendment, which `modifiers.roll_modifiers` adds to the roll.
"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal, TypeAlias

from engine.core.amending import RecentEntry, recent
from engine.core.check import Term
from engine.core.commands.kinds import OneOf, Whole
from engine.core.commands.offer import Offer
from engine.core.commands.power import Power
from engine.core.events import Amendment, Event
from engine.empress.arguments import Who
from engine.empress.checks.modifiers import LuckSpent, rolls_by
from engine.empress.combat import initiative
from engine.empress.content import ROLL_KINDS, RollKind
from engine.empress.events import LuckOpening
from engine.empress.health.abilities import add_harm, with_harm
from engine.empress.state import Adventurer, EmpressContext, EmpressScene, EmpressTable
from engine.refusal import Illegal
from engine.tracker.after_roll import amend_roll, last_entry_with, latest_roll
from engine.tracker.events import TrackerEvent, closes_round
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import GmTable

verb = SceneVerbs()

LuckyRoll: TypeAlias = RollKind | Literal["initiative"]
LUCKY_ROLLS: tuple[LuckyRoll, ...] = (*ROLL_KINDS, "initiative")


def _is_roll(event: Event) -> bool:
    return isinstance(event, LuckOpening)


def _is_roll_or_turn(event: Event) -> bool:
    return _is_roll(event) or (isinstance(event, TrackerEvent) and event.what == "turn")


def _entries_this_round(ctx: EmpressContext) -> list[RecentEntry]:
    return recent(ctx, closes_round, _is_roll, closing_too=True)


def _charge(table: GmTable, who: Adventurer, amendment: Amendment) -> Adventurer:
    points = LuckSpent.from_amendment(amendment).points
    return with_harm(who, "luck", "damage", points, table.clock)


@verb("Spend Luck", rule="E13, E14", seats=Power(actor="who", options=("on",)))
def luck(
    scene: EmpressScene,
    who: Who,
    n: Annotated[int, Whole(1), "Points"],
    *,
    on: Annotated[LuckyRoll | None, OneOf("roll", LUCKY_ROLLS), "Roll, if not the latest"] = None,
) -> None:
    """Add Luck to their latest roll of this round, point for point. It never changes a natural 1 or 20.
    A reaction counts as a check. Initiative can be raised until someone has acted.
    """
    available = who.current("luck")
    if n > available:
        raise Illegal(f"{who.name} has only {available} Luck.")
    scene.ctx.require(who.pc, f"{who.name} is no player's character, so spends no Luck on rolls.")
    if on == "initiative" or (on is None and _is_for_initiative(scene, who)):
        _spend_on_initiative(scene, who, n)
        return
    wanted = f"{on} roll" if on else "roll"
    refusal = f"{who.name} has made no {wanted} in this round that Luck can change."
    latest = latest_roll(_entries_this_round(scene.ctx), partial(rolls_by, who=who, kind=on), refusal)
    roll = latest.event
    if roll.kind == "luck test":
        raise Illegal("Luck cannot be spent on a Luck test. For an earlier roll, give on=.")
    if roll.ruled:
        raise Illegal("That result was ruled, so no Luck can change it.")
    # People are saved from wasting points. A GM's script is taken as written, as it was by the first release.
    if scene.ctx.attended or scene.ctx.seat:
        wasted = f"{who.name}'s {roll.kind} was a natural 1, which no Luck can change."
        scene.ctx.require(not _was_botched(latest.entry, roll), wasted)

    scene.say("luck", who, points=n, kind=roll.kind, before=available, after=available - n)
    nth = len(rolls_by(latest.rolls, who, roll.kind))
    amendment = LuckSpent(roll.kind, n).to_amendment(who, nth)
    amend_roll(scene, latest, amendment, _charge)


def _was_botched(entry: RecentEntry, roll: LuckOpening) -> bool:
    """Say whether a roll, which is its roller's last of that kind in the entry, failed on a natural 1."""
    if roll.short or roll.kind not in ("attack", "save", "check"):
        return False
    for event in reversed(entry.events):
        if not (isinstance(event, TrackerEvent) and event.result and event.who):
            continue
        if event.who.id == roll.who and (event.what == "attack") == (roll.kind == "attack"):
            return event.result.throw.natural == 1 and not event.result.success
    return False


def _is_for_initiative(scene: EmpressScene, who: Adventurer) -> bool:
    """Say whether Luck that names no roll goes to initiative, as it does when they have made no other."""
    if scene.ctx.replaying:
        # Luck on any other roll is an amendment, and those are paid again but never run again.
        return True
    has_rolled = any(rolls_by(entry.events, who) for entry in _entries_this_round(scene.ctx))
    return not has_rolled and not initiative.why_settled(scene)


def _spend_on_initiative(scene: EmpressScene, who: Adventurer, points: int) -> None:
    available = who.current("luck")
    scene.say("luck", who, points=points, kind="initiative", before=available, after=available - points)
    add_harm(scene, who, "luck", "damage", points)
    initiative.raise_initiative(scene, scene[who], Term("Luck", points))


def hints(table: EmpressTable, ctx: EmpressContext) -> tuple[list[Offer], list[Offer]]:
    """Offer to turn the misses in each player's last roll of this round, where they have the Luck.

    Return the offers for what was rolled just now, and then those that are still waiting from before.
    """
    entries = _entries_this_round(ctx)
    newest = last_entry_with(entries, _is_roll_or_turn)
    fresh: list[Offer] = []
    waiting: list[Offer] = []
    players = [who for who in table.roster() if who.pc]
    for entry in reversed(entries):
        if not entry.has(LuckOpening):
            continue
        for who in [who for who in players if rolls_by(entry.events, who)]:
            players.remove(who)
            offers = fresh if entry is newest else waiting
            offers += _offers_to_turn(entry, who)
    return fresh, waiting


def could_spend(table: EmpressTable, ctx: EmpressContext, number: int) -> list[Adventurer]:
    """List the players' characters who have a miss to turn in the entry with this number."""
    entry = next((entry for entry in _entries_this_round(ctx) if entry.number == number), None)
    if entry is None:
        return []

    def has_a_choice(who: Adventurer) -> bool:
        if table.is_seated(who.id):
            # To ask a seat only when its Luck is enough would tell it the number to beat.
            return who.current("luck") > 0 and any(roll.short for roll in rolls_by(entry.events, who))
        return any(_offers_to_turn(entry, who))

    return [who for who in table.roster() if who.pc and has_a_choice(who)]


def _offers_to_turn(entry: RecentEntry, who: Adventurer) -> Iterator[Offer]:
    available = who.current("luck")
    latest_of_kind = {roll.kind: roll for roll in rolls_by(entry.events, who)}
    for roll in latest_of_kind.values():
        if 0 < roll.short <= available:
            text = f"Spend {roll.short} Luck of {available}, for {who.name} to {roll.gain}"
            yield Offer(text, "luck", {"who": who.name, "n": roll.short, "on": roll.kind})
