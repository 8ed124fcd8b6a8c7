"""What the text says of each exit: whether it is secret, and which way it leads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from engine.tracker.adventure.parsed import Adventure, Flaw, Place, Spans
from engine.tracker.maps.plan import Cell
from engine.words import cited

EAST, SOUTH, WEST, NORTH = (1, 0), (0, 1), (-1, 0), (0, -1)

_SECRET = re.compile(r"\b(?:secret|hidden|concealed|disguised)\b", re.IGNORECASE)
_HIDES = re.compile(r"\b(?:hides?|conceals?)\b", re.IGNORECASE)
_COMPASS = re.compile(r"\b(north|south|east|west)(?:ern|wards?)?\b", re.IGNORECASE)
_BEARINGS = {"north": NORTH, "south": SOUTH, "east": EAST, "west": WEST}
_SENTENCE_END = re.compile(r"[.!?;]\s")


class Way(Struct, frozen=True):
    """An exit `to` the place of that name. Its `bearing` is a step on the map, if the text gives one."""

    to: str
    secret: bool = False
    bearing: Cell | None = None


def ways_from(place: Place) -> list[Way]:
    """List a place's exits. One is secret if a paragraph or a table's row that links to it speaks of that."""
    secret = set()
    bearings: dict[str, Cell | None] = {}
    for link in _links(place):
        if link.secret_word:
            secret.add(link.to)
        bearings[link.to] = bearings.get(link.to) or _bearing(link.lead)
    return [Way(way.place, way.place in secret, bearings.get(way.place)) for way in place.exits]


def secret_doors(adventure: Adventure) -> list[Flaw]:
    """Tell an author which exits their words have made secret, on a map that the app lays out."""
    found = []
    for place in adventure.places.values():
        exits = {way.place for way in place.exits}
        for link in _links(place):
            if link.secret_word and link.to in exits:
                exits.remove(link.to)
                why = f"The way to {link.to} is a secret door, because of the word {cited(link.secret_word)}."
                found.append(Flaw(link.line, f"{why} If it is not, give the link a paragraph of its own."))
    return found


class _Link(NamedTuple):
    """A link, with the words that `lead` up to it, and any word that makes it secret."""

    to: str
    line: int
    lead: str
    secret_word: str


def _links(place: Place) -> Iterator[_Link]:
    runs = [(block.line, block.spans) for block in place.blocks]
    runs += [(block.line, sum(row, ())) for block in place.blocks for row in block.rows]
    for line, spans in runs:
        in_paragraph = any(span.place for span in spans) and _SECRET.search(_unlinked(spans))
        for index, span in enumerate(spans):
            if span.place:
                lead = _lead(spans, index)
                word = in_paragraph or _HIDES.search(lead)
                yield _Link(span.place, line, lead, word[0] if word else "")


def _unlinked(spans: Spans) -> str:
    """Join the words of a paragraph, less the links that only repeat their place's name."""
    return " ".join(span.text for span in spans if not span.place or span.text not in span.place)


def _lead(spans: Spans, index: int) -> str:
    """Return the words that lead up to a link, from the start of its sentence or from the link before."""
    start = next((at + 1 for at in reversed(range(index)) if spans[at].place), 0)
    return _SENTENCE_END.split(_unlinked(spans[start : index + 1]))[-1]


def _bearing(lead: str) -> Cell | None:
    points = _COMPASS.findall(lead)
    return _BEARINGS[points[-1].lower()] if points else None
