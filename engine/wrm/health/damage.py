"""Damage and death."""

from collections.abc import Iterable, Sequence

from engine.core.check import Throw
from engine.dice.expression import Expression, exploding, parse
from engine.refusal import Illegal
from engine.tracker.events import TrackerEvent
from engine.tracker.roster import health
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.wrm.arguments import Who
from engine.wrm.character.derived import perk_terms, unable
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


def damage_dice(text: str) -> Expression:
    return exploding(parse(text), 6)


def _befalling(events: Iterable[object], who: Hero) -> list[TrackerEvent]:
    return [one for one in events if isinstance(one, TrackerEvent) and one.who and one.who.id == who.id]


def blows_on(events: Iterable[object], who: Hero) -> list[TrackerEvent]:
    """What Fate could turn. Venom is part of the bite that brought it."""
    return [one for one in _befalling(events, who) if one.what == "ignored" or one.facts.get("blow")]


def felled(events: Sequence[object], who: Hero) -> bool:
    """By the last blow among these events, its venom included."""
    own = _befalling(events, who)
    last = max((place for place, one in enumerate(own) if one.facts.get("blow")), default=len(own))
    return any(one.what in ("defeated", "dies") for one in own[last:])


def wound(
    scene: WrmScene, who: Hero, roll: Throw, attack: bool = True, halved: str = "", blow: bool = True
) -> bool:
    """Whether any of it reached them. Talents ease only an `attack`; `halved` names what halves this one."""
    who, nth = scene[who], len(blows_on(scene.events, who)) + 1
    if who.marked("stasis"):
        scene.say("untouched", who, why="in stasis")
        return False
    if blow and any((one.who, one.way, one.nth) == (who.id, "ignore", nth) for one in scene.ctx.amendments):
        scene.say("ignored", who)
        return False
    points, soaked = max(0, roll.total), ""
    if halved:
        points, soaked = points // 2, f", halved by {halved}"
    for term in perk_terms(who, "damage_taken") if attack else ():
        points, soaked = max(0, points + term.value), f"{soaked}, {term.value:+} for {term.name}"
    if points and (bubble := who.marked("absorbs")):
        left = bubble.marks["absorbs"] - points
        health.lose(scene, who, roll, 0, f"{soaked}, all on the bubble ({max(0, left)} left)", blow=int(blow))
        if left > 0:
            effects.amend(scene, who, bubble.but(marks={"absorbs": left}))
        else:
            effects.take_off(scene, who, bubble)
        return False
    if rage := who.marked("rage"):
        effects.amend(scene, who, rage.but(marks={"rage": rage.marks["rage"] + points}))
        health.lose(scene, who, roll, 0, f"{soaked}, held until the rage ends", blow=int(blow))
    else:
        health.lose(scene, who, roll, points, soaked, blow=int(blow))
    return points > 0


def stop_sustaining(scene: WrmScene, who: Hero) -> None:
    """A spell within its own duration runs on to its end."""
    for effect in scene[who].all_effects():
        if effect.marks.get("sustained") and effect.mods:
            effects.take_off(scene, who, effect)
        elif effect.marks.get("sustained"):
            effects.amend(scene, who, effect.but(marks=effect.marks | {"sustained": 0}))


def kill(scene: WrmScene, who: Hero) -> None:
    scene.change(who, hp=0, died=scene.table.clock)
    scene.say("dies", who)
    for effect in scene[who].all_effects():
        if effect.pulse or "summoned" in effect.marks:
            effects.take_off(scene, who, effect)


@verb("Declare dead", rule="W29")
def die(scene: WrmScene, who: Who) -> None:
    """The GM declares a fallen character dead. Only Return to Life brings them back."""
    if who.died is not None:
        raise Illegal(unable(who))
    scene.ctx.require(not who.hp, f"{who.name} still has hit points.")
    kill(scene, who)
