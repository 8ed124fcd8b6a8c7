"""Fatigue, damage and loss, and what becomes of someone whose abilities run out."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.core.check import Throw
from engine.empress.content import VITAL, Ability, Harm
from engine.empress.state import Adventurer, Crisis, EmpressScene
from engine.tracker.time.durations import DAY, HOUR, ROUND

STATUS_WORDS = {
    "ok": "able to act again",
    "incapacitated": "incapacitated",
    "critical": "in critical condition",
    "stable": "stable",
    "dead": "dead",
    "mad": "lost to madness",
}
_HARM_WORDS = {"fatigue": "fatigue", "damage": "ability damage", "loss": "permanent loss"}


def require_able(scene: EmpressScene, who: Adventurer) -> None:
    scene.ctx.require(scene[who].able, f"{who.name} is {STATUS_WORDS[scene[who].status]}.")


def tallied(who: Adventurer, ability: Ability, harm: Harm, points: int, clock: int) -> Adventurer:
    """With that much more of the harm, or less if negative. Recovery counts from its first point."""
    one = who.abilities[ability]
    points = min(points, who.current("luck")) if ability == "luck" and points > 0 else points
    one = one.but(**{harm: max(0, getattr(one, harm) + points)})
    one = one.but(
        rests=(one.rests or clock + HOUR) if one.fatigue else 0,
        heals=(one.heals or clock + DAY) if one.damage else 0,
        tended=one.tended and one.damage > 0,
    )
    return who.but(abilities=who.abilities | {ability: one})


def tally(scene: EmpressScene, who: Adventurer, ability: Ability, harm: Harm, points: int) -> Adventurer:
    scene.table = scene.table.put(tallied(scene[who], ability, harm, points, scene.table.clock))
    return scene[who]


def reduce(
    scene: EmpressScene, who: Adventurer, abilities: Sequence[Ability], roll: Throw, harm: Harm, why: str = ""
) -> None:
    """Each of the abilities takes all of it."""
    before = scene[who]
    if roll.total <= 0 or before.lost == "dead":
        return
    for ability in abilities:
        tally(scene, who, ability, harm, roll.total)
    changes = ", ".join(
        f"{one.title()} {before.current(one)} → {scene[who].current(one)}" for one in abilities
    )
    why = f" ({why})" * bool(why)
    scene.say("reduced", who, roll=roll, harm=_HARM_WORDS[harm], why=why, changes=changes, when=scene.when)
    settle(scene, before, harmed=abilities)


def restore(scene: EmpressScene, who: Adventurer, ability: Ability, points: int, harm: Harm, why: str) -> int:
    """Gives back up to that many points, and says how many there were."""
    before = scene[who]
    points = min(points, getattr(before.abilities[ability], harm))
    if points <= 0:
        return 0
    facts: dict[str, Any] = {"ability": ability.title(), "why": why, "before": before.current(ability)}
    after = tally(scene, who, ability, harm, -points).current(ability)
    # Days of steady recovery make one line of the log.
    for event in scene.events[::-1] if scene.time_passing else ():
        known = getattr(event, "facts", {})
        if event.about() == {who.id} and (known.get("ability"), known.get("why"), known.get("after")) == (
            *facts.values(),
        ):
            scene.events.remove(event)
            facts["before"] = known["before"]
            break
    scene.say("restored", who, after=after, **facts)
    settle(scene, before)
    return points


def settle(
    scene: EmpressScene, before: Adventurer, harmed: Collection[Ability] = (), scars: bool = True
) -> None:
    """Draws the consequences of whatever has changed since `before`."""
    rules = scene.table.rules
    for ability in VITAL:
        who = scene[before]
        if who.lost == "dead" or (who.lost and ability == "spirit"):
            continue
        crisis, score = who.crises.get(ability), who.current(ability)
        if score <= rules.lost_at or (crisis and crisis.failures >= rules.failures):
            lose(scene, who, ability)
        elif score > rules.critical_at and crisis:
            scene.change(who, crises={key: one for key, one in who.crises.items() if key != ability})
            if scars:
                _scar(scene, who, ability)
        elif score <= rules.critical_at and (not crisis or (crisis.stable and ability in harmed)):
            testing = any(not one.stable for one in who.crises.values())
            next_test = who.next_test if testing else scene.table.clock + ROUND
            scene.change(who, crises=who.crises | {ability: Crisis()}, next_test=next_test)
    who = scene[before]
    if who.status != before.status:
        better = "out of danger, but " * (bool(before.crises) and who.status == "incapacitated")
        scene.say("status", who, status=better + STATUS_WORDS[who.status], when=scene.when)
        if who.works and not who.able:
            scene.say("privately", scene.change(who, works=()), deed=f"breaks off {who.works[0].title}")


def lose(scene: EmpressScene, who: Adventurer, ability: Ability) -> None:
    if ability == "toughness":
        scene.change(who, lost="dead", hp=0, crises={})
    else:
        scene.change(
            who, lost="mad", crises={key: one for key, one in scene[who].crises.items() if key != ability}
        )


def _scar(scene: EmpressScene, who: Adventurer, vital: Ability) -> None:
    """It falls on the other of the pair, where it cannot bring the crisis back, until the player moves it."""
    other = VITAL[vital]
    who = tally(scene, who, other, "loss", 1)
    scene.change(who, open=who.open.but(scars=(*who.open.scars, vital)))
    deed = f"pulls through, losing 1 {other.title()} for good, or 1 {vital.title()} if they choose"
    scene.say("privately", who, deed=deed, when=scene.when)


def stabilise(scene: EmpressScene, who: Adventurer) -> None:
    before = scene[who]
    scene.change(who, crises=dict.fromkeys(before.crises, Crisis(stable=True)))
    settle(scene, before)
