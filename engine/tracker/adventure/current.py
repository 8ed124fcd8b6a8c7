"""The adventure that a table holds, and where in it the party is."""

from functools import lru_cache

from engine.core.context import Playable
from engine.tracker.adventure.parsed import Adventure, Place
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.state import GmTable

_LONG_TEXT = 30_000


@lru_cache(maxsize=4)
def with_verbs(manuscript: Manuscript, verbs: frozenset[str]) -> Adventure:
    """Read a manuscript whose hooks start with these verbs. Asking again costs nothing."""
    # The Markdown parser is slow to import, and most tables never need it.
    from engine.tracker.adventure.parser import parse

    return parse(manuscript.text, verbs, manuscript.name)


def is_slow_to_read(table: GmTable) -> bool:
    """Say whether the table's adventure is a long one, and this program has yet to read any."""
    is_long = table.adventure is not None and len(table.adventure.text) > _LONG_TEXT
    return is_long and not with_verbs.cache_info().currsize


def parsed(manuscript: Manuscript, game: Playable) -> Adventure:
    return with_verbs(manuscript, frozenset(game.verbs))


def adventure_of(table: GmTable, game: Playable) -> Adventure | None:
    return parsed(table.adventure, game) if table.adventure else None


def present_place(table: GmTable, game: Playable) -> Place | None:
    """Return the place where the party is, which is the opening until one is entered."""
    adventure = adventure_of(table, game)
    if adventure is None:
        return None
    return adventure.places.get(table.progress.place, adventure.opening)


def passage_showing(table: GmTable, game: Playable) -> str | None:
    """Return the text last read aloud at the present place, since the party came there."""
    number = table.progress.showing
    place = present_place(table, game) if number else None
    return place.passages[number - 1].text if place and number <= len(place.passages) else None
