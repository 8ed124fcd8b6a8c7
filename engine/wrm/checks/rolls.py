"""Building and rolling an attribute check. Attacks and spells are attribute checks too."""

from collections.abc import Iterable, Sequence

from engine.core.check import Check, Result, Side, Term, Throw, nonzero_terms, total
from engine.dice.expression import Pool
from engine.wrm.character.derived import attribute_term, has_skill, hindrances
from engine.wrm.checks.amendments import is_amended
from engine.wrm.content import Attribute, Perk
from engine.wrm.state import Hero, WrmScene, WrmTable

D6 = Pool(1, 6)

_BEST_OF_TWO: dict[Attribute, Perk] = {"warrior": "best_warrior", "rogue": "best_rogue", "mage": "best_mage"}
_KEEP_HIGHEST = 1
_KEEP_LOWEST = -1


def attribute_side(
    scene: WrmScene,
    who: Hero,
    purpose: str,
    attribute: Attribute,
    skills: Sequence[str],
    modifiers: Iterable[Term] = (),
) -> Side:
    """Describe someone's roll: a die, the attribute, and a bonus for each of `skills` that they know."""
    dice, terms = attribute_roll(
        scene.table, who, attribute, skills, modifiers, is_casting=purpose == "casting"
    )
    return scene.side(who, purpose, dice, terms)


def attribute_roll(
    table: WrmTable,
    who: Hero,
    attribute: Attribute,
    skills: Sequence[str],
    modifiers: Iterable[Term],
    is_casting: bool = False,
) -> tuple[Pool, Sequence[Term]]:
    """Return the dice of an `attribute_side`, and what is added to them."""
    known = [skill for skill in dict.fromkeys(skills) if has_skill(who, skill)]
    bonuses = [Term(who.skills[skill].name, table.rules.skill_bonus) for skill in known]
    terms = [
        attribute_term(table, who, attribute),
        *nonzero_terms(*bonuses, *hindrances(table, who), *modifiers),
    ]
    return _check_dice(who, attribute, is_skilled=bool(known), is_casting=is_casting), terms


def _check_dice(who: Hero, attribute: Attribute, *, is_skilled: bool, is_casting: bool) -> Pool:
    """Only a skilled check explodes. Keeping the best of two dice and keeping the worst cancel out."""
    keeps_best = who.perk(_BEST_OF_TWO[attribute]) != 0
    keeps_worst = is_casting and who.perk("worst_casting") != 0
    if keeps_best == keeps_worst:
        return Pool(1, 6, explodes=is_skilled)
    keep = _KEEP_HIGHEST if keeps_best else _KEEP_LOWEST
    return Pool(2, 6, keep, kept_explodes=is_skilled)


def check_against(side: Side, dl: Sequence[Term], ruling: bool | None = None) -> Check:
    """Make the check of a roll against the difficulty level that the terms of `dl` add up to."""
    return Check(side, total(dl), ruling=ruling, target_terms=tuple(nonzero_terms(*dl)))


def resolve(scene: WrmScene, who: Hero, check: Check, rival: Hero | None = None) -> Result:
    """Roll a check, and add the bonus of any Fate that either roller has since spent on it."""
    result = scene.resolve(check)
    if not scene.ctx.amendments and not check.needs:
        return result
    result = result.but(throw=_with_fate(scene, who, result.throw))
    if rival and isinstance(result.against, Throw):
        result = result.but(against=_with_fate(scene, rival, result.against))
    if result.ruled:
        return result
    return result.but(success=result.margin >= 0)


def _with_fate(scene: WrmScene, who: Hero, throw: Throw) -> Throw:
    if not is_amended(scene, who, "plus"):
        return throw
    bonus = Term("Fate", scene.table.rules.fate_bonus)
    return throw.but(terms=(*throw.terms, bonus), total=throw.total + bonus.value)


def count_explosions(check: Check, result: Result) -> int:
    dice = check.side.dice
    if isinstance(dice, Pool) and (dice.explodes or dice.kept_explodes):
        return max(0, result.throw.natural) // 6
    return 0


def roll_check(scene: WrmScene, who: Hero, task: str, attribute: Attribute, dl: int, skill: str = "") -> bool:
    """Roll and log a check that the rules call for, and say whether it succeeds."""
    side = attribute_side(scene, who, task, attribute, [skill])
    result = resolve(scene, who, check_against(side, [Term("difficulty", dl)]))
    scene.say("check", who, result=result, task=task, outcome=result.verdict)
    return result.success
