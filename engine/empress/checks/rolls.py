"""Building, making and logging the rolls that every other rule uses.

A function that ends in `_check` only builds a `Check`, for its odds or to be rolled with `roll_check`.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from engine.core.check import Check, Result, Term, Throw, flat_throw, nonzero_terms, total
from engine.core.context import CheckReached
from engine.dice.expression import Pool
from engine.empress.arguments import GRADES, NO_ADJUSTMENTS, RollAdjustments
from engine.empress.character.derived import TOP_SKILL, modifier, save_bonus, skill_level, skill_title
from engine.empress.checks.kinds import Joint, Natural, Under, is_botch
from engine.empress.checks.modifiers import luck_terms, roll_modifiers
from engine.empress.content import Ability, RollKind
from engine.empress.events import AS_RULED, LuckOpening
from engine.empress.lasting import endings, reading
from engine.empress.state import Adventurer, EmpressContext, EmpressScene
from engine.tracker.time import effects

RowT = TypeVar("RowT")

D20 = Pool(1, 20)


def answer_odds(ctx: EmpressContext, check: Check) -> None:
    """If only the odds are wanted, stop here with this check, which the verb would roll only later."""
    if ctx.odds_only:
        raise CheckReached(check)


def answer_joint_odds(
    ctx: EmpressContext, first: Check, odds: Fraction, words: str, ruling: bool | None = None
) -> None:
    """If only the odds are wanted, stop here with those of a verb that its `first` roll does not decide."""
    if ctx.odds_only:
        raise CheckReached(Joint(first.side, first.against, ruling=ruling, odds=odds, words=words))


def roll_check(
    scene: EmpressScene, who: Adventurer, kind: RollKind, check: Check, task: str, secret: bool = False
) -> Result:
    """Roll a check, log it as `task`, and leave it open to Luck."""
    result = _roll_and_log(scene, who, check, task, secret)
    chanced = LuckOpening(who.id, kind, shortfall(check, result), f"pass the {task}", result.ruled)
    record_roll(scene, who, result.throw, chanced)
    return result


def _roll_and_log(scene: EmpressScene, who: Adventurer, check: Check, task: str, secret: bool) -> Result:
    result = scene.resolve(check)
    outcome = _outcome_in_words(check, result)
    phrase = "over"
    if isinstance(check, Under):
        phrase = "under"
        outcome = noting_ruling(outcome, result)
    scene.say(phrase, who, result=result, secret=secret, task=task, outcome=outcome, when=scene.when)
    return result


def _outcome_in_words(check: Check, result: Result) -> str:
    if isinstance(check, Natural) and (check.critical(result) or is_botch(result)):
        return "Critical success" if result.success else "Critical failure"
    return result.verdict


def noting_ruling(outcome: str, result: Result) -> str:
    """Add to the words for an outcome that the GM ruled it, if they did."""
    return outcome + AS_RULED if result.ruled else outcome


def record_roll(scene: EmpressScene, who: Adventurer, throw: Throw, chanced: LuckOpening) -> None:
    """Leave a roll open to Luck, and use up the hexes that bore on it."""
    scene.events.append(chanced)
    if not scene[who].effects:
        return
    use_up_hexes(scene, who, throw)
    if chanced.kind != "damage":
        endings.spend_declared(scene, who, throw)


def use_up_hexes(scene: EmpressScene, who: Adventurer, throw: Throw) -> None:
    for hex_ in scene[who].effects_marked("hex"):
        counted = any(term.name == hex_.name for term in throw.terms)
        if counted and "permanent" not in hex_.marks:
            effects.take_off(scene, who, hex_)


def shortfall(check: Check, result: Result) -> int:
    """Return the Luck that would turn a failure into a success, or 0 if none would."""
    if result.success or result.ruled:
        return 0
    if isinstance(check, Natural) and is_botch(result):
        return 0
    if isinstance(check, Under):
        return result.margin
    return check.needs - result.margin


def save_check(
    scene: EmpressScene, who: Adventurer, ability: Ability, dc: int, asked: RollAdjustments = NO_ADJUSTMENTS
) -> Natural:
    terms = [
        *save_bonus(scene.table.rules, scene[who], ability),
        *roll_modifiers(scene, who, "save", ability, asked),
    ]
    side = scene.side(who, f"{ability.title()} save", D20, terms)
    if asked.result is None and reading.fails_save(scene[who], ability):
        return Natural(side, dc, ruling=False)
    return Natural(side, dc, ruling=asked.result)


def save(
    scene: EmpressScene,
    who: Adventurer,
    ability: Ability,
    dc: int,
    against: str = "",
    asked: RollAdjustments = NO_ADJUSTMENTS,
) -> Result:
    """Roll and log a saving throw. What it is `against` counts as a situation."""
    task = f"{ability.title()} save"
    if against:
        task += f" ({against})"
        asked = asked.during(against)
    return roll_check(scene, who, "save", save_check(scene, who, ability, dc, asked), task)


def skill_bonus(scene: EmpressScene, who: Adventurer, skill: str | None) -> Term:
    """Return what a skill adds to a d20 roll: its level, if that is 2 or more."""
    if not skill:
        return Term("", 0)
    level = skill_level(scene.table.rules, who, skill)
    return Term(skill_title(skill), level if level > 1 else 0)


def ability_check(
    scene: EmpressScene,
    who: Adventurer,
    ability: Ability,
    dc: int,
    skill: str | None = None,
    asked: RollAdjustments = NO_ADJUSTMENTS,
) -> Check:
    terms = nonzero_terms(modifier(scene.table.rules, scene[who], ability), skill_bonus(scene, who, skill))
    terms += roll_modifiers(scene, who, "check", ability, asked, _names_of(skill))
    side = scene.side(who, f"{ability.title()} check", D20, terms)
    return Check(side, dc, ruling=ruling_on(scene, who, skill, asked))


def ruling_on(scene: EmpressScene, who: Adventurer, skill: str | None, asked: RollAdjustments) -> bool | None:
    """Return the GM's ruling on a roll, or else a failure if a quirk dooms the skill that it uses."""
    if asked.result is not None or not skill:
        return asked.result
    for held in who.quirks:
        if held.quirk.fails == skill:
            scene.ctx.remark(f"{who.name} always fails at {skill_title(skill)}: {held.quirk.name}.")
            return False
    return None


def skill_check(
    scene: EmpressScene,
    who: Adventurer,
    skill: str,
    grade: str = "normal",
    asked: RollAdjustments = NO_ADJUSTMENTS,
    level: int | None = None,
) -> Under:
    """Build a d6 check at or under a skill's level, or under `level` if that is given."""
    if level is None:
        level = skill_level(scene.table.rules, scene[who], skill)
    # A low roll is good, so whatever helps is subtracted.
    modifiers = roll_modifiers(scene, who, "skill", None, asked, _names_of(skill))
    terms = [Term(term.name, -term.value) for term in modifiers]
    ruling = ruling_on(scene, who, skill, asked)
    side = scene.side(who, skill_title(skill), _skill_dice(level), terms)
    target = max(1, min(level, TOP_SKILL - 1))
    return Under(side, target, ruling=ruling, trials=GRADES[grade])


def _names_of(skill: str | None) -> list[str]:
    return [skill, skill_title(skill)] if skill else []


def _skill_dice(level: int) -> Pool:
    """Level 0 passes only on two ones, and the top level fails only on two sixes."""
    if level == 0:
        return Pool(2, 6, keep=1)
    if level == TOP_SKILL:
        return Pool(2, 6, keep=-1)
    return Pool(1, 6)


def use_skill(
    scene: EmpressScene,
    who: Adventurer,
    skill: str,
    grade: str = "normal",
    asked: RollAdjustments = NO_ADJUSTMENTS,
) -> Result:
    """Roll and log a skill check."""
    check = skill_check(scene, who, skill, grade, asked)
    return roll_check(scene, who, "skill", check, f"{skill_title(skill)} check")


def luck_check(scene: EmpressScene, who: Adventurer, asked: RollAdjustments = NO_ADJUSTMENTS) -> Under:
    terms = (*luck_terms(scene, who, asked), Term("to be under it", -1))
    return Under(scene.side(who, "Luck test", D20), total(terms), ruling=asked.result, target_terms=terms)


def luck_test(
    scene: EmpressScene, who: Adventurer, asked: RollAdjustments = NO_ADJUSTMENTS, own_die: bool = False
) -> Result:
    """Roll and log a d20 under someone's Luck. Neither spent Luck nor a hex can touch it.

    With `own_die`, a player who uses real dice rolls it even while time passes.
    """
    check = luck_check(scene, who, asked)
    if own_die and not check.side.real:
        check = replace(check, side=replace(check.side, real=scene.table.rolls_own(who)))
    result = _roll_and_log(scene, who, check, "Luck test", secret=False)
    scene.events.append(LuckOpening(who.id, "luck test"))
    return result


def halved(roll: Throw) -> Throw:
    """Return half of a roll, rounded up."""
    return flat_throw((roll.total + 1) // 2, working=f"half of {roll.total}")


def roll_on_table(scene: EmpressScene, who: Adventurer, purpose: str, rows: Sequence[RowT]) -> RowT:
    """Roll a die with a face for each row, and return the row that comes up."""
    throw = scene.throw(who, purpose, Pool(1, len(rows)))
    return rows[throw.within(len(rows)) - 1]
