"""Damage and death."""

from functools import lru_cache

from engine.core.check import Throw
from engine.dice.expression import Expression, exploding
from engine.dice.printed import parse_points
from engine.refusal import Illegal
from engine.tracker.roster import health
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect
from engine.wrm.arguments import Who
from engine.wrm.character.derived import perk_terms, why_unable
from engine.wrm.checks.amendments import is_amended
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


@lru_cache(maxsize=1_000)
def damage_dice(text: str) -> Expression:
    """Read dice whose sixes explode, as those of damage do."""
    return exploding(parse_points(text), 6)


def deal_damage(
    scene: WrmScene,
    who: Hero,
    roll: Throw,
    *,
    is_attack: bool = True,
    is_blow: bool = True,
    halved_by: str = "",
) -> bool:
    """Deal damage that has been rolled, and say whether any of it reached them.

    Talents change only the damage of an attack, and Fate can turn only a blow. `halved_by` names
    whatever halves this damage.
    """
    who = scene[who]
    if who.marked("stasis"):
        scene.say("untouched", who, why="in stasis")
        return False
    if is_blow and is_amended(scene, who, "ignore"):
        scene.say("ignored", who)
        return False

    points = max(0, roll.total)
    notes = ""
    if halved_by:
        points //= 2
        notes += f", halved by {halved_by}"
    if is_attack:
        for term in perk_terms(who, "damage_taken"):
            points = max(0, points + term.value)
            notes += f", {term.value:+} for {term.name}"

    blow = int(is_blow)  # An event's facts are numbers or text.
    bubble = who.marked("absorbs")
    if bubble and points:
        left = max(0, bubble.marks["absorbs"] - points)
        health.lose(scene, who, roll, 0, f"{notes}, all on the bubble ({left} left)", blow=blow)
        _shrink_bubble(scene, who, bubble, left)
        return False
    if rage := who.marked("rage"):
        effects.update_effect(scene, who, rage.but(marks={"rage": rage.marks["rage"] + points}))
        health.lose(scene, who, roll, 0, f"{notes}, held until the rage ends", blow=blow)
    else:
        health.lose(scene, who, roll, points, notes, blow=blow)
    return points > 0


def _shrink_bubble(scene: WrmScene, who: Hero, bubble: Effect, left: int) -> None:
    if left:
        effects.update_effect(scene, who, bubble.but(marks={"absorbs": left}))
    else:
        effects.take_off(scene, who, bubble)


def kill(scene: WrmScene, who: Hero) -> None:
    """Mark someone dead. Recurring damage and healing stop, and a summoned creature vanishes."""
    scene.change(who, hp=0, died=scene.table.clock)
    scene.say("dies", who, status="dead")
    for effect in scene[who].all_effects():
        if effect.pulse or "summoned" in effect.marks:
            effects.take_off(scene, who, effect)


@verb("Declare dead", rule="W29")
def die(scene: WrmScene, who: Who) -> None:
    """The GM declares a fallen character dead. Only Return to Life brings them back."""
    if who.is_dead:
        raise Illegal(why_unable(who))
    scene.ctx.require(not who.hp, f"{who.name} still has hit points.")
    kill(scene, who)
