"""What a fighter does besides attacking: stances, aiming, a second weapon and running."""

from typing import Annotated, Literal

from engine.core.check import total
from engine.core.commands.kinds import Name, OneOf, YesNo
from engine.empress.arguments import Who, Whom
from engine.empress.character.derived import movement, pairing
from engine.empress.character.gear import Arm, arm_called, arms
from engine.empress.combat import compulsions
from engine.empress.combat.attack_roll import is_one_handed_melee, proficient_in_pair
from engine.empress.combat.content import STANCE_NAMES, Combat, StanceName
from engine.empress.combat.initiative import take_action
from engine.empress.content import Rules
from engine.empress.health.abilities import require_able
from engine.empress.lasting import pace, reading
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.roster.belongings import store
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect, Target

verb = SceneVerbs()

_DUAL_BONUS_WORDS = {"attack": "+1 to hit", "hc": "+1 HC"}


def _stance_mods(combat: Combat, way: StanceName, extreme: bool) -> dict[Target, int]:
    usual = combat.stances[way]
    multiple = combat.extreme_stance_multiple if extreme else 1
    return {"attack": usual.attack * multiple, "defense": usual.defense * multiple}


def stance_in_words(
    combat: Combat, way: StanceName, extreme: bool = False, hit_class: str = "Hit Class"
) -> str:
    mods = _stance_mods(combat, way, extreme)
    return f"{mods['attack']:+} to hit, {mods['defense']:+} {hit_class}"


def can_aim(rules: Rules, who: Adventurer) -> bool:
    return any(arm.gear.ranged for arm in arms(rules, who))


def gains_from_two_weapons(who: Adventurer) -> bool:
    """Say whether someone holds a pair of weapons that they are proficient in, and so chooses a +1."""
    pair = [gear for _, gear in who.weapon_pair]
    return bool(pair) and proficient_in_pair(who, *pair)


def arms_to_draw(rules: Rules, who: Adventurer) -> list[Arm]:
    return [arm for arm in arms(rules, who) if arm.item and arm.item.stowed]


def suits_off_hand(who: Adventurer, second: Arm) -> bool:
    """Say whether a weapon can be wielded along with the one in hand."""
    wielded = [gear for _, gear in who.in_use("weapon")]
    return bool(wielded) and is_one_handed_melee(wielded[0]) and is_one_handed_melee(second.gear)


def _hold_until_next_turn(scene: EmpressScene, who: Adventurer, effect: Effect, replacing: str) -> None:
    """Put on an effect until their next turn, in place of any that has the mark `replacing`."""
    require_able(scene, who)
    for earlier in scene[who].effects_marked(replacing):
        effects.take_off(scene, who, earlier)
    effects.put_on(scene, who, effects.tied_to_turn(scene.table, effect, who, "start"))


@verb("Take a stance", rule="E69")
def stance(
    scene: EmpressScene,
    who: Whom,
    way: Annotated[StanceName, OneOf("stance", STANCE_NAMES), "Stance"],
    *,
    extreme: Annotated[bool, YesNo(), "Double it"] = False,
) -> None:
    """Until their next turn, guard trades 2 to hit for 1 Hit Class, and press trades the other way round."""
    mods = _stance_mods(scene.ctx.content.combat, way, extreme)
    effect = Effect(name=f"{way}ing", mods=mods, marks={"stance": 1})
    for fighter in who:
        compulsions.warn(scene, fighter, "guard" if way == "guard" else "advance")
        _hold_until_next_turn(scene, fighter, effect, replacing="stance")


@verb("Take aim", rule="E73")
def aim(scene: EmpressScene, who: Whom) -> None:
    """Spend the round aiming, for +2 on a shot in the next."""
    aiming = Effect(name="aiming", marks={"aim": 1})
    for shooter in who:
        scene.ctx.require(
            can_aim(scene.table.rules, shooter), f"{shooter.name} has nothing to shoot or throw."
        )
        scene.ctx.require(not reading.is_blind(shooter), f"{shooter.name} cannot see to aim.")
        take_action(scene, shooter, "advance")
        effects.put_on(scene, shooter, effects.tied_to_turn(scene.table, aiming, shooter, "end"))


@verb("Wield two weapons", rule="E68")
def dual(
    scene: EmpressScene,
    who: Who,
    second: Annotated[str | None, Name(), "Second weapon to take up"] = None,
    *,
    for_: Annotated[Literal["attack", "hc"], OneOf("bonus", ("attack", "hc")), "This round's +1"] = "attack",
) -> None:
    """Take up a second weapon. One proficient in the pair also chooses +1 to hit or Hit Class, each turn."""
    if second:
        _take_up_second_weapon(scene, who, second)
    pair = [gear for _, gear in scene[who].weapon_pair]
    if not pair:
        raise Illegal(f"{who.name} has no second weapon in hand. Name one.")
    if gains_from_two_weapons(scene[who]):
        bonus = Effect(name=f"two weapons: {_DUAL_BONUS_WORDS[for_]}", marks={"dual": 1, f"dual {for_}": 1})
        _hold_until_next_turn(scene, who, bonus, replacing="dual")
    elif not second:
        raise Illegal(
            f"{who.name} is not proficient in {pairing(*pair)}, so attacks on a d16 and gains nothing."
        )
    else:
        scene.ctx.unused("for", because=f"{who.name} is not proficient in {pairing(*pair)}")


def _take_up_second_weapon(scene: EmpressScene, who: Adventurer, name: str) -> None:
    """Put a weapon in the off hand, and stow whatever was there."""
    wielded = who.in_use("weapon")
    second = arm_called(scene.table.rules, who, name)
    needs_two = f"{who.name} needs one weapon in hand and another to take up."
    if not wielded or second.item is None:
        raise Illegal(needs_two)
    main_item, _ = wielded[0]
    if second.item == main_item and main_item.count < 2:
        raise Illegal(needs_two)
    scene.ctx.require(suits_off_hand(who, second), "Both must be one-handed melee weapons.")
    for item, _ in (*wielded[1:], *who.in_use("shield")):
        store(scene, who, item.but(stowed=True, off_hand=False))
    store(scene, who, main_item.but(off_hand=False))
    store(scene, who, second.item.but(stowed=False, off_hand=True))
    scene.say("equips", who, thing=f"{second.item.name} in the off hand")


@verb("Run")
def run(scene: EmpressScene, who: Whom) -> None:
    """Spend the action on moving, to go twice as far."""
    for runner in who:
        pace.require_free(scene, runner, "move")
        take_action(scene, runner, "run")
        feet = 2 * max(0, total(movement(scene.table.rules, runner)))
        scene.say("does", runner, deed=f"runs up to {feet} feet")
