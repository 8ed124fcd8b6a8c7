"""The parts of a dice expression, and what can be told of them without rolling."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.pool import Pool, spell_keep


def needs_brackets(part: "Expression") -> bool:
    """Say whether a factor must be bracketed. A negative number must: 3 + (-12) / 5 is not 3 - 12 / 5."""
    if isinstance(part, int):
        return part < 0
    return not isinstance(part, Pool | Rounded | Group | RolledCount)


def _bracketed(part: "Expression") -> str:
    return f"({part})" if needs_brackets(part) else str(part)


class Negation(Struct, frozen=True):
    of: "Expression"

    def __str__(self) -> str:
        return f"-{_bracketed(self.of)}"


class Sum(Struct, frozen=True):
    terms: "tuple[Expression, ...]"

    def __str__(self) -> str:
        return "+".join(map(str, self.terms)).replace("+-", "-")


class Product(Struct, frozen=True):
    left: "Expression"
    right: "Expression"

    def __str__(self) -> str:
        return f"{_bracketed(self.left)}*{_bracketed(self.right)}"


class Quotient(Struct, frozen=True):
    """A division by a whole number, rounded down."""

    of: "Expression"
    divisor: int

    def __str__(self) -> str:
        return f"{_bracketed(self.of)}/{self.divisor}"


class Rounded(Struct, frozen=True):
    """A division written with floor or ceil."""

    of: "Expression"
    divisor: int
    up: bool

    def __str__(self) -> str:
        return f"{self.name}({_bracketed(self.of)}/{self.divisor})"

    @property
    def name(self) -> str:
        return "ceil" if self.up else "floor"

    def divide(self, total: int) -> int:
        return -(-total // self.divisor) if self.up else total // self.divisor


class Group(Struct, frozen=True):
    """Several rolls, of which `keep` counts the highest, or the lowest if negative."""

    members: "tuple[Expression, ...]"
    keep: int

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{spell_keep(self.keep)}"


class RolledCount(Struct, frozen=True):
    """Dice whose number is rolled first, as in (1d4)d6. `pool` is what they are at their most."""

    count: "Expression"
    pool: Pool
    drops: bool = False
    """It is the number of dice dropped that stays the same, and not the number kept."""

    def __str__(self) -> str:
        keep = self.pool.keep
        keeping = spell_keep(keep) if keep else ""
        if self.drops:
            keeping = f"{'dl' if keep > 0 else 'dh'}{self.dropped}"
        return f"({self.count}){self.pool.spell_from_d(keeping)}"

    @property
    def dropped(self) -> int:
        return self.pool.count - abs(self.pool.keep)

    def with_count(self, count: int) -> Pool | int:
        """Return the dice to roll once their number is known, or 0 if there are none."""
        if count == 0:
            return 0
        pool = self.pool
        kept = count - self.dropped if self.drops else abs(pool.keep)
        if not 0 < kept < count:
            return Pool(count, pool.sides, explodes=pool.can_explode, modifiers=pool.modifiers)
        return replace(pool, count=count, keep=kept if pool.keep > 0 else -kept)


Expression: TypeAlias = int | Pool | Negation | Sum | Product | Quotient | Rounded | Group | RolledCount


def negated(expression: Expression) -> Expression:
    if isinstance(expression, int):
        return -expression
    return expression.of if isinstance(expression, Negation) else Negation(expression)


def pools_in(expression: Expression) -> Iterator[Pool]:
    match expression:
        case Pool():
            yield expression
        case Sum(parts) | Group(parts):
            for part in parts:
                yield from pools_in(part)
        case Product(left, right) | RolledCount(left, right):
            yield from pools_in(left)
            yield from pools_in(right)
        case Negation(of) | Quotient(of) | Rounded(of):
            yield from pools_in(of)


def can_explode(expression: Expression) -> bool:
    return any(pool.can_explode for pool in pools_in(expression))


def has_dice(expression: Expression) -> bool:
    match expression:
        case int():
            return False
        case Pool() | RolledCount():
            return True
        case Sum(parts) | Group(parts):
            return any(map(has_dice, parts))
        case Product():
            return has_dice(expression.left) or has_dice(expression.right)
        case Negation() | Quotient() | Rounded():
            return has_dice(expression.of)


def exploding(expression: Expression, sides: int) -> Expression:
    """Return an expression in which every die with this many sides that is simply added explodes."""
    match expression:
        case Pool():
            return _exploding_pool(expression, sides)
        case RolledCount(count, pool, drops):
            return RolledCount(count, _exploding_pool(pool, sides), drops)
        case Rounded(of, divisor, up):
            return Rounded(exploding(of, sides), divisor, up)
        case Sum(terms):
            return Sum(tuple(exploding(term, sides) for term in terms))
        case Product(left, right):
            return Product(exploding(left, sides), exploding(right, sides))
        case Quotient(of, divisor):
            return Quotient(exploding(of, sides), divisor)
        case _:
            return expression


def _exploding_pool(pool: Pool, sides: int) -> Pool:
    if pool.sides != sides or pool.keep:
        return pool
    if pool.modifiers and (pool.modifiers.success or pool.chance_of_exploding() == 1):
        return pool
    return replace(pool, explodes=True)


def bounds(expression: Expression) -> tuple[int, int]:
    """Return the least and the most that an expression totals if no die explodes."""
    match expression:
        case int():
            return expression, expression
        case Pool():
            return expression.bounds()
        case Negation(of):
            least, most = bounds(of)
            return -most, -least
        case Sum(terms):
            parts = [bounds(term) for term in terms]
            return sum(least for least, _ in parts), sum(most for _, most in parts)
        case Product(left, right):
            corners = [first * second for first in bounds(left) for second in bounds(right)]
            return min(corners), max(corners)
        case Quotient(of, divisor):
            least, most = bounds(of)
            return least // divisor, most // divisor
        case Rounded(of):
            least, most = bounds(of)
            return expression.divide(least), expression.divide(most)
        case Group(members, keep):
            lows, highs = zip(*map(bounds, members), strict=True)
            kept = slice(-keep, None) if keep > 0 else slice(-keep)
            return sum(sorted(lows)[kept]), sum(sorted(highs)[kept])
        case RolledCount(count):
            ends = [end for number in bounds(count) for end in bounds(expression.with_count(number))]
            return min(ends), max(ends)


def size_of(expression: Expression) -> int:
    """Return a ceiling on every number that is met while rolling an expression, explosions aside."""
    match expression:
        case int():
            return abs(expression)
        case Pool():
            return expression.count * max(expression.sides, expression.rules.floor or 0)
        case RolledCount(count, pool):
            return max(size_of(count), size_of(pool))
        case Sum(parts) | Group(parts):
            return sum(map(size_of, parts))
        case Product():
            return max(1, size_of(expression.left)) * max(1, size_of(expression.right))
        case Negation() | Quotient() | Rounded():
            return size_of(expression.of)
