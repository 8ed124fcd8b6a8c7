"""The numbers of one declared attack: its roll to hit, its damage and its feat."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from engine.core.check import Term, Throw, nonzero_terms, total
from engine.core.text import folded
from engine.dice.expression import Expression, Pool, Sum, bounds
from engine.dice.printed import parse_points
from engine.empress.arguments import NO_ADJUSTMENTS, RollAdjustments
from engine.empress.character.derived import (
    attack_modifier,
    hit_class,
    modifier,
    pairing,
    proficient,
    skill_level,
)
from engine.empress.character.gear import Arm
from engine.empress.checks import rolls
from engine.empress.checks.kinds import Natural
from engine.empress.checks.modifiers import nothing_bears, roll_modifiers
from engine.empress.combat.content import Feat, RangeBand
from engine.empress.combat.initiative import initiative_edge
from engine.empress.combat.ranges import range_band
from engine.empress.content import Ability, Gear, Piercing, Rules
from engine.empress.events import LuckOpening
from engine.empress.lasting import guards, harm, reading
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.builds import by_build

D16 = Pool(1, 16)
CONTACT = "contact"
"""The feat of merely touching the target, which is as hard as the easiest of the others."""


class Strike(Struct, frozen=True):
    """One attack as it is declared.

    `second` is the weapon in the other hand, `range` the distance in feet, `feat` the size of a feat and
    `trick` what that feat is called, which may be a `known_feat`. `buckler` means that the target raises
    one against it.
    """

    arm: Arm
    second: Arm | None = None
    range: int | None = None
    backstab: bool = False
    feat: str | None = None
    trick: str = ""
    known_feat: Feat | None = None
    resist: Ability = "dexterity"
    harmless: bool = False
    buckler: bool = False
    piercing: Piercing | None = None
    asked: RollAdjustments = NO_ADJUSTMENTS

    @property
    def name(self) -> str:
        return f"{self.arm.name} and {self.second.name}" if self.second else self.arm.name

    def band(self, scene: EmpressScene) -> RangeBand:
        return range_band(scene, self.arm.gear, self.range)

    def situations(self, scene: EmpressScene, who: Adventurer) -> set[str]:
        """Return all the situations of this attack on which a lasting effect may depend."""
        return guards.situations_of_attack(scene, who, self.arm).union(self.asked.situation)


class Handling(NamedTuple):
    """What someone makes of a weapon, whomever they attack."""

    die: Pool
    bonuses: Sequence[tuple[Ability, Term]]
    """Power, Aim or both, as the weapon allows, each after the ability that it goes by."""
    better_bonus: Term
    terms: Sequence[Term]


@by_build
def _handling(rules: Rules, who: Adventurer, arm: Arm, second: Arm | None) -> Handling:
    gear = arm.gear
    shields = [shield for _, shield in who.in_use("shield")]
    if gear.two_handed and arm.item and arm.item.stowed:
        # Drawing the weapon will stow the shield.
        shields = []
    bonuses: list[tuple[Ability, Term]] = []
    if not gear.ranged:
        bonuses.append(("toughness", Term("Power", total(attack_modifier(rules, who, "toughness")))))
    if gear.ranged or not gear.power_only:
        bonuses.append(("dexterity", Term("Aim", total(attack_modifier(rules, who, "dexterity")))))
    better = max((bonus for _, bonus in bonuses), key=lambda bonus: bonus.value)
    terms = nonzero_terms(Term(gear.name, gear.to_hit), _wear(arm))
    if any(not proficient(who, shield) for shield in shields):
        terms.append(Term("untrained shield", -1))
    return Handling(_attack_die(who, arm, second, shields), bonuses, better, terms)


def attack_check(scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike) -> Natural:
    """Build the roll to hit, which must exceed the target's Hit Class."""
    who = scene[who]
    target = scene[target]
    handling = _handling(scene.table.rules, who, strike.arm, strike.second)
    power_or_aim, *modifiers = _best_attack_terms(scene, who, target, strike, handling)
    terms = [power_or_aim, *handling.terms, *_circumstances(scene, who, target, strike), *modifiers]
    piercing = strike.piercing or strike.arm.gear.piercing
    situations = strike.situations(scene, who) if target.lasting else set()
    defense = hit_class(scene.table.rules, target, piercing, strike.buckler, situations)
    if who.lasting or target.lasting:
        secrets = {effect.name for effect in target.effects.values() if effect.secret}
        for term in guards.exposure(who, target, situations):
            # Players are told an attack's total, and so the target's secrets move the number to beat.
            if term.name in secrets:
                defense.append(Term(term.name, -term.value))
            else:
                terms.append(term)
    side = scene.side(who, "attack", handling.die, terms)
    return Natural(side, total(defense), needs=1, ruling=strike.asked.result, target_terms=tuple(defense))


def _best_attack_terms(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, handling: Handling
) -> list[Term]:
    """Return Power or Aim, whichever the weapon allows and is better, and then the modifiers to it."""
    if nothing_bears(scene, who, strike.asked):
        return [handling.better_bonus]
    known = strike.situations(scene, who) | guards.situations_of_target(who, target) if who.lasting else ()
    ways = [
        [bonus, *roll_modifiers(scene, who, "attack", ability, strike.asked, known)]
        for ability, bonus in handling.bonuses
    ]
    return max(ways, key=total)


def _circumstances(scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike) -> list[Term]:
    table = scene.table
    rules = table.rules
    arm = strike.arm
    terms = [Term("range", rules.range_penalties[range_band(scene, arm.gear, strike.range).penalty_column])]
    if _is_aimed(table, who, arm):
        terms.append(Term("aimed", rules.aim))
    if strike.backstab:
        terms.append(Term("surprise", rules.surprise))
        terms.append(Term("Ambush", skill_level(rules, who, "ambush")))
    if strike.second and who.effects_marked("dual attack"):
        terms.append(Term("two weapons", 1))
    terms.append(initiative_edge(table, who, target))
    return nonzero_terms(*terms)


def _wear(arm: Arm) -> Term:
    return Term("wear", -arm.item.wear if arm.item else 0)


def _is_aimed(table: EmpressTable, who: Adventurer, arm: Arm) -> bool:
    """A shot is aimed after a round of aiming, or from a crossbow that was loaded before this round."""
    if not arm.gear.ranged or reading.is_blind(who):
        return False
    if who.effects_marked("aim"):
        return True
    if arm.item is None or arm.gear.loads != "crossbow":
        return False
    return arm.item.shots > 0 and arm.item.loaded_at < table.clock


def _attack_die(who: Adventurer, arm: Arm, second: Arm | None, shields: list[Gear]) -> Pool:
    if any(shield.size == "large" for shield in shields):
        return D16
    trained = proficient_in_pair(who, arm.gear, second.gear) if second else proficient(who, arm.gear)
    return rolls.D20 if trained else D16


def proficient_in_pair(who: Adventurer, first: Gear, second: Gear) -> bool:
    return not who.pc or pairing(first, second) in who.proficiencies


def is_one_handed_melee(gear: Gear) -> bool:
    """Say whether this is a one-handed melee weapon, and so can be one of a pair."""
    return gear.kind == "weapon" and not (gear.ranged or gear.two_handed)


def damage_of(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, arm: Arm
) -> tuple[Expression, list[Term]]:
    """Return the damage dice of one of a strike's weapons, and what is added to them."""
    rules = scene.table.rules
    gear = arm.gear
    terms = []
    steps = 0
    if gear.thrown or not gear.ranged:
        terms.append(modifier(rules, scene[who], "toughness"))
    if strike.backstab:
        terms.append(Term("Ambush", skill_level(rules, who, "ambush")))
        if gear.backstab:
            steps += rules.backstab_steps
    if gear.scatters:
        steps += strike.band(scene).scatter_steps
    if "damage-steps" in scene.table.options:
        steps += total(terms)
        terms = []

    terms.append(_wear(arm))
    if gear.metal and target.quirks:
        terms.append(Term("metal", target.perk("metal_hurts")))
    if not nothing_bears(scene, scene[who], NO_ADJUSTMENTS):
        known = strike.situations(scene, who) if who.lasting else ()
        asked = RollAdjustments(situation=strike.asked.situation)
        terms += roll_modifiers(scene, who, "damage", None, asked, known)
    dice = parse_points(gear.damage)
    return _step_dice(rules, dice, steps) if steps else dice, nonzero_terms(*terms)


def _step_dice(rules: Rules, dice: Expression, steps: int) -> Expression:
    """Move the first dice of an expression up or down the ladder of sizes."""
    if isinstance(dice, Sum):
        first, *others = dice.terms
        return Sum((_step_dice(rules, first, steps), *others))
    if steps == 0 or not isinstance(dice, Pool):
        return dice
    ladder = rules.steps
    nearest_size = min(ladder, key=lambda size: abs(size - dice.sides))
    rung = ladder.index(nearest_size) + steps
    rung = max(0, min(rung, len(ladder) - 1))
    stepped = Pool(dice.count, ladder[rung], dice.keep, dice.explodes, modifiers=dice.modifiers)
    return stepped if stepped.comes_to_an_end else dice


def usual_damage(scene: EmpressScene, who: Adventurer, strike: Strike) -> tuple[Expression, list[Term]]:
    """Return a strike's damage against nobody in particular, and so with no weakness to metal."""
    return damage_of(scene, who, who.but(quirks=()), strike, strike.arm)


def dice_with_bonus(dice: Expression | str, terms: list[Term]) -> str:
    """Write dice with the sum of their terms, as in d8+2."""
    bonus = total(terms)
    return f"{dice}{bonus:+}" if bonus else str(dice)


def top_damage(dice: Expression) -> int:
    """An exploding die has no top, so its highest face stands for one."""
    _, highest = bounds(dice)
    return highest


def roll_damage(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, critical: bool
) -> Throw:
    """Roll a hit's damage, which is at least 1. One proficient in a pair rolls both and keeps the higher."""
    damage = _throw_damage(scene, who, target, strike, strike.arm, critical)
    if strike.second and proficient_in_pair(who, strike.arm.gear, strike.second.gear):
        second = _throw_damage(scene, who, target, strike, strike.second, critical)
        higher = second if second.total > damage.total else damage
        damage = higher.but(working=f"higher of {damage.working} and {second.working}")
    rolls.record_roll(scene, who, damage, LuckOpening(who.id, "damage"))
    if who.lasting:
        damage = harm.as_dealt(who, _at_least_one(damage), strike.situations(scene, who))
    return _at_least_one(damage)


def _at_least_one(damage: Throw) -> Throw:
    if damage.total < 1:
        return damage.but(terms=(*damage.terms, Term("to make 1", 1 - damage.total)), total=1)
    return damage


def _throw_damage(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, arm: Arm, critical: bool
) -> Throw:
    dice, terms = damage_of(scene, who, target, strike, arm)
    if not critical:
        return scene.throw(who, "damage", dice, terms)
    top = top_damage(dice)
    return Throw(f"{dice} [top: {top}]", (), tuple(terms), top + total(terms))


class Merit(NamedTuple):
    """What makes gear worth having in use, the weightiest first, so that the better sorts higher."""

    usable: bool
    fits_with_shield: bool
    melee: bool
    strength: int


def merit(who: Adventurer, gear: Gear, shielded: bool) -> Merit:
    """Rate a piece of gear against others of its kind."""
    return Merit(
        usable=gear.kind == "armor" or proficient(who, gear),
        fits_with_shield=not (gear.two_handed and shielded),
        melee=not gear.ranged,
        strength=top_damage(parse_points(gear.damage)) if gear.kind == "weapon" else gear.ac,
    )


def feat_margin(rules: Rules, who: Adventurer, strike: Strike) -> int:
    """Return by how much the roll must beat what a hit needs. A specialization lowers it by one tier."""
    assert strike.feat
    tiers = sorted([-rules.near_miss, *rules.feats.values()])
    margin = tiers[1] if strike.feat == CONTACT else rules.feats[strike.feat]
    specializations = [folded(name) for name in who.specializations]
    if folded(strike.trick or strike.feat) in specializations:
        return tiers[tiers.index(margin) - 1]
    return margin


def feat_chance(scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike) -> Fraction:
    """Return the chance that the roll is high enough for the feat, and that the target then fails to save."""
    check = attack_check(scene, who, target, strike)
    margin = feat_margin(scene.table.rules, who, strike)
    failures = Fraction(0)
    for face in check.faces:
        if check.reaches(face, margin):
            save = rolls.save_check(scene, target, strike.resist, dc=face + check.side.bonus)
            failures += 1 - save.chance
    return failures / len(check.faces)
