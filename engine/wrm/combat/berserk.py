"""A Berserker's rage."""

from engine.core.check import flat
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.roster import health
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.durations import MINUTE
from engine.wrm.arguments import Who
from engine.wrm.character.derived import able, unable
from engine.wrm.checks.attributes import plain_check
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


def rage_ends(scene: WrmScene, who: Hero, rage: Effect) -> None:
    if held := rage.marks["rage"]:
        health.lose(scene, who, flat(held), held, ", held from the rage")


@verb("Go berserk")
def rage(scene: WrmScene, who: Who) -> None:
    """A Berserker rages: more Warrior and damage, no Mage, melee only, and damage taken is held until
    it ends.
    """
    if who.marked("rage"):
        raise Illegal(f"{who.name} is raging already.")
    scene.ctx.require(who.perk("berserk"), f"{who.name} is no Berserker.")
    scene.ctx.require(able(who), unable(who))
    about = "Attacks the nearest foe, in melee. Damage taken is held until the rage ends."
    effects.put_on(
        scene,
        who,
        Effect(name="raging", about=about, mods={"damage": who.perk("berserk")}, marks={"rage": 0}),
    )


@verb("End a rage")
def calm(scene: WrmScene, who: Who) -> None:
    """With no foes left, a Mage check each turn. Failure attacks the nearest ally; success ends in a
    faint.
    """
    table = scene.table
    if not (raging := who.marked("rage")):
        raise Illegal(f"{who.name} is not raging.")
    scene.ctx.require(
        not any(one.side != who.side and able(one) for one in table.present()), "Foes are still standing."
    )
    sober = who.but(effects={key: one for key, one in who.effects.items() if one is not raging})
    if plain_check(
        scene, sober, "calming down (or else attack the nearest ally)", "mage", scene.table.rules.calm_dl
    ):
        effects.take_off(scene, who, raging)
        minutes = scene.throw(who, "minutes unconscious", parse("2d6")).total
        effects.put_on(
            scene,
            who,
            Effect(name="unconscious", ends=table.clock + minutes * MINUTE, marks={"senseless": 1}),
        )
