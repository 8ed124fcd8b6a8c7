"""One value for a roll, so that rolling it, its odds and its explanation cannot disagree."""

from collections.abc import Iterable
from fractions import Fraction
from operator import attrgetter

from msgspec import Struct

from engine.core.table import State
from engine.dice.expression import Expression, Sum, negated
from engine.dice.odds import spread_of
from engine.dice.source import Dice
from engine.dice.spread import NoOdds
from engine.patterns import lazy_pattern

_NO_NUMBER_MAY_FOLLOW = lazy_pattern(r"\d\W*$|^(to|for|in|by|as) ")
"""Finds a name that ends in a number, or is a clause such as "to its minimum"."""


class Term(State, frozen=True):
    """A named number that is added to a roll, such as a skill's bonus."""

    name: str
    value: int

    def __str__(self) -> str:
        sign = "-" if self.value < 0 else "+"
        return f"{sign} {self.beside(abs(self.value))}"

    def beside(self, number: int) -> str:
        """Set a number beside the name, as in "Rogue 3", or "2 (charm +2)" where that would be garbled."""
        if _NO_NUMBER_MAY_FOLLOW.search(self.name):
            return f"{number} ({self.name})"
        return f"{self.name} {number}"


_VALUE = attrgetter("value")


def total(terms: Iterable[Term]) -> int:
    return sum(map(_VALUE, terms))


def nonzero_terms(*terms: Term) -> list[Term]:
    """Keep only the terms that are not 0."""
    return list(filter(_VALUE, terms))


class Throw(State, frozen=True):
    """A roll as it fell. `working` shows the dice, as in "d6 [4]", and `total` includes the terms."""

    working: str
    faces: tuple[int, ...]
    terms: tuple[Term, ...]
    total: int

    def __str__(self) -> str:
        if not self.terms and self.working == str(self.total):
            return self.working
        return " ".join([self.working, *map(str, self.terms), f"= {self.total}"])

    @property
    def natural(self) -> int:
        """What the dice alone came to."""
        return self.total - sum(map(_VALUE, self.terms))

    def within(self, rows: int) -> int:
        """Return the nearest row of a table numbered from 1, since a called total may lie outside it."""
        return max(1, min(self.total, rows))


def flat_throw(points: int, *terms: Term, working: str = "") -> Throw:
    """Make a throw of a fixed number, for which no dice are rolled."""
    return Throw(working or str(points), (), terms, points + total(terms))


class Side(Struct, frozen=True):
    """A roll that someone is about to make.

    `again` holds the faces of an attempt that was taken back. `real` says whether they use real dice,
    where the table knows.
    """

    who: str
    purpose: str
    dice: Expression
    terms: tuple[Term, ...]
    again: tuple[int, ...] = ()
    real: bool | None = None
    why: str = ""
    """Why these are the dice, as in "advantage from prone"."""

    @property
    def bonus(self) -> int:
        return total(self.terms)

    def __str__(self) -> str:
        return " ".join([str(self.dice), *map(str, self.terms)])

    def throw(self, dice: Dice) -> Throw:
        bonus = total(self.terms) if self.terms else 0
        natural, working, faces = dice.fall(self.dice, self.who, self.purpose, self.real, bonus, self.again)
        return Throw(working, faces, self.terms, natural + bonus)


class Result(State, frozen=True):
    """A check as it fell. If it was `ruled`, its success is the GM's word and not the dice's."""

    throw: Throw
    against: Throw | int
    success: bool
    ruled: bool = False
    target_terms: tuple[Term, ...] = ()

    @property
    def margin(self) -> int:
        target = self.against if isinstance(self.against, int) else self.against.total
        return self.throw.total - target

    @property
    def verdict(self) -> str:
        return "Success" if self.success else "Failure"

    def __str__(self) -> str:
        text = f"{self.throw} against {self.against}"
        if self.ruled:
            text += ", ruled a success" if self.success else ", ruled a failure"
        return text


class Check(Struct, frozen=True):
    """A roll against a number, or against another roll.

    It succeeds on a margin of `needs` or more, unless the GM has given a `ruling`.
    """

    side: Side
    against: Side | int
    needs: int = 0
    ruling: bool | None = None
    target_terms: tuple[Term, ...] = ()
    """What a fixed number to beat is made of."""

    def __str__(self) -> str:
        text = f"{self.side} against {self.against}"
        return f"{text} ({self.side.why})" if self.side.why else text

    def chance_of(self, margin: int) -> Fraction:
        """Return the chance of this margin or more. This raises `NoOdds` if it cannot be worked out."""
        if isinstance(self.against, int):
            return spread_of(self.side.dice).at_least(self.against + margin - self.side.bonus)
        difference = spread_of(Sum((self.side.dice, negated(self.against.dice))))
        return difference.at_least(self.against.bonus + margin - self.side.bonus)

    @property
    def chance(self) -> Fraction:
        if self.ruling is None:
            return self.chance_of(self.needs)
        return Fraction(1) if self.ruling else Fraction(0)

    @property
    def known_chance(self) -> Fraction | None:
        """The chance, or None if it has no exact odds, for callers that must not refuse a command."""
        try:
            return self.chance
        except NoOdds:
            return None

    def resolve(self, dice: Dice) -> Result:
        throw = self.side.throw(dice)
        against = self.against if isinstance(self.against, int) else self.against.throw(dice)
        if self.ruling is not None:
            return Result(throw, against, self.ruling, ruled=True, target_terms=self.target_terms)
        target = against if isinstance(against, int) else against.total
        return Result(throw, against, throw.total - target >= self.needs, target_terms=self.target_terms)
