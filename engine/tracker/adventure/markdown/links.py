"""Names the places, and finds the place that a link leads to."""

import re
from difflib import get_close_matches
from urllib.parse import unquote

from engine.core.text import folded
from engine.patterns import lazy_pattern

_NUMBERED = lazy_pattern(
    r"(?:(?:room|area|scene|location|hex|chamber) )?#?\(?([a-z]{0,2}-?\d+(?:[.-]\d+)*[a-z]?|[a-z](?=[.):]))"
    r"(?:$|[.):]+ ?| )(?:[-–—:] )?",
    re.IGNORECASE,
)
_NOT_IN_ANCHORS = lazy_pattern(r"[^\w\- ]")
_REMARK = lazy_pattern(r"\([^()]*\)|\[[^\[\]]*\]")
_NOT_WORDS = lazy_pattern(r"[\W_]+")
_MOST_GUESSES = 50
"""A guess compares a link with every heading, which is too slow for a text of nothing but dead links."""


def number_and_title(heading: str) -> tuple[str, str]:
    """Split a heading such as "1. Cellar", "A2 - Cellar" or "Room 3: Cellar". It may have no number."""
    found = _NUMBERED.match(heading)
    if not found:
        return "", heading
    return found[1], heading[found.end() :].strip() or heading


def without_remarks(heading: str) -> str:
    """Return a heading as players get it. What stands in brackets, as in "Ford (ambush)", is the GM's."""
    return " ".join(_REMARK.sub(" ", heading).split())


def _anchor(heading: str) -> str:
    """Return the anchor that GitHub and most editors give a heading."""
    return _NOT_IN_ANCHORS.sub("", heading.lower()).replace(" ", "-")


def _bare(heading: str) -> str:
    """Return only the words of a heading, since editors differ in the signs that they keep in a link."""
    return _NOT_WORDS.sub(" ", folded(heading)).strip()


class Headings:
    """Every heading of an adventure, each with the name of the place that a link to it leads to."""

    def __init__(self) -> None:
        self._exact: dict[str, str] = {}
        self._loose: dict[str, str] = {}
        self._short: dict[str, set[str]] = {}
        self._unremarked: dict[str, set[str]] = {}
        self._repeats: dict[str, int] = {}
        self._guesses = 0

    def add(self, heading: str, place: str, anchor: str = "") -> None:
        """List a heading. Of two that are alike, a plain link leads to the one that was added first."""
        usual = _anchor(heading)
        repeats = self._repeats.get(usual, 0)
        self._repeats[usual] = repeats + 1
        for spelling in (heading, anchor, f"{usual}-{repeats}" if repeats else usual):
            self._exact.setdefault(folded(spelling), place)
        self._loose.setdefault(_bare(heading), place)
        for part in number_and_title(heading):
            self._short.setdefault(_bare(part), set()).add(place)
        plain = without_remarks(heading)
        for part in (plain, number_and_title(plain)[1]):
            self._unremarked.setdefault(_bare(part), set()).add(place)

    def place_of(self, target: str) -> str | None:
        """Return the name of the place that a link's target means, or None if it means none or several."""
        for spelling in (target, unquote(target), unquote(target).rpartition("#")[2]):
            if spelling and folded(spelling) in self._exact:
                return self._exact[folded(spelling)]
            words = _bare(spelling)
            if words and words in self._loose:
                return self._loose[words]
            places = self._short.get(words) or self._unremarked.get(words, set())
            if words and len(places) == 1:
                return next(iter(places))
        return None

    def nearest(self, target: str) -> str:
        """Guess the place that a dead link was meant for, or return an empty name."""
        self._guesses += 1
        if self._guesses > _MOST_GUESSES:
            return ""
        near = get_close_matches(_bare(target), self._unremarked, n=1, cutoff=0.7)
        return min(self._unremarked[near[0]]) if near else ""
