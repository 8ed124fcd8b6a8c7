"""Rolls an expression and shows the working."""

from collections.abc import Callable, Container
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from engine.dice.limits import MAX_ROLLED, TOO_MANY_ROLLED
from engine.dice.pool import Pool
from engine.dice.tree import (
    Expression,
    Group,
    Negation,
    Product,
    Quotient,
    RolledCount,
    Rounded,
    Sum,
    needs_brackets,
)
from engine.refusal import Malformed

Roller: TypeAlias = Callable[[int], int]
"""Given a number of sides, it returns the face that such a die shows."""
FateRoller: TypeAlias = Callable[[], int]
"""It returns the face that a Fate die shows: -1, 0 or 1."""
Fall: TypeAlias = tuple[int, str, tuple[int, ...]]
"""A roll's total, its working, and the faces of its dice."""


class Rolled(Struct, frozen=True):
    """A total, and how it came about, as in 2d6 [3, 4] + 1."""

    total: int
    working: str

    def __str__(self) -> str:
        return f"{self.working} = {self.total}"


def _roll_bracketed(part: Expression, roller: Roller, fate: FateRoller | None) -> Rolled:
    rolled = roll(part, roller, fate)
    return Rolled(rolled.total, f"({rolled.working})") if needs_brackets(part) else rolled


def roll(expression: Expression, roller: Roller, fate: FateRoller | None = None) -> Rolled:
    """Roll an expression. Dice fall left to right, each followed by its own rerolls and explosions.

    Without `fate`, a Fate die is the roller's d3 less 2.
    """
    match expression:
        case int():
            return Rolled(expression, str(expression))
        case Pool():
            if expression.modifiers:
                return _roll_modified(expression, roller, fate)
            return _roll_pool(expression, roller)
        case Negation(of):
            inner = _roll_bracketed(of, roller, fate)
            return Rolled(-inner.total, f"-{inner.working}")
        case Sum(terms):
            parts = [
                _roll_bracketed(term, roller, fate) if isinstance(term, Sum) else roll(term, roller, fate)
                for term in terms
            ]
            working = " + ".join(part.working for part in parts).replace("+ -", "- ")
            return Rolled(sum(part.total for part in parts), working)
        case Product(left, right):
            first = _roll_bracketed(left, roller, fate)
            second = _roll_bracketed(right, roller, fate)
            return Rolled(first.total * second.total, f"{first.working} * {second.working}")
        case Quotient(of, divisor):
            inner = _roll_bracketed(of, roller, fate)
            return Rolled(inner.total // divisor, f"{inner.working} / {divisor}")
        case Rounded(of, divisor):
            inner = _roll_bracketed(of, roller, fate)
            return Rolled(expression.divide(inner.total), f"{expression.name}({inner.working} / {divisor})")
        case Group():
            return _roll_group(expression, roller, fate)
        case RolledCount(count):
            number = roll(count, roller, fate)
            dice = roll(expression.with_count(number.total), roller, fate)
            return Rolled(dice.total, f"({number.working} dice: {dice.working})")


def _roll_group(group: Group, roller: Roller, fate: FateRoller | None) -> Rolled:
    rolls = [roll(member, roller, fate) for member in group.members]
    kept = _places_kept([rolled.total for rolled in rolls], group.keep)
    shown = [
        rolled.working if place in kept else f"{rolled.working} dropped" for place, rolled in enumerate(rolls)
    ]
    total = sum(rolled.total for place, rolled in enumerate(rolls) if place in kept)
    return Rolled(total, f"{{{', '.join(shown)}}}")


def roll_lone_die(pool: Pool, roller: Roller) -> Fall:
    """Do as `roll` does for one plain die, which may explode. It is by far the commonest roll."""
    face = roller(pool.sides)
    if not pool.explodes or face != pool.sides:
        return _fall_of(pool, face)
    faces = [face]
    _explode(faces, pool.sides, roller)
    return _fall_of(pool, *faces)


@lru_cache(maxsize=1_024)
def _fall_of(pool: Pool, *faces: int) -> Fall:
    return sum(faces), f"{pool} [{'+'.join(map(str, faces))}]", faces


def _roll_pool(pool: Pool, roller: Roller) -> Rolled:
    # Each die is the list of its faces, which has several if it exploded.
    dice = []
    for _ in range(pool.count):
        faces = [roller(pool.sides)]
        if pool.explodes:
            _explode(faces, pool.sides, roller)
        dice.append(faces)

    kept = _places_kept(list(map(sum, dice)), pool.keep) if pool.keep else range(pool.count)
    total = 0
    shown = []
    for place, faces in enumerate(dice):
        if place in kept and pool.kept_explodes:
            _explode(faces, pool.sides, roller)
        text = "+".join(map(str, faces))
        if place in kept:
            total += sum(faces)
            shown.append(text)
        else:
            shown.append(f"{text} dropped")
    working = ", ".join(shown)
    return Rolled(total, f"{pool} [{working}]")


def _explode(faces: list[int], sides: int, roller: Roller) -> None:
    """Add to a die's faces for as long as the last is its highest."""
    while faces[-1] == sides:
        faces.append(roller(sides))


def _places_kept(ranks: list[int], keep: int) -> Container[int]:
    places = range(len(ranks))
    if keep == 0:
        return places
    best_first = sorted(places, key=ranks.__getitem__, reverse=keep > 0)
    return set(best_first[: abs(keep)])


class _ModifiedDie:
    """One die of a pool with modifiers, which is rolled as it is made."""

    def __init__(self, pool: Pool, throw: Callable[[], int]) -> None:
        self._pool = pool
        self._throw = throw
        self._throws = 0
        self.worths: list[int] = []
        self._shown: list[str] = []
        self.last_face = self._roll_face()
        if pool.explodes:
            self.explode()

    def __str__(self) -> str:
        return "+".join(self._shown)

    def explode(self) -> None:
        while self._pool.explodes_on(self.last_face):
            self.last_face = self._roll_face()

    def score(self) -> int:
        rules = self._pool.rules
        if rules.counts_each_face:
            return sum(map(rules.score, self.worths))
        return rules.score(sum(self.worths))

    def _next_face(self) -> int:
        self._throws += 1
        if self._throws > MAX_ROLLED:
            raise Malformed(TOO_MANY_ROLLED)
        return self._throw()

    def _roll_face(self) -> int:
        rules = self._pool.rules
        faces = [self._next_face()]
        while rules.is_rerolled(faces[-1]):
            faces.append(self._next_face())
            if rules.rerolls_once:
                break
        face = faces[-1]
        worth = rules.worth(face)
        text = " rerolled to ".join(map(str, faces))
        self.worths.append(worth)
        self._shown.append(text if worth == face else f"{text} as {worth}")
        return face


def _roll_modified(pool: Pool, roller: Roller, fate: FateRoller | None) -> Rolled:
    def throw() -> int:
        if not pool.rules.fate:
            return roller(pool.sides)
        return fate() if fate else roller(3) - 2

    dice = [_ModifiedDie(pool, throw) for _ in range(pool.count)]
    # Where the one kept may explode, a cap must not hide which of them showed the higher face.
    kept = _places_kept([die.last_face if pool.kept_explodes else sum(die.worths) for die in dice], pool.keep)
    total = 0
    shown = []
    for place, die in enumerate(dice):
        if place not in kept:
            shown.append(f"{die} dropped")
            continue
        if pool.kept_explodes:
            die.explode()
        total += die.score()
        shown.append(str(die))
    return Rolled(total, f"{pool} [{', '.join(shown)}]")
