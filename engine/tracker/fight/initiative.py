"""Initiative as it is typed: a whole number, one with decimals, or dice."""

import re

from engine.core.commands.kinds import MAX_NUMBER, Kind, RestOfLine, Whole
from engine.core.scope import Scope
from engine.dice.expression import Expression, parse
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.tracker.fight.stored import DECIMALS, Initiative, as_initiative
from engine.words import cited, plain_minus

# A comma before three digits may mark thousands, so it is no decimal mark.
_DECIMAL = lazy_pattern(r"[+-]?([0-9]*\.[0-9]+|[0-9]+,[0-9]{1,2})")


def _decimal(text: str) -> Initiative | None:
    """Read a number with a decimal mark. Return None if the text is anything else."""
    plain = plain_minus(text).strip()
    if not _DECIMAL.fullmatch(plain):
        return None
    number = float(plain.replace(",", "."))
    if abs(number) > MAX_NUMBER:
        raise Malformed(f"{cited(text)} is outside {-MAX_NUMBER:,} to {MAX_NUMBER:,}.")
    if number != as_initiative(number):
        raise Malformed(f"Initiative may have at most {DECIMALS} decimals, and {cited(text)} has more.")
    return as_initiative(number)


class InitiativeNumber(Kind[Initiative]):
    shape = "N"

    def value(self, text: str, scope: Scope) -> Initiative:
        number = _decimal(text)
        if number is not None:
            return number
        if not re.fullmatch(r"[+-]?[0-9]+", plain_minus(text)):
            raise Malformed(f"{cited(text)} is not a number, such as 12 or 12.5.")
        return Whole().value(text, scope)


class InitiativeOrDice(RestOfLine[Expression | float]):
    shape = "EXPR"

    def value(self, text: str, scope: Scope) -> Expression | float:
        number = _decimal(text)
        return parse(text) if number is None else number
