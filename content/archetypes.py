"""Reads a game's ready-made characters. They are no part of its content, which tables and homebrew copy."""

from types import GenericAlias
from typing import TypeVar

from content.loader import read, read_content_file
from engine.tracker.roster.archetype import Archetype

ArchetypeT = TypeVar("ArchetypeT", bound=Archetype)


def read_archetypes(game_id: str, shape: type[ArchetypeT]) -> list[ArchetypeT]:
    text = read_content_file(game_id, "archetypes.toml")
    by_id: dict[str, ArchetypeT] = read(text, GenericAlias(dict, (str, shape)), "archetypes.toml")
    return list(by_id.values())
