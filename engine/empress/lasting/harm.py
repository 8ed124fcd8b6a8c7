"""What lasting effects make of damage that has been rolled."""

from collections.abc import Collection

from engine.core.check import Term, Throw, nonzero_terms, total
from engine.dice.expression import Expression, Pool, Sum, bounds
from engine.empress.lasting import reading
from engine.empress.state import Adventurer
from engine.tracker.time.stored import Effect


def with_terms(roll: Throw, terms: list[Term]) -> Throw:
    """Return a roll with more terms added to it."""
    if not terms:
        return roll
    return roll.but(terms=(*roll.terms, *terms), total=roll.total + total(terms))


def as_dealt(who: Adventurer, roll: Throw, situations: Collection[str]) -> Throw:
    """Return the damage of someone's hit, grown or shrunk by their own effects."""
    percents = reading.percent_terms(who, "damage", situations)
    return with_terms(roll, reading.scaling_terms(roll.total, percents))


def ignored_under(who: Adventurer, situations: Collection[str]) -> Effect | None:
    """Return an effect under which damage in these situations does nothing to them."""
    for effect, does in who.lasting:
        if does.absent:
            return effect
        for ignored in does.ignores:
            if ignored.applies(reading.standing_situations(who).union(situations)):
                return effect
    return None


def _count_dice(dice: Expression) -> int:
    """Count the dice that are simply added up."""
    if isinstance(dice, Pool):
        return abs(dice.keep) or dice.count
    if isinstance(dice, Sum):
        return sum(_count_dice(term) for term in dice.terms)
    return 0


def _even_faces(roll: Throw, dice: Expression) -> list[int]:
    """Share a total evenly among its dice, for a critical hit or a called total, which have no faces."""
    count = _count_dice(dice)
    if not count:
        return []
    least, _ = bounds(dice)
    above_ones = max(0, roll.natural - least)
    each, left_over = divmod(above_ones, count)
    return [each + 2] * left_over + [each + 1] * (count - left_over)


def by_the_die(who: Adventurer, roll: Throw, situations: Collection[str], dice: Expression = 0) -> Throw:
    """Return damage with each of its `dice` changed by their effects. No die falls below 1."""
    if not who.has_modifiers:
        return roll
    faces = list(roll.faces) or _even_faces(roll, dice)
    terms = []
    for per_die in reading.flat_terms(who, ["damage taken per die"], situations):
        changed = [max(1, face + per_die.value) for face in faces]
        terms.append(Term(per_die.name, sum(changed) - sum(faces)))
        faces = changed
    return with_terms(roll, nonzero_terms(*terms))


def as_taken(who: Adventurer, roll: Throw, situations: Collection[str]) -> Throw:
    """Return what is left of damage after their effects: percentages first, then points, down to 0."""
    if not who.lasting or roll.total <= 0:
        return roll
    if ward := ignored_under(who, situations):
        return with_terms(roll, [Term(ward.name, -roll.total)])
    if not who.has_modifiers:
        return roll
    percents = reading.percent_terms(who, "damage taken", situations)
    roll = with_terms(roll, reading.scaling_terms(roll.total, percents))
    for term in reading.flat_terms(who, ["damage taken"], situations):
        roll = with_terms(roll, nonzero_terms(Term(term.name, max(term.value, -roll.total))))
    return roll
