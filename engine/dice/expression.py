"""The dice language, as the rest of the program uses it: text in, a tree out."""

from functools import lru_cache

from engine.dice.limits import MAX_DICE, MAX_LENGTH, MAX_TOTAL
from engine.dice.pool import Pool
from engine.dice.syntax.parser import Parser
from engine.dice.syntax.pasted import take_apart
from engine.dice.syntax.scanner import EXAMPLES, Scanner
from engine.dice.tree import (
    Expression,
    Negation,
    Product,
    Quotient,
    Sum,
    bounds,
    can_explode,
    exploding,
    has_dice,
    negated,
    size_of,
)
from engine.refusal import Malformed

__all__ = [
    "MAX_DICE",
    "MAX_LENGTH",
    "Expression",
    "Negation",
    "Pool",
    "Product",
    "Quotient",
    "Sum",
    "bounds",
    "can_explode",
    "exploding",
    "has_dice",
    "negated",
    "parse",
]


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read a dice expression such as 2d6+1, or refuse it. Its labels and its comment are left out."""
    if len(text) > MAX_LENGTH:
        raise Malformed(f"A dice expression may have at most {MAX_LENGTH} characters.")
    dice = take_apart(text).dice
    if not dice.strip():
        raise Malformed(f"There are no dice to roll. {EXAMPLES}")
    expression = Parser(Scanner(dice, as_typed=text)).whole()
    if size_of(expression) > MAX_TOTAL:
        raise Malformed(f"The total of a dice expression may be at most {MAX_TOTAL:,}.")
    return expression
