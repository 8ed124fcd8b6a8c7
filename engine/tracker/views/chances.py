"""Chances as cards and sheets show them. A chance with no exact odds is a question mark."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from engine.core.check import Check
from engine.dice.spread import NoOdds, TooLarge
from engine.words import percent

MOST_POINTS = 300
"""Damage is followed point by point only this far, so that a card's odds never take long."""
MOST_PAIRS = 5_000
"""The most pairs of amounts that are added up for one further blow."""


def format_chance(check: Check, aligned: bool = False) -> str:
    chance = check.known_chance
    return "?" if chance is None else percent(chance, aligned)


Reach: TypeAlias = Callable[[int], Fraction]
"""Gives the chance that a blow deals so many points or more, for any number from 1 up."""


def if_known(chance: Callable[[], Fraction]) -> Fraction | None:
    """Work out a chance, or return None if it has no exact odds."""
    try:
        return chance()
    except NoOdds:
        return None


def amounts(reach: Reach, enough: int) -> dict[int, Fraction]:
    """Give the chance of each amount of damage. Anything over `enough` counts as just that."""
    chances = {}
    this_or_more = Fraction(1)
    for points in range(enough):
        if points > MOST_POINTS:
            raise TooLarge
        more = reach(points + 1)
        if more != this_or_more:
            chances[points] = this_or_more - more
        if more == 0:
            return chances
        this_or_more = more
    return chances | {enough: this_or_more}


def at_least_once(chance: Fraction, tries: int) -> Fraction:
    return 1 - (1 - chance) ** tries
