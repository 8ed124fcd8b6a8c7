"""A Berserker's rage."""

from engine.core.check import flat_throw
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.roster import health
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.durations import MINUTE
from engine.tracker.time.stored import Effect
from engine.wrm.arguments import Who
from engine.wrm.character.derived import is_able, require_able
from engine.wrm.checks.rolls import roll_check
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


def take_held_damage(scene: WrmScene, who: Hero, rage: Effect) -> None:
    """Deal all the damage that a rage held off, now that it has ended."""
    if held := rage.marks["rage"]:
        health.lose(scene, who, flat_throw(held), held, ", held from the rage")


@verb("Go berserk")
def rage(scene: WrmScene, who: Who) -> None:
    """A Berserker rages: more Warrior and damage, no Mage, melee only, and damage taken is held until
    it ends.
    """
    if who.marked("rage"):
        raise Illegal(f"{who.name} is raging already.")
    scene.ctx.require(who.perk("berserk"), f"{who.name} is no Berserker.")
    require_able(scene.ctx, who)
    raging = Effect(
        name="raging",
        about="Attacks the nearest foe, in melee. Damage taken is held until the rage ends.",
        mods={"damage": who.perk("berserk")},
        marks={"rage": 0},
    )
    effects.put_on(scene, who, raging)


@verb("End a rage")
def calm(scene: WrmScene, who: Who) -> None:
    """With no foes left, roll Mage each turn to end a rage. On a success they faint, and on a failure they
    attack the nearest ally.
    """
    raging = who.marked("rage")
    if raging is None:
        raise Illegal(f"{who.name} is not raging.")
    foes_stand = any(other.side != who.side and is_able(other) for other in scene.table.fighters())
    scene.ctx.require(not foes_stand, "Foes are still standing.")

    # The rage puts Mage at 0, so the check is made as if it were over.
    without_rage = who.but(
        effects={key: effect for key, effect in who.effects.items() if effect is not raging}
    )
    task = "calming down (or else attack the nearest ally)"
    if roll_check(scene, without_rage, task, "mage", scene.table.rules.calm_dl):
        effects.take_off(scene, who, raging)
        _faint(scene, who)


def _faint(scene: WrmScene, who: Hero) -> None:
    minutes = scene.throw(who, "minutes unconscious", parse("2d6")).total
    ends = scene.table.clock + minutes * MINUTE
    effects.put_on(scene, who, Effect(name="unconscious", ends=ends, marks={"senseless": 1}))
