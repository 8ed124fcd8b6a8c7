"""The monsters whose stat blocks are written in an adventure. They are read from the table's copy of it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from content.checking import abridged
from engine.core.game import Game
from engine.core.table import Table
from engine.core.text import hyphenated
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.state import GmTable, Monster
from engine.words import listed

if TYPE_CHECKING:
    from saves.exchange.creatures.reading import Found


@lru_cache(maxsize=4)
def read(game: Game, manuscript: Manuscript) -> "Found":
    # Most tables never need the readers.
    from saves.exchange.creatures.reading import in_markdown

    return in_markdown(manuscript, game)


def has_blocks(game: Game, manuscript: Manuscript) -> bool:
    if not game.monster_type or "statblock" not in manuscript.text.lower():
        return False
    found = read(game, manuscript)
    return bool(found.monsters or found.flaws or found.report.readings())


def load(game: Game, table: Table) -> Mapping[str, Monster]:
    """Return the monsters of a table's adventure by id. Of two with one name, the later counts."""
    return _by_id(game, table.adventure) if isinstance(table, GmTable) and table.adventure else {}


@lru_cache(maxsize=4)
def _by_id(game: Game, manuscript: Manuscript) -> Mapping[str, Monster]:
    monsters = read(game, manuscript).monsters if has_blocks(game, manuscript) else []
    return {hyphenated(monster.name): monster for monster in monsters}


def remarks(game: Game, manuscript: Manuscript) -> list[str]:
    """Tell the GM which monsters an adventure brings, and which of its stat blocks cannot be used."""
    if not has_blocks(game, manuscript):
        return []
    found = read(game, manuscript)
    lines = abridged([f"Line {flaw.line}: {flaw.message}" for flaw in found.flaws])
    if found.monsters:
        lines.append(f"It has stat blocks for {listed(monster.name for monster in found.monsters)}.")
    return [*lines, *found.report.defaults()]
