"""Small pieces of English and number formatting that every message shares."""

from collections.abc import Iterable
from fractions import Fraction

_LONGEST_CITATION = 60
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—―‒‐‑⁃˗﹘﹣－", "-"))


def plain_minus(text: str) -> str:
    """Put a keyboard's minus in place of a typographer's, and of the dashes that stand in for one."""
    return text.translate(_MINUS_SIGNS)


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join words as in "a, b and c". Those after the first `most` are only counted."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) <= 1:
        return "".join(items)
    return ", ".join(items[:-1]) + f" {last} {items[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Put a number before its noun, as in "1 foe" or "2 foes". Give a `plural` that is irregular."""
    if abs(number) == 1:
        return f"{number} {noun}"
    return f"{number} {plural}" if plural else f"{number} {noun}s"


def in_letters(number: int) -> str:
    """Spell out a number up to ten, with "no" for 0."""
    small = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return small[number] if 0 <= number < len(small) else str(number)


def on_one_line(title: str, text: str) -> str:
    """Run a note's title, if it has one, and its lines together."""
    body = " ".join(line for line in text.split("\n") if line)
    if not title:
        return body
    return f"{title} {body}" if title.endswith((".", "!", "?", ":")) else f"{title}: {body}"


def cited(text: str) -> str:
    """Quote what the user typed, made short and printable enough to stand in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_CITATION])
    if len(text) > _LONGEST_CITATION:
        shown += "…"
    return f'"{shown}"'


def decimal(value: Fraction, places: int = 2) -> str:
    """Write a fraction to at most this many places, without trailing zeros."""
    return f"{float(value):.{places}f}".rstrip("0").rstrip(".")


def percent(chance: Fraction, aligned: bool = False) -> str:
    """Round a chance, but never to a false certainty. `aligned` keeps trailing zeros, for columns."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    if Fraction(9_999, 10_000) < chance < 1:
        return ">99.99%"
    return f"{float(chance):.2%}" if aligned else f"{decimal(chance * 100)}%"


def whole_percent(chance: Fraction | float | None) -> str:
    """Word a chance in whole points, but never as a certainty that is not one. None is unknown."""
    if chance is None:
        return "?"
    points = round(chance * 100)
    if points == 0 and chance > 0:
        return "<1%"
    if points == 100 and chance < 1:
        return ">99%"
    return f"{points}%"
