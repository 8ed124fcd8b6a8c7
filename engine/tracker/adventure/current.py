"""The adventure that a table holds, and where in it the party is."""

from functools import lru_cache
from threading import Lock

from engine.core.context import Playable
from engine.tracker.adventure.parsed import Adventure, Place
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.state import GmTable

_READING = Lock()
"""The app reads a long text in a thread. Whoever wants it meanwhile waits, and does not read it again."""


def with_verbs(manuscript: Manuscript, verbs: frozenset[str]) -> Adventure:
    """Read a manuscript whose hooks start with these verbs. Asking again costs nothing."""
    with _READING:
        return _read(manuscript, verbs)


@lru_cache(maxsize=4)
def _read(manuscript: Manuscript, verbs: frozenset[str]) -> Adventure:
    # The Markdown parser is slow to import, and most tables never need it.
    from engine.tracker.adventure.markdown.parser import parse

    return parse(manuscript.text, verbs, manuscript.name)


def is_slow_to_read(table: GmTable) -> bool:
    """Say whether the table has an adventure, and this program has yet to read any."""
    return table.adventure is not None and not _read.cache_info().currsize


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
