"""Damage, death, hazards and rage."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from engine.core.check import Throw, flat
from engine.core.context import Context
from engine.core.kinds import Listed, Whole
from engine.core.verb import Verbs
from engine.dice.expression import Expression, Sum, exploding, parse
from engine.refusal import Illegal, Malformed
from engine.tracker import effects, health
from engine.tracker.durations import MINUTE, ROUND
from engine.tracker.events import Happened
from engine.tracker.scene import Done, Scene
from engine.tracker.state import Effect, Pulse
from engine.wrm.arguments import Who, Whom
from engine.wrm.checks import plain_check, rules_of
from engine.wrm.derived import able, perk_terms, unable
from engine.wrm.rules import Hazard
from engine.wrm.state import Hero, WrmTable

verb = Verbs()


def damage_dice(text: str) -> Expression:
    return exploding(parse(text), 6)


def _befalling(events: Iterable[object], who: Hero) -> list[Happened]:
    return [one for one in events if isinstance(one, Happened) and one.who and one.who.id == who.id]


def blows_on(events: Iterable[object], who: Hero) -> list[Happened]:
    """What Fate could turn. Venom is part of the bite that brought it."""
    return [one for one in _befalling(events, who) if one.what == "ignored" or one.facts.get("blow")]


def felled(events: Sequence[object], who: Hero) -> bool:
    """By the last blow among these events, its venom included."""
    own = _befalling(events, who)
    last = max((place for place, one in enumerate(own) if one.facts.get("blow")), default=len(own))
    return any(one.what in ("defeated", "dies") for one in own[last:])


def wound(
    scene: Scene[Hero], who: Hero, roll: Throw, attack: bool = True, halved: str = "", blow: bool = True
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


def stop_sustaining(scene: Scene[Hero], who: Hero) -> None:
    """A spell within its own duration runs on to its end."""
    for effect in scene[who].all_effects():
        if effect.marks.get("sustained") and effect.mods:
            effects.take_off(scene, who, effect)
        elif effect.marks.get("sustained"):
            effects.amend(scene, who, effect.but(marks=effect.marks | {"sustained": 0}))


def kill(scene: Scene[Hero], who: Hero) -> None:
    scene.change(who, hp=0, died=scene.table.clock)
    scene.say("dies", who)
    for effect in scene[who].all_effects():
        if effect.pulse or "summoned" in effect.marks:
            effects.take_off(scene, who, effect)


def suffer(scene: Scene[Hero], who: Hero, hazard: Hazard, yards: int = 0, venom: bool = False) -> None:
    scene.say("hazard", who, name=hazard.name)
    if hazard.per_yards and (cloak := perk_terms(who, "no_falling")):
        scene.say("untouched", who, why=cloak[0].name)
    elif hazard.damage:
        times = yards // hazard.per_yards if hazard.per_yards else 1
        dice = Sum((damage_dice(hazard.damage),) * times) if times else 0
        wound(scene, who, scene.throw(who, hazard.name, dice), attack=False, blow=not venom)
    if hazard.each_round and who in scene and scene[who].died is None:
        pulse = Pulse(hazard.each_round, ROUND, scene.table.clock + ROUND)
        marks = {"hazard": hazard.resist}
        effects.put_on(scene, who, Effect(name=hazard.name, about=hazard.about, pulse=pulse, marks=marks))


def recur(scene: Scene[Hero], who: Hero, effect: Effect) -> None:
    assert effect.pulse
    resist = effect.marks.get("hazard")
    if resist and plain_check(scene, who, f"resisting {effect.name}", "warrior", resist):
        effects.take_off(scene, who, effect)
    else:
        dice = parse(effect.pulse.amount) if resist is None else damage_dice(effect.pulse.amount)
        wound(scene, who, scene.throw(who, effect.name, dice), attack=False, blow=False)


def rage_ends(scene: Scene[Hero], who: Hero, rage: Effect) -> None:
    if held := rage.marks["rage"]:
        health.lose(scene, who, flat(held), held, ", held from the rage")


@verb("Hazard or poison")
def hazard(
    table: WrmTable,
    ctx: Context,
    who: Whom,
    what: Annotated[tuple[str, Hazard], Listed("hazards", "hazard"), "Hazard"],
    *,
    yards: Annotated[int | None, Whole(0, 1_000), "Yards, for a fall"] = None,
) -> Done:
    """A fall, fire, drowning or poison. Those that last deal their damage as each round ends, until cured."""
    if what[1].per_yards and yards is None:
        raise Malformed("A fall needs its yards.")
    scene = Scene(table, ctx)
    for one in who:
        suffer(scene, one, what[1], yards or 0)
    return scene.done


@verb("Declare dead", rule="W29")
def die(table: WrmTable, ctx: Context, who: Who) -> Done:
    """The GM declares a fallen character dead. Only Return to Life brings them back."""
    if who.died is not None:
        raise Illegal(unable(who))
    ctx.require(not who.hp, f"{who.name} still has hit points.")
    scene = Scene(table, ctx)
    kill(scene, who)
    return scene.done


@verb("Go berserk")
def rage(table: WrmTable, ctx: Context, who: Who) -> Done:
    """A Berserker rages: more Warrior and damage, no Mage, melee only, and damage taken is held until
    it ends.
    """
    if who.marked("rage"):
        raise Illegal(f"{who.name} is raging already.")
    ctx.require(who.perk("berserk"), f"{who.name} is no Berserker.")
    ctx.require(able(who), unable(who))
    scene = Scene(table, ctx)
    about = "Attacks the nearest foe, in melee. Damage taken is held until the rage ends."
    effects.put_on(
        scene,
        who,
        Effect(name="raging", about=about, mods={"damage": who.perk("berserk")}, marks={"rage": 0}),
    )
    return scene.done


@verb("End a rage")
def calm(table: WrmTable, ctx: Context, who: Who) -> Done:
    """With no foes left, a Mage check each turn. Failure attacks the nearest ally; success ends in a
    faint.
    """
    if not (raging := who.marked("rage")):
        raise Illegal(f"{who.name} is not raging.")
    ctx.require(
        not any(one.side != who.side and able(one) for one in table.present()), "Foes are still standing."
    )
    scene = Scene(table, ctx)
    sober = who.but(effects={key: one for key, one in who.effects.items() if one is not raging})
    if plain_check(
        scene, sober, "calming down (or else attack the nearest ally)", "mage", rules_of(scene).calm_dl
    ):
        effects.take_off(scene, who, raging)
        minutes = scene.throw(who, "minutes unconscious", parse("2d6")).total
        effects.put_on(
            scene,
            who,
            Effect(name="unconscious", ends=table.clock + minutes * MINUTE, marks={"senseless": 1}),
        )
    return scene.done
