"""One attack as it is declared: its roll, its damage and its feat."""

from dataclasses import dataclass
from fractions import Fraction

from engine.core.check import Term, Throw, counting, total
from engine.core.text import folded
from engine.dice.expression import Expression, Pool, Sum, bounds, parse
from engine.empress.arguments import PLAIN, Asked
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
from engine.empress.combat.initiative import edge
from engine.empress.content import Ability, Gear, Piercing, Rules
from engine.empress.state import Adventurer, EmpressScene, EmpressTable

D16 = Pool(1, 16)
CONTACT = "contact"


@dataclass(frozen=True)
class Strike:
    """`second` is the weapon in the other hand, and `trick` what the feat is called."""

    arm: Arm
    second: Arm | None = None
    range: int | None = None
    backstab: bool = False
    feat: str | None = None
    trick: str = ""
    resist: Ability = "dexterity"
    harmless: bool = False
    buckler: bool = False
    piercing: Piercing | None = None
    asked: Asked = PLAIN

    @property
    def name(self) -> str:
        return f"{self.arm.name} and {self.second.name}" if self.second else self.arm.name


def band(rules: Rules, strike: Strike) -> int:
    """0 to 2 for short to long, 3 beyond, and -1 for a shot at arm's length."""
    ranges = strike.arm.gear.ranges
    if strike.range is None or ranges is None:
        return 0
    return -1 if strike.range <= rules.melee_range else sum(strike.range > reach for reach in ranges)


def paired(who: Adventurer, strike: Strike) -> bool:
    return strike.second is not None and (
        not who.pc or pairing(strike.arm.gear, strike.second.gear) in who.proficiencies
    )


def _aimed(table: EmpressTable, who: Adventurer, arm: Arm) -> bool:
    cocked = arm.item and arm.gear.loads == "crossbow" and arm.item.shots and arm.item.loaded_at < table.clock
    return arm.gear.ranged and bool(cocked or who.marked("aim"))


def attack_check(scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike) -> Natural:
    table, who, target, gear = scene.table, scene[who], scene[target], strike.arm.gear
    rules, shields = table.rules, [shield for _, shield in who.in_use("shield")]
    ways: list[tuple[str, Ability]] = [("Power", "toughness")] * (not gear.ranged)
    ways += [("Aim", "dexterity")] * (not gear.power_only or gear.ranged)
    own = max(
        (
            [
                Term(name, total(attack_modifier(rules, who, ability))),
                *rolls.bearing(scene, who, "attack", ability, strike.asked),
            ]
            for name, ability in ways
        ),
        key=total,
    )
    more = counting(
        Term(gear.name, gear.to_hit),
        Term("wear", -strike.arm.item.wear if strike.arm.item else 0),
        Term("untrained shield", -any(not proficient(who, shield) for shield in shields)),
        Term("range", rules.range_penalties[max(0, min(2, band(rules, strike)))]),
        Term("aimed", rules.aim * _aimed(table, who, strike.arm)),
        Term("surprise", rules.surprise * strike.backstab),
        Term("Ambush", skill_level(rules, who, "ambush") if strike.backstab else 0),
        Term("two weapons", 1 if strike.second and who.marked("dual attack") else 0),
        edge(table, who, target),
    )
    trained = paired(who, strike) if strike.second else proficient(who, gear)
    die = rolls.D20 if trained and all(shield.size != "large" for shield in shields) else D16
    hc = hit_class(rules, target, strike.piercing or gear.piercing, strike.buckler)
    side = scene.side(who, "attack", die, [own[0], *more, *own[1:]])
    return Natural(side, total(hc), needs=1, ruling=strike.asked.result, target_terms=tuple(hc))


def stepped(rules: Rules, dice: Expression, steps: int) -> Expression:
    """With its first dice moved along the ladder of sizes."""
    if isinstance(dice, Sum):
        return Sum((stepped(rules, dice.terms[0], steps), *dice.terms[1:]))
    if not (steps and isinstance(dice, Pool)):
        return dice
    place = min(range(len(rules.steps)), key=lambda n: abs(rules.steps[n] - dice.sides))
    return Pool(
        dice.count, rules.steps[max(0, min(place + steps, len(rules.steps) - 1))], dice.keep, dice.explodes
    )


def damage_of(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, arm: Arm
) -> tuple[Expression, list[Term]]:
    rules, gear = scene.table.rules, arm.gear
    terms = counting(
        modifier(rules, scene[who], "toughness") if gear.thrown or not gear.ranged else Term("", 0),
        Term("Ambush", skill_level(rules, who, "ambush") if strike.backstab else 0),
    )
    steps = rules.backstab_steps * (strike.backstab and gear.backstab) - band(rules, strike) * gear.scatters
    if "damage-steps" in scene.table.options:
        steps, terms = steps + total(terms), []
    terms += counting(
        Term("wear", -arm.item.wear if arm.item else 0),
        Term("metal", target.perk("metal_hurts") * gear.metal),
        *rolls.bearing(scene, who, "damage", None, Asked(situation=strike.asked.situation)),
    )
    return stepped(rules, parse(gear.damage), steps), terms


def usual_damage(scene: EmpressScene, who: Adventurer, strike: Strike) -> tuple[Expression, list[Term]]:
    """Against nobody in particular, so with no weakness to metal."""
    return damage_of(scene, who, who.but(quirks=()), strike, strike.arm)


def with_bonus(dice: Expression | str, terms: list[Term]) -> str:
    return f"{dice}{total(terms):+}" if total(terms) else str(dice)


def top(dice: Expression) -> int:
    """An exploding die has no top, so its highest face stands for one."""
    return bounds(dice)[1]


def merit(who: Adventurer, gear: Gear, shielded: bool) -> tuple[int, ...]:
    """To compare things of one kind, for which to have in use."""
    return (
        gear.kind == "armor" or proficient(who, gear),
        not (gear.two_handed and shielded),
        not gear.ranged,
        top(parse(gear.damage)) if gear.kind == "weapon" else gear.ac,
    )


def roll_damage(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, critical: bool
) -> Throw:
    throws = []
    for arm in (strike.arm, strike.second) if strike.second and paired(who, strike) else (strike.arm,):
        dice, terms = damage_of(scene, who, target, strike, arm)
        if critical:
            throws.append(Throw(f"{dice} [top: {top(dice)}]", (), tuple(terms), top(dice) + total(terms)))
        else:
            throws.append(scene.throw(who, "damage", dice, terms))
    best = max(throws, key=lambda one: one.total)
    if len(throws) > 1:
        best = best.but(working="higher of " + " and ".join(one.working for one in throws))
    rolls.rolled(scene, who, "damage", best)
    return (
        best if best.total > 0 else best.but(terms=(*best.terms, Term("to make 1", 1 - best.total)), total=1)
    )


def feat_margin(rules: Rules, who: Adventurer, strike: Strike) -> int:
    """By how much the roll must beat what a hit needs. A specialization lowers it by one tier."""
    margins = sorted([-rules.near_miss, *rules.feats.values()])
    margin = margins[1] if strike.feat == CONTACT else rules.feats[strike.feat or ""]
    specialized = folded(strike.trick or strike.feat or "") in map(folded, who.specializations)
    return margins[margins.index(margin) - specialized]


def feat_chance(scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike) -> Fraction:
    """That the roll is high enough, and the defender then fails to save."""
    check, margin = attack_check(scene, who, target, strike), feat_margin(scene.table.rules, who, strike)
    totals = [face + check.side.bonus for face in check.faces if check.reaches(face, margin)]
    failures = (1 - rolls.save_check(scene, target, strike.resist, dc).chance for dc in totals)
    return sum(failures, Fraction(0)) / len(check.faces)


def in_hand(gear: Gear) -> bool:
    """Whether it can be one of a pair."""
    return gear.kind == "weapon" and not (gear.ranged or gear.two_handed)
