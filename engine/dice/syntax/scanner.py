"""Walks along the text of a dice expression."""

import re

from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.words import cited, plain_minus

EXAMPLES = "Try d20, 2d6+1, 4d6kh3 or d6!."

_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_SPACES = lazy_pattern(r"\s*")
_WORD = lazy_pattern(r"[0-9a-z%!<>=]+|\S")


class Scanner:
    """`text` is in lower case, with plain signs, and `place` is how far it has been read."""

    def __init__(self, dice: str, as_typed: str) -> None:
        self.text = plain_minus(dice).lower().translate(_SPELLINGS)
        self.place = 0
        self._as_typed = as_typed.strip()

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past a pattern if it comes next, with no space before it."""
        found = self.sees(pattern)
        if found:
            self.place = found.end()
        return found

    def skip_spaces(self) -> None:
        self.take(_SPACES)

    def take_sign(self, signs: str) -> str:
        """Move past the next character but for spaces, and return it, if it is one of these."""
        self.skip_spaces()
        sign = self.text[self.place : self.place + 1]
        if not sign or sign not in signs:
            return ""
        self.place += 1
        return sign

    def word_at(self, place: int) -> str:
        """Return the next word or sign from a place on, or nothing at the end."""
        found = _WORD.search(self.text, place)
        return found[0] if found else ""

    def fault(self, cause: str) -> Malformed:
        return Malformed(f"Cannot read {cited(self._as_typed)} as dice: {cause}. {EXAMPLES}")

    def two_meanings(self, first: str, second: str) -> Malformed:
        return Malformed(f"{cited(self._as_typed)} has two likely meanings. Write {first}, or {second}.")
