"""Finds the types in damage that is written as one line, such as d8+4 slashing + 2d6[fire]."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.dice.expression import MAX_LENGTH
from engine.dice.printed import read_amount
from engine.patterns import lazy_pattern
from engine.refusal import Malformed

USUAL_TYPES = (
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
)
"""Only these count as types within a line. Any other word is a slip, and any other label a remark."""

_A_TYPE = rf"({'|'.join(USUAL_TYPES)})(?: damage)?"
_MARK = lazy_pattern(rf"(?i)\[ *{_A_TYPE} *\]|(?<=[0-9)%!]) +{_A_TYPE}\b(?![^\[]*\])")
_JOINT = lazy_pattern(r"(?i) *(?:\+|,|plus\b) *")
_BONUS = lazy_pattern(r" *[+-] *[0-9]+(?= *(?:[+,]|$))")


class TypedDice(NamedTuple):
    dice: str
    type: str


@lru_cache(maxsize=512)
def split_by_type(text: str) -> tuple[TypedDice, ...]:
    """Split damage after each type that it names. What names none, or cannot be split, stays whole."""
    if len(text) > MAX_LENGTH:
        return (TypedDice(text, ""),)
    body = text.partition("#")[0]
    types = [(mark[1] or mark[2]).lower() for mark in _MARK.finditer(body)]
    if types:
        with suppress(Malformed):
            return _parts(body, types)
    # A label may stand inside a sum that does not come apart, as in (8d6[fire])/2.
    return (TypedDice(text, types[0] if len(set(types)) == 1 else ""),)


def _parts(body: str, types: list[str]) -> tuple[TypedDice, ...]:
    first, *others = _MARK.split(body)[::3]
    parts = [TypedDice(first.strip(), types[0])]
    for piece, damage_type in zip(others, [*types[1:], ""], strict=True):
        # In d8[slashing]+4, the 4 belongs to the slashing, unless it has a type of its own.
        bonus = _BONUS.match(piece)
        if bonus and (piece[bonus.end() :].strip() or not damage_type):
            parts[-1] = TypedDice(parts[-1].dice + bonus[0].replace(" ", ""), parts[-1].type)
            piece = piece[bonus.end() :]
        if joint := _JOINT.match(piece):
            parts.append(TypedDice(piece[joint.end() :].strip(), damage_type))
        elif piece.strip() or damage_type:
            raise Malformed("The parts are not added together.")
    for part in parts:
        read_amount(part.dice)
    return tuple(parts)
