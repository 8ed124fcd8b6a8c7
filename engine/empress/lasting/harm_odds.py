"""The exact odds of damage that lasting effects change after it is rolled."""

from bisect import bisect_left
from collections.abc import Collection
from fractions import Fraction

from engine.core.check import flat_throw
from engine.dice.spread import TooLarge
from engine.empress.lasting import harm, reading
from engine.empress.state import Adventurer
from engine.tracker.views.chances import Reach

_ROLLS = range(1, 2**20)


def warded_reach(
    reach: Reach, target: Adventurer, situations: Collection[str], attacker: Adventurer | None = None
) -> Reach:
    """Turn the chances of rolling so much damage into those of the target's taking so much.

    It is worked out by the very functions that change the real roll. An `attacker` deals at least 1.
    """
    if not target.lasting and not (attacker and attacker.lasting):
        return reach
    if reading.flat_terms(target, ["damage taken per die"], situations):
        # That goes by each face, which the odds of a total do not tell.
        raise TooLarge

    def taken(rolled: int) -> int:
        if attacker:
            rolled = max(1, harm.as_dealt(attacker, flat_throw(rolled), situations).total)
        return harm.as_taken(target, flat_throw(rolled), situations).total

    def warded(points: int) -> Fraction:
        place = bisect_left(_ROLLS, points, key=taken)
        return reach(_ROLLS[place]) if place < len(_ROLLS) else Fraction(0)

    return warded
