"""Finds a place by its heading, and words anywhere in an adventure."""

import unicodedata
from functools import lru_cache

from msgspec import Struct

from engine.core.lookup import unknown
from engine.core.text import folded
from engine.refusal import Ambiguous
from engine.tracker.adventure.parsed import Adventure, Place
from engine.words import cited, listed

_BEFORE = 30
_EXCERPT = 110


class Match(Struct, frozen=True):
    """Where some words were found: in the `block` of that index, or with None in the place's heading."""

    place: Place
    block: int | None
    line: int
    excerpt: str


def find_place(adventure: Adventure, words: str) -> Place:
    """Find a place by its heading, its number or its title, or else by the start or a part of those."""
    wanted = folded(words.removeprefix("[[").removesuffix("]]"))
    number = _plain_number(wanted)
    places = list(adventure.places.values())
    found = [place for place in places if folded(place.name) == wanted]
    found = found or [place for place in places if place.number and _plain_number(place.number) == number]
    found = found or [place for place in places if folded(place.title) == wanted]
    # "enter 1" must never mean room 10.
    if not found and wanted and not number.isdigit():
        spellings = [(place, _unaccented(place.name), _unaccented(place.title)) for place in places]
        wanted = _unaccented(wanted)
        found = [place for place, *names in spellings if any(name.startswith(wanted) for name in names)]
        found = found or [place for place, name, _ in spellings if f" {wanted}" in name]
    if not found:
        raise unknown(words, adventure.places, "place")
    if len(found) > 1:
        raise Ambiguous(f"{cited(words)} could be {listed((place.name for place in found), 'or')}.")
    return found[0]


def _plain_number(text: str) -> str:
    return text.lower().strip("#.)").lstrip("0") or text


def search(adventure: Adventure, words: str, most: int = 200) -> list[Match]:
    """List the headings and then the blocks that hold all the words, whatever their case and accents."""
    wanted = _unaccented(words).split()
    if not wanted:
        return []
    matches = [
        Match(place, None, place.line, place.name)
        for place in adventure.places.values()
        if all(word in _unaccented(place.name) for word in wanted)
    ]
    for place in adventure.sections():
        for index, block in enumerate(place.blocks):
            text = block.text
            if len(matches) < most and all(word in _unaccented(text) for word in wanted):
                matches.append(Match(place, index, block.line, _excerpt(text, wanted[0])))
    return matches[:most]


@lru_cache(maxsize=16_384)
def _unaccented(text: str) -> str:
    if text.isascii():
        return " ".join(text.lower().split())
    apart = unicodedata.normalize("NFKD", folded(text))
    return "".join(char for char in apart if not unicodedata.combining(char))


def _excerpt(text: str, word: str) -> str:
    start = max(0, _unaccented(text).find(word) - _BEFORE)
    text = " ".join(text.split())
    if len(text) <= _EXCERPT:
        return text
    start = text.rfind(" ", max(0, start - _BEFORE), start) + 1 or start
    end = start + _EXCERPT
    return ("…" if start else "") + text[start:end].strip() + ("…" if end < len(text) else "")
