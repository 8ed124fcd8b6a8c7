"""One value for a roll, so that rolling it, its odds and its explanation cannot disagree."""

from collections.abc import Iterable
from fractions import Fraction
from operator import attrgetter

from msgspec import Struct

from engine.core.table import State
from engine.dice.expression import Expression, Sum, negated
from engine.dice.odds import spread_of
from engine.dice.source import Dice, Die
from engine.dice.spread import NoOdds


class Term(State, frozen=True):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{'-' if self.value < 0 else '+'} {self.name} {abs(self.value)}"


_VALUE = attrgetter("value")


def total(terms: Iterable[Term]) -> int:
    return sum(map(_VALUE, terms))


def counting(*terms: Term) -> list[Term]:
    """Those that make a difference."""
    return [term for term in terms if term.value]


class Throw(State, frozen=True):
    """One side of a check, as it fell."""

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
        return self.total - total(self.terms)

    def within(self, rows: int) -> int:
        """As a row of a table, which a called total may miss."""
        return max(1, min(self.total, rows))


def flat(points: int, *terms: Term, working: str = "") -> Throw:
    """One with no dice."""
    return Throw(working or str(points), (), terms, points + total(terms))


class Side(Struct, frozen=True):
    """`again` holds the faces of an attempt that was taken back."""

    who: str
    purpose: str
    dice: Expression
    terms: tuple[Term, ...]
    again: tuple[int, ...] = ()
    real: bool | None = None

    @property
    def bonus(self) -> int:
        return total(self.terms)

    def __str__(self) -> str:
        return " ".join([str(self.dice), *map(str, self.terms)])

    def throw(self, dice: Dice) -> Throw:
        start, bonus = len(dice.faces), self.bonus
        rolled = dice.throw(self.dice, Die(0, self.who, self.purpose, real=self.real), bonus, self.again)
        faces = tuple(face.value for face in dice.faces[start:] if face.sides)
        return Throw(rolled.working, faces, self.terms, rolled.total + bonus)


class Result(State, frozen=True):
    throw: Throw
    against: Throw | int
    success: bool
    ruled: bool = False
    target_terms: tuple[Term, ...] = ()

    @property
    def margin(self) -> int:
        return self.throw.total - (self.against if isinstance(self.against, int) else self.against.total)

    def __str__(self) -> str:
        ruling = f", ruled a {'success' if self.success else 'failure'}" if self.ruled else ""
        return f"{self.throw} against {self.against}{ruling}"


class Check(Struct, frozen=True):
    """Succeeds on a margin of `needs` or more, unless the GM has given a `ruling`."""

    side: Side
    against: Side | int
    needs: int = 0
    ruling: bool | None = None
    target_terms: tuple[Term, ...] = ()
    """What a fixed number to beat is made of."""

    def __str__(self) -> str:
        return f"{self.side} against {self.against}"

    def chance_of(self, margin: int) -> Fraction:
        """The chance of this margin or more."""
        if isinstance(self.against, int):
            return spread_of(self.side.dice).at_least(self.against + margin - self.side.bonus)
        difference = spread_of(Sum((self.side.dice, negated(self.against.dice))))
        return difference.at_least(self.against.bonus + margin - self.side.bonus)

    @property
    def chance(self) -> Fraction:
        return self.chance_of(self.needs) if self.ruling is None else Fraction(self.ruling)

    @property
    def known_chance(self) -> Fraction | None:
        """For what only shows or weighs it, and so must not be refused."""
        try:
            return self.chance
        except NoOdds:
            return None

    def resolve(self, dice: Dice) -> Result:
        throw = self.side.throw(dice)
        against = self.against if isinstance(self.against, int) else self.against.throw(dice)
        result = Result(throw, against, bool(self.ruling), self.ruling is not None, self.target_terms)
        return result if result.ruled else result.but(success=result.margin >= self.needs)
