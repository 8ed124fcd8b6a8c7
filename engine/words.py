"""Small pieces of English and number formatting that every message shares."""

from collections.abc import Iterable
from fractions import Fraction


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def in_letters(number: int) -> str:
    small = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return small[number] if 0 <= number < len(small) else str(number)


def cited(text: str) -> str:
    """What the user typed, fit to stand in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def decimal(value: Fraction, places: int = 2) -> str:
    return f"{float(value):.{places}f}".rstrip("0").rstrip(".")


def percent(chance: Fraction, aligned: bool = False) -> str:
    """Rounded, but never to a certainty that is not one. `aligned` keeps trailing zeros, for columns."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    if Fraction(9_999, 10_000) < chance < 1:
        return ">99.99%"
    return f"{float(chance):.2%}" if aligned else f"{decimal(chance * 100)}%"
