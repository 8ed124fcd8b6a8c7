"""Reads numbers and dice as people write them in a cell. Each function gives None if it finds none."""

import re
import unicodedata
from collections.abc import Callable

from engine.dice.printed import Reading, read_damage, read_hit_points
from engine.refusal import Malformed
from engine.words import plain_minus
from saves.exchange.creatures.values import DICE, whole

ARMOR_TOP = 19
"""A descending armor class or a THAC0 is taken from this: AC 9 is 10, and THAC0 19 is +0."""
_HIT_DIE = 8

_BLANK = re.compile(r"[-?.–—]*|#?n/?a|none|nil|null|nan", re.IGNORECASE)
_PAIR = re.compile(r"(-?[0-9]{1,2}) ?[(\[/] ?(-?[0-9]{1,2})\b")
_DICE = re.compile(rf"(?<![\w.]){DICE}(?!\w)", re.IGNORECASE)
_RANGE = re.compile(r"\b[0-9]{1,3} ?- ?[0-9]{1,3}\b")
_THEN_WORDS = re.compile(r"(.*?[0-9)]),? ?(?:\(|\[|\*|(?<= )[^\W\d]{2}|hp$).*", re.IGNORECASE)
_BONUS = re.compile(r"(?:^|(?<=[^\W\d][ (])|(?<=[(,:] )|(?<=[(\[]))([+-][0-9]{1,3})(?![0-9d])")
_HIT_DICE = re.compile(r"([0-9]{1,3})(?:\.0+)?(?: ?([+-]) ?([0-9]{1,3}))?(?![0-9]|[.,/d][0-9])")
_PARTS_OF_A_DIE = {
    4: ("1/2", "½", "0.5", ".5", "0,5", "half"),
    2: ("1/4", "¼", "0.25", ".25", "0,25"),
    1: ("1/8", "⅛", "0.125", "0"),
}
_TIMES = re.compile(r"(?:^|[,+&/] ?|and )([0-9]{1,2})(?= ?[x×] ?| [^\W\d])")


def is_blank(cell: str) -> bool:
    """Say whether a cell is a way of writing nothing, such as N/A or a dash."""
    return bool(_BLANK.fullmatch(cell))


def _dice(read: Callable[[str], Reading], text: str) -> str | None:
    try:
        return read(text).dice
    except Malformed:
        return None


def _before_words(cell: str) -> str:
    """Cut 2d6 bite to 2d6, and 15 (11) to 15."""
    found = _THEN_WORDS.fullmatch(cell[:200])
    return found[1] if found else cell


def _tidied(cell: str) -> str:
    """Take out what a spreadsheet adds to a whole number, as in 1,200 and 12.0."""
    cell = plain_minus(unicodedata.normalize("NFKC", cell))
    return re.sub(r"(?<=[0-9])([, ](?=[0-9]{3}\b)|\.0{1,2}$)", "", cell)


def number(cell: str) -> int | None:
    """Read the number that a cell starts with, unless it starts a range, a sum or a fraction."""
    cell = _tidied(cell)
    return None if re.match(r"[+-]?[0-9]+ ?(-|\+|to) ?[0-9]", cell) else whole(cell)


def initiative(cell: str) -> int | str | None:
    """Read a number that may have decimals, as in 12.5 or 12,5."""
    decimal = re.match(r"[+-]?[0-9]+[.,][0-9]{1,2}\b", _tidied(cell))
    return decimal[0] if decimal else number(cell)


def hit_points(cell: str) -> str | None:
    cell = _tidied(cell)
    return _dice(read_hit_points, cell) or _dice(read_hit_points, _before_words(cell))


def hit_dice(cell: str) -> str | None:
    """Read hit dice as hit points: 3+1 is 3d8+1, 1/2 is d4, and dice are themselves."""
    cell = plain_minus(cell).lower()
    if dice := _DICE.match(cell):
        return _dice(read_hit_points, dice[0])
    if stated := re.fullmatch(r"([0-9]{1,6}) ?hp", cell):
        return _dice(read_hit_points, stated[1])
    first = re.split(r"[ *(]", cell)[0]
    for sides, spellings in _PARTS_OF_A_DIE.items():
        if first in spellings:
            return f"d{sides}" if sides > 1 else "1"
    found = _HIT_DICE.match(cell)
    if not found:
        return None
    count, sign, bonus = found.groups("")
    # 1-1 is a die less a point, but 5-8 is a range, of which the least is taken.
    is_range = sign == "-" and int(bonus) > int(count)
    return _dice(read_hit_points, f"{count}d{_HIT_DIE}" + ("" if is_range else sign + bonus))


def damage(cell: str) -> str | None:
    """Read the damage that a cell starts with."""
    cell = _tidied(cell)
    if not re.search(r"/ ?[0-9]*d[0-9]|-[0-9]+ ?/", cell) and (dice := _dice(read_damage, cell)):
        return dice
    start = _before_words(cell)
    return _dice(read_damage, start) if start != cell and "/" not in start else None


def dice_within(cell: str) -> str | None:
    """Find the first dice or range in a cell such as 2 claws (1d4), bite (1d8)."""
    cell = plain_minus(cell)
    found = _DICE.search(cell) or _RANGE.search(cell)
    return _dice(read_damage, found[0].replace(" ", "")) if found else None


def bonus_within(cell: str) -> int | None:
    """Find the attack bonus in a cell such as Bite +4 (1d6+2)."""
    found = _BONUS.search(plain_minus(cell))
    return int(found[1]) if found else None


def attack_count(cell: str) -> int | None:
    """Count the attacks in a cell such as 2 claws, 1 bite. Those after an "or" are another choice."""
    first_choice = re.sub(r"\([^()]*\)", "", cell).partition(" or ")[0]
    counts = _TIMES.findall(first_choice)
    return sum(map(int, counts)) if counts else number(cell)


def both_armor_classes(cell: str) -> int | None:
    """Read the ascending one of a pair such as 7 [12], which gives the same armor both ways."""
    pair = _PAIR.match(plain_minus(cell))
    if pair and int(pair[1]) + int(pair[2]) in (ARMOR_TOP, ARMOR_TOP + 1):
        return max(int(pair[1]), int(pair[2]))
    return None


def armor_class(cell: str) -> int | None:
    return both_armor_classes(cell) or number(cell.partition("/")[0])


def descending_armor_class(cell: str) -> int | None:
    stated = number(cell.partition("/")[0])
    return both_armor_classes(cell) or (None if stated is None else whole(ARMOR_TOP - stated))


def thac0(cell: str) -> int | None:
    """Read a THAC0 as an attack bonus."""
    stated = number(cell)
    return None if stated is None else whole(ARMOR_TOP - stated)
