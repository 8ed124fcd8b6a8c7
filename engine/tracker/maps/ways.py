"""What the text says of each exit: whether it is secret, and which way it leads."""

import re

from msgspec import Struct

from engine.tracker.adventure.parsed import Place, Spans
from engine.tracker.maps.plan import Cell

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
    runs = [block.spans for block in place.blocks]
    runs += [sum(row, ()) for block in place.blocks for row in block.rows]
    secret = set()
    bearings: dict[str, Cell | None] = {}
    for spans in runs:
        speaks_of_secret = any(span.place for span in spans) and _SECRET.search(_unlinked(spans))
        for index, span in enumerate(spans):
            if span.place:
                lead = _lead(spans, index)
                if speaks_of_secret or _HIDES.search(lead):
                    secret.add(span.place)
                bearings[span.place] = bearings.get(span.place) or _bearing(lead)
    return [Way(way.place, way.place in secret, bearings.get(way.place)) for way in place.exits]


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
