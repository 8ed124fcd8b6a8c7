"""The adventure that a table holds, and where in it the party is."""

from functools import lru_cache

from engine.core.context import Playable
from engine.tracker.adventure.parsed import Adventure, Place
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.state import GmTable


@lru_cache(maxsize=4)
def parsed(manuscript: Manuscript, game: Playable) -> Adventure:
    """Read a manuscript with this game's verbs. Asking again costs nothing."""
    # The Markdown parser is slow to import, and most tables never need it.
    from engine.tracker.adventure.parser import parse

    return parse(manuscript.text, game.verbs.keys(), manuscript.name)


def adventure_of(table: GmTable, game: Playable) -> Adventure | None:
    return parsed(table.adventure, game) if table.adventure else None


def present_place(table: GmTable, game: Playable) -> Place | None:
    """Return the place where the party is, which is the opening until one is entered."""
    adventure = adventure_of(table, game)
    if adventure is None:
        return None
    return adventure.places.get(table.progress.place, adventure.opening)
