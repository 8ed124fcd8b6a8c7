"""Rolls an expression and shows the working."""

from collections.abc import Callable

from msgspec import Struct

from engine.dice.expression import Expression, Negation, Pool, Product, Quotient, Sum


class Rolled(Struct, frozen=True):
    total: int
    working: str

    def __str__(self) -> str:
        return f"{self.working} = {self.total}"


def _factor(part: Expression, face: Callable[[int], int]) -> Rolled:
    rolled = roll(part, face)
    return rolled if isinstance(part, int | Pool) else Rolled(rolled.total, f"({rolled.working})")


def roll(expression: Expression, face: Callable[[int], int]) -> Rolled:
    """Dice fall left to right, each followed by its own explosions."""
    match expression:
        case int():
            return Rolled(expression, str(expression))
        case Pool():
            return _roll_pool(expression, face)
        case Negation(of):
            inner = _factor(of, face)
            return Rolled(-inner.total, f"-{inner.working}")
        case Sum(terms):
            parts = [_factor(term, face) if isinstance(term, Sum) else roll(term, face) for term in terms]
            working = " + ".join(part.working for part in parts).replace("+ -", "- ")
            return Rolled(sum(part.total for part in parts), working)
        case Product(left, right):
            first, second = _factor(left, face), _factor(right, face)
            return Rolled(first.total * second.total, f"{first.working} * {second.working}")
        case Quotient(of, divisor):
            inner = _factor(of, face)
            return Rolled(inner.total // divisor, f"{inner.working} / {divisor}")


def _roll_pool(pool: Pool, face: Callable[[int], int]) -> Rolled:
    if pool.count == 1 and not (pool.explodes or pool.kept_explodes or pool.keep):
        rolled = face(pool.sides)
        return Rolled(rolled, f"d{pool.sides} [{rolled}]")
    dice = []
    for _ in range(pool.count):
        faces = [face(pool.sides)]
        while pool.explodes and faces[-1] == pool.sides:
            faces.append(face(pool.sides))
        dice.append(faces)
    ranked = sorted(range(pool.count), key=lambda place: sum(dice[place]), reverse=pool.keep > 0)
    kept = set(ranked[: abs(pool.keep) or None])
    for place in kept if pool.kept_explodes else ():
        while dice[place][-1] == pool.sides:
            dice[place].append(face(pool.sides))
    shown = ["+".join(map(str, faces)) for faces in dice]
    working = ", ".join(text if place in kept else f"{text} dropped" for place, text in enumerate(shown))
    return Rolled(sum(sum(dice[place]) for place in kept), f"{pool} [{working}]")
