"""The dice language: text in, a tree out."""

import re
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from engine.refusal import Malformed
from engine.words import cited, plain_minus

MAX_LENGTH = 200
MAX_NESTING = 10
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_TOTAL = 10**12

EXAMPLES = "Try d20, 2d6+1, 4d6kh3 or d6!."


class Pool(Struct, frozen=True):
    """Like dice rolled together. `keep` counts the highest, or the lowest if negative; 0 keeps all."""

    count: int
    sides: int
    keep: int = 0
    explodes: bool = False
    kept_explodes: bool = False
    """The one die kept explodes, after the choice."""

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}" if self.count > 1 else f"d{self.sides}"
        if self.explodes:
            text += "!"
        if self.keep > 0:
            text += f"kh{self.keep}"
        elif self.keep < 0:
            text += f"kl{-self.keep}"
        if self.kept_explodes:
            text += "!"
        return text


def needs_brackets(part: "Expression") -> bool:
    """Say whether a factor must be bracketed. A negative number must: 3 + (-12) / 5 is not 3 - 12 / 5."""
    if isinstance(part, int):
        return part < 0
    return not isinstance(part, Pool)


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


Expression: TypeAlias = int | Pool | Negation | Sum | Product | Quotient

_POOL = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explode_all>!?)"
    r"(?:k(?P<keep_end>[hl])(?P<keep_count>[0-9]*))?(?P<explode_kept>!?)"
)
_TOKEN = re.compile(r"[0-9a-z%!]+|\S")
_NUMBER = re.compile("[0-9]+")
_SPELLINGS = str.maketrans({"×": "*", "÷": "/"})


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read a dice expression such as 2d6+1, or refuse it."""
    if len(text) > MAX_LENGTH:
        raise Malformed(f"A dice expression may have at most {MAX_LENGTH} characters.")
    if not text.strip():
        raise Malformed(f"There are no dice to roll. {EXAMPLES}")
    parser = _Parser(text)
    expression = parser.sum(depth=0)
    if parser.tokens:
        raise parser.fault(f"{cited(parser.tokens[0])} is out of place")
    if _size(expression) > MAX_TOTAL:
        raise Malformed(f"The total of a dice expression may be at most {MAX_TOTAL:,}.")
    return expression


def negated(expression: Expression) -> Expression:
    if isinstance(expression, int):
        return -expression
    return expression.of if isinstance(expression, Negation) else Negation(expression)


def has_dice(expression: Expression) -> bool:
    match expression:
        case int():
            return False
        case Pool():
            return True
        case Sum():
            return any(map(has_dice, expression.terms))
        case Product():
            return has_dice(expression.left) or has_dice(expression.right)
        case Negation() | Quotient():
            return has_dice(expression.of)


def exploding(expression: Expression, sides: int) -> Expression:
    """Return an expression in which every plain die with this many sides explodes."""
    match expression:
        case Pool() if expression.sides == sides and not expression.keep:
            return Pool(expression.count, sides, explodes=True)
        case Sum(terms):
            return Sum(tuple(exploding(term, sides) for term in terms))
        case Product(left, right):
            return Product(exploding(left, sides), exploding(right, sides))
        case Quotient(of, divisor):
            return Quotient(exploding(of, sides), divisor)
        case _:
            return expression


def bounds(expression: Expression) -> tuple[int, int]:
    """Return the least and the most that an expression totals if no die explodes."""
    match expression:
        case int():
            return expression, expression
        case Pool():
            kept = abs(expression.keep) or expression.count
            return kept, kept * expression.sides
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


def _size(expression: Expression) -> int:
    """Return a ceiling on every number that is met while rolling an expression, explosions aside."""
    match expression:
        case int():
            return abs(expression)
        case Pool():
            return expression.count * expression.sides
        case Sum():
            return sum(map(_size, expression.terms))
        case Product():
            return max(1, _size(expression.left)) * max(1, _size(expression.right))
        case Negation() | Quotient():
            return _size(expression.of)


class _Parser:
    """A recursive descent over the tokens, from `sum` down to `atom`. `depth` counts open brackets."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.tokens: list[str] = _TOKEN.findall(plain_minus(text).lower().translate(_SPELLINGS))
        self.dice_so_far = 0

    def fault(self, cause: str) -> Malformed:
        return Malformed(f"Cannot read {cited(self.text)} as dice: {cause}. {EXAMPLES}")

    def take(self, *signs: str) -> str:
        """Consume and return the next token if it is one of these signs, or else an empty string."""
        if self.tokens and self.tokens[0] in signs:
            return self.tokens.pop(0)
        return ""

    def sum(self, depth: int) -> Expression:
        terms = [self.product(depth)]
        while sign := self.take("+", "-"):
            term = self.product(depth)
            terms.append(negated(term) if sign == "-" else term)
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def product(self, depth: int) -> Expression:
        left = self.signed(depth)
        while sign := self.take("*", "/"):
            right = self.signed(depth)
            if sign == "*":
                left = Product(left, right)
            elif isinstance(right, int) and right > 0:
                left = Quotient(left, right)
            else:
                raise self.fault("divide only by a whole number above 0")
        return left

    def signed(self, depth: int) -> Expression:
        negative = False
        while sign := self.take("+", "-"):
            if sign == "-":
                negative = not negative
        atom = self.atom(depth)
        return negated(atom) if negative else atom

    def atom(self, depth: int) -> Expression:
        if self.take("("):
            if depth == MAX_NESTING:
                raise Malformed(f"Brackets may nest at most {MAX_NESTING} deep.")
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.fault("a bracket is not closed")
            return inner
        if not self.tokens:
            raise self.fault("it ends too soon")
        token = self.tokens.pop(0)
        if _NUMBER.fullmatch(token):
            return int(token)
        if found := _POOL.fullmatch(token):
            return self.pool(found)
        raise self.fault(f"{cited(token)} is neither a number nor dice")

    def pool(self, found: re.Match[str]) -> Pool:
        count = int(found["count"] or 1)
        sides = 100 if found["sides"] == "%" else int(found["sides"])
        explodes = bool(found["explode_all"] or found["explode_kept"])
        self.dice_so_far += count
        if self.dice_so_far > MAX_DICE:
            raise Malformed(f"A dice expression may have at most {MAX_DICE:,} dice.")
        if not 1 <= sides <= MAX_SIDES:
            raise Malformed(f"A die has from 1 to {MAX_SIDES:,} sides.")
        if count == 0:
            raise self.fault("roll at least one die")
        if explodes and sides == 1:
            raise Malformed("A d1 cannot explode: it would never stop.")

        kept = int(found["keep_count"] or 1) if found["keep_end"] else count
        if not 1 <= kept <= count:
            raise self.fault(f"keep from 1 to {count} of the dice")
        if kept == count:
            return Pool(count, sides, explodes=explodes)
        keep = -kept if found["keep_end"] == "l" else kept
        if found["explode_all"] or not found["explode_kept"]:
            return Pool(count, sides, keep, explodes=explodes)
        if kept > 1:
            raise self.fault("a ! after keeping needs one die kept; 4d6!kh3 explodes them all first")
        return Pool(count, sides, keep, kept_explodes=True)
