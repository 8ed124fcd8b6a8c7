"""Hit points, and the damage that goes past them."""

from collections.abc import Collection

from engine.core.check import Throw, flat_throw
from engine.dice.expression import Expression, Pool
from engine.empress.checks import rolls
from engine.empress.health.abilities import STATUS_WORDS, harm_abilities, settle_status
from engine.empress.lasting import endings, harm
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.roster import health

COIN = Pool(1, 2)


def hurt(
    scene: EmpressScene, who: Adventurer, roll: Throw, situations: Collection[str] = (), dice: Expression = 0
) -> None:
    """Deal damage that the GM has called for. If they are dead already, the log says so."""
    if who.lost == "dead":
        scene.say("status", who, status="dead")
    deal_damage(scene, who, roll, situations, dice=dice)


def deal_damage(
    scene: EmpressScene,
    who: Adventurer,
    roll: Throw,
    situations: Collection[str] = (),
    half: bool = False,
    dice: Expression = 0,
) -> Throw:
    """Deal damage, or `half` of it, and return it as their lasting effects left it in these situations.

    `dice` are those that it stands for, which matter if the roll has no faces.
    """
    roll = harm.by_the_die(scene[who], roll, situations, dice)
    if half:
        roll = rolls.halved(roll)
    roll = harm.as_taken(scene[who], roll, situations)
    if scene[who].lost != "dead":
        _lose_hit_points(scene, who, roll)
        if roll.total > 0:
            endings.trigger(scene, who, "hurt")
        if who in scene and not scene[who].temp_hp:
            endings.trigger(scene, who, "temp hp gone")
    return roll


def _lose_hit_points(scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
    """Take damage off someone's hit points. What is left over harms Toughness, or the quick rule decides."""
    before = scene[who]
    excess = roll.total - before.hp - before.temp_hp
    note = ""
    if excess > 0 and before.full_rules:
        note = f", {excess} of it past their hit points"
    health.lose(scene, who, roll, roll.total, note)
    if roll.total <= 0:
        return
    scene.change(who, hurt_at=scene.table.clock)
    if not before.full_rules and scene[who].hp == 0:
        _apply_quick_rule(scene, before)
    elif excess > 0:
        _damage_toughness(scene, who, excess)


def _damage_toughness(scene: EmpressScene, who: Adventurer, excess: int) -> None:
    """Deal the damage that went past hit points. On a failed save, Toughness first drops to 0."""
    save = rolls.save(scene, who, "toughness", scene.table.rules.blow_dc, "no hit points left")
    drop = 0 if save.success else max(0, scene[who].current("toughness"))
    why = f"down to 0, then {excess} more" if drop else ""
    harm_abilities(scene, who, ["toughness"], flat_throw(drop + excess), "damage", why)


def _apply_quick_rule(scene: EmpressScene, before: Adventurer) -> None:
    """Toss a coin for a minor foe at 0 hit points: dead, or incapacitated. One already down just dies."""
    if before.hp == 0:
        scene.change(before, lost="dead", works=(), crises={})
        settle_status(scene, before)
        return
    coin = scene.throw(before, "1 is dead, 2 incapacitated", COIN)
    if coin.total == 2:
        who = scene.change(before, works=())
    else:
        who = scene.change(before, lost="dead", works=(), crises={})
    scene.say("quick", who, roll=coin, status=STATUS_WORDS[who.status])


def heal(scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
    before = scene[who]
    health.regain(scene, who, roll)
    settle_status(scene, before)
