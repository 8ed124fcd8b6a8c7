"""Damage and hit points as books print them, such as 1-6, 45/45 and 22 (5d8)."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.dice.expression import MAX_LENGTH, Expression, Pool, bounds, has_dice, parse
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.words import cited, plain_minus

MAX_HIT_POINTS = 1_000_000

_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_DICE_IN_A_RANGE = 100

_RANGE = lazy_pattern(r"([0-9]+) *(?:-|to) *([0-9]+)(?![0-9d])(.*)", re.IGNORECASE)
_MODIFIER = lazy_pattern(r"[+-] *[0-9]+")
_NUMBER_THEN_DICE = lazy_pattern(r"(?P<number>[0-9]+) *\((?P<dice>[^()]+)\)")
_DICE_THEN_NUMBER = lazy_pattern(r"(?P<dice>[^()]*[0-9%!Ff]) *\((?P<number>[0-9]+)\)")
_PRESENT_AND_MOST = lazy_pattern(r"([0-9]+) */ *([0-9]+)")


class Reading(NamedTuple):
    """What was written, in the dice language. `remark` says how it was read, if that is not obvious."""

    dice: str
    remark: str = ""


def read_amount(text: str) -> Reading:
    """Read damage or healing that is rolled at once, so that the log shows any arithmetic in it."""
    text = _tidy(text)
    if both := _number_with_dice(text):
        return _reading(text, _range_as_dice(both["dice"].strip()))
    return _reading(text, _range_as_dice(text))


def read_damage(text: str) -> Reading:
    """Read damage or healing that is kept, to be rolled later."""
    reading = read_amount(text)
    _, most = bounds(parse(reading.dice))
    if most < 0 and "/" in reading.dice:
        raise _not_one_amount(text)
    return _with_arithmetic_said(reading)


def read_hit_points(text: str) -> Reading:
    """Read hit points. Where a book gives both a number and its dice, the number counts."""
    text = _tidy(text)
    pair = _PRESENT_AND_MOST.fullmatch(text)
    if stated := read_stated_hit_points(text):
        reading = stated
    elif pair and int(pair[1]) < int(pair[2]):
        raise Malformed(
            f"{cited(text)} looks like {pair[1]} of {pair[2]} hit points. "
            f"Give {pair[2]}, and then set their hp to {pair[1]}."
        )
    else:
        reading = _reading(text, _range_as_dice(text))
    least, most = bounds(parse(reading.dice))
    if most < 1:
        raise Malformed("It must be at least 1.")
    if least > MAX_HIT_POINTS:
        raise Malformed(f"It may be at most {MAX_HIT_POINTS:,}.")
    return _with_arithmetic_said(reading)


def read_stated_hit_points(text: str) -> Reading | None:
    """Read the one number that 45/45 or 22 (5d8) states. None if the text has neither form."""
    text = _tidy(text)
    if both := _number_with_dice(text):
        return _reading(text, both["number"])
    pair = _PRESENT_AND_MOST.fullmatch(text)
    if pair and int(pair[1]) == int(pair[2]):
        return _reading(text, pair[2])
    return None


@lru_cache(maxsize=512)
def parse_points(text: str) -> Expression:
    """Parse damage or healing that a table holds. An older table may hold a range as it was typed."""
    try:
        return parse(read_amount(text).dice)
    except Malformed:
        return parse(text)


def dice_for_range(least: int, most: int) -> str:
    """Return the dice that a book means by a range: d6 for 1-6, 2d4 for 2-8 and d6+1 for 2-7."""
    if 0 < least <= _MOST_DICE_IN_A_RANGE and most % least == 0 and most // least in _USUAL_SIDES:
        return str(Pool(least, most // least))
    span = most - least
    pool = Pool(1, span + 1)
    for count in range(1, min(least, _MOST_DICE_IN_A_RANGE) + 1):
        sides = span // count + 1
        if span % count == 0 and sides in (3, *_USUAL_SIDES):
            pool = Pool(count, sides)
            break
    bonus = least - pool.count
    return f"{pool}{bonus:+}" if bonus else str(pool)


def _tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Malformed(f"A dice expression may have at most {MAX_LENGTH} characters.")
    return plain_minus(" ".join(text.split()))


def _number_with_dice(text: str) -> re.Match[str] | None:
    """Match a number with the dice that it stands for, either of them in brackets."""
    both = _NUMBER_THEN_DICE.fullmatch(text) or _DICE_THEN_NUMBER.fullmatch(text)
    if both and has_dice(parse(_range_as_dice(both["dice"].strip()))):
        return both
    return None


def _range_as_dice(text: str) -> str:
    """Put dice in place of a range. One that does not rise, such as 12-3, is a subtraction."""
    found = _RANGE.fullmatch(text)
    if not found or int(found[1]) >= int(found[2]):
        return text
    rest = found[3].strip()
    if rest and not _MODIFIER.fullmatch(rest):
        raise _not_one_amount(text)
    return dice_for_range(int(found[1]), int(found[2])) + rest.replace(" ", "")


def _not_one_amount(text: str) -> Malformed:
    return Malformed(f"Cannot read {cited(text)} as one amount. Give a number, dice or a range such as 2-8.")


def _reading(text: str, dice: str) -> Reading:
    parse(dice)
    if dice == text:
        return Reading(dice)
    return Reading(dice, f"{cited(text)} is read as {dice}.")


def _with_arithmetic_said(reading: Reading) -> Reading:
    """Say what a sum with no dice comes to, since 3+1 or 6/3 may have meant something else in a book."""
    expression = parse(reading.dice)
    if isinstance(expression, int) or has_dice(expression):
        return reading
    total, _ = bounds(expression)
    return Reading(reading.dice, f"{cited(reading.dice)} is read as arithmetic, which makes {total}.")
