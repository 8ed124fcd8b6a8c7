"""Reads the values of other programs' files, in which anything may be missing or of another type."""

import html
import re
from typing import Any

from engine.core.commands.kinds import MAX_NUMBER
from engine.core.text import MAX_LINE, name_from
from engine.generic import block
from engine.refusal import Malformed
from engine.tracker.adventure.markdown.source import printable
from engine.words import plain_minus

ABILITIES = {short: long for long, short in block.ABILITIES.items()}
"""Each ability's full name by its short one, in the order in which stat blocks print them."""
_SHORT_NAMES = block.ABILITIES | {"fort": "fortitude", "ref": "reflex"}
_LONGEST_NAME = 120
_DEEPEST = 6

_DIE = r"[0-9]{0,3}d[0-9]{1,3}"
DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,4}})){{0,6}}"
"""The pattern of a sum of dice, such as 2d6 + d4 + 1."""
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]]{0,300})\]\]")
_LINK = re.compile(r"\[([^\[\]]{0,300})\]\([^()]{0,300}\)")
_LINE_BREAK = re.compile(r"<br ?/?>|</p>", re.IGNORECASE)
_MARKUP = re.compile(r"`pf2:\w`|</?[a-zA-Z][^<>]{0,200}>|[*`]+|(?<!\w)_{1,3}|_{1,3}(?!\w)")
_WHOLE = re.compile(
    r"([+-]? ?[0-9]{1,3}(?:,[0-9]{3})+|[+-]? ?[0-9]{1,9})(?:\.0+)?(?![0-9]|[.,/][0-9]|d[0-9])"
)
_BONUS = re.compile(r"\b([^\W\d][\w' ]{0,40}?):? ?([+-] ?[0-9]{1,4})\b")


def one_line(text: str) -> str:
    """Return text as a card can hold it: printable, on one line, and cut if it is very long."""
    text = " ".join(printable(text).split())
    return text if len(text) <= MAX_LINE else f"{text[: MAX_LINE - 1]}…"


def lines_of(value: object) -> list[str]:
    """Word any value as plain lines, without Markdown's marks or the addresses of links."""
    text = _LINE_BREAK.sub("\n", _flattened(value)[: 4 * MAX_LINE])
    text = _LINK.sub(r"\1", _WIKILINK.sub(r"\1", text))
    text = html.unescape(_MARKUP.sub("", text))
    return [line for line in map(one_line, text.split("\n")) if line]


def words(value: object) -> str:
    return one_line(" ".join(lines_of(value)))


def _flattened(value: object, depth: int = 0) -> str:
    if value is None or value is False or depth > _DEEPEST:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, (_flattened(item, depth + 1) for item in value)))
    if not isinstance(value, dict):
        return str(value)
    if "name" in value and "desc" not in value:
        return _flattened(value["name"], depth + 1)
    parts = []
    for key, item in value.items():
        if text := _flattened(item, depth + 1):
            label = "" if key in ("name", "desc") else str(key).replace("_", " ")
            parts.append(label if item is True else f"{label} {text}".strip())
    return ", ".join(parts)


def name_of(value: object) -> str:
    """Return a value as a name, or nothing if it cannot be one."""
    try:
        return name_from(words(value)[:_LONGEST_NAME])
    except Malformed:
        return ""


def whole(value: object) -> int | None:
    """Read the whole number that a value starts with, as in 15 (natural armor), +3 or 1,200."""
    found = _WHOLE.match(plain_minus(words(value)))
    if not found:
        return None
    number = int(re.sub("[ ,]", "", found[1]))
    return number if abs(number) <= MAX_NUMBER else None


def fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def key_of(name: object) -> str:
    """Spell the name of an ability, a save or a skill one way, such as dex for Dexterity."""
    key = name_of(name).lower()
    return _SHORT_NAMES.get(key, key)


def bonuses(value: object) -> dict[str, int]:
    """Read named bonuses from a mapping, a list of mappings, or a text such as Dex +5, Con +3."""
    pairs: list[tuple[object, object]] = []
    for item in items(value):
        if not isinstance(item, dict):
            pairs += _BONUS.findall(plain_minus(words(item)))
        elif "name" not in item:
            pairs += item.items()
        else:
            pairs += _BONUS.findall(plain_minus(words(item.get("desc")))) or [
                (item["name"], item.get("desc"))
            ]
    numbers = {key_of(name): whole(bonus) for name, bonus in pairs}
    return {key: number for key, number in numbers.items() if key and number is not None}
