"""Rolls an expression and shows the working."""

from collections.abc import Callable, Container
from typing import TypeAlias

from msgspec import Struct

from engine.dice.expression import Expression, Negation, Pool, Product, Quotient, Sum, needs_brackets

Roller: TypeAlias = Callable[[int], int]
"""Given a number of sides, it returns the face that such a die shows."""


class Rolled(Struct, frozen=True):
    """A total, and how it came about, as in 2d6 [3, 4] + 1."""

    total: int
    working: str

    def __str__(self) -> str:
        return f"{self.working} = {self.total}"


def _roll_bracketed(part: Expression, roller: Roller) -> Rolled:
    rolled = roll(part, roller)
    return Rolled(rolled.total, f"({rolled.working})") if needs_brackets(part) else rolled


def roll(expression: Expression, roller: Roller) -> Rolled:
    """Roll an expression. Dice fall left to right, each followed by its own explosions."""
    match expression:
        case int():
            return Rolled(expression, str(expression))
        case Pool():
            return _roll_pool(expression, roller)
        case Negation(of):
            inner = _roll_bracketed(of, roller)
            return Rolled(-inner.total, f"-{inner.working}")
        case Sum(terms):
            parts = [
                _roll_bracketed(term, roller) if isinstance(term, Sum) else roll(term, roller)
                for term in terms
            ]
            working = " + ".join(part.working for part in parts).replace("+ -", "- ")
            return Rolled(sum(part.total for part in parts), working)
        case Product(left, right):
            first = _roll_bracketed(left, roller)
            second = _roll_bracketed(right, roller)
            return Rolled(first.total * second.total, f"{first.working} * {second.working}")
        case Quotient(of, divisor):
            inner = _roll_bracketed(of, roller)
            return Rolled(inner.total // divisor, f"{inner.working} / {divisor}")


def _roll_pool(pool: Pool, roller: Roller) -> Rolled:
    # A single die is by far the commonest roll, and forecasts make millions.
    if pool.count == 1 and not (pool.kept_explodes or pool.keep):
        face = roller(pool.sides)
        if not pool.explodes:
            return Rolled(face, f"d{pool.sides} [{face}]")
        faces = [face]
        _explode(faces, pool.sides, roller)
        return Rolled(sum(faces), f"{pool} [{'+'.join(map(str, faces))}]")

    # Each die is the list of its faces, which has several if it exploded.
    dice = []
    for _ in range(pool.count):
        faces = [roller(pool.sides)]
        if pool.explodes:
            _explode(faces, pool.sides, roller)
        dice.append(faces)

    kept = _places_kept(dice, pool.keep)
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


def _places_kept(dice: list[list[int]], keep: int) -> Container[int]:
    places = range(len(dice))
    if keep == 0:
        return places
    best_first = sorted(places, key=lambda place: sum(dice[place]), reverse=keep > 0)
    return set(best_first[: abs(keep)])
