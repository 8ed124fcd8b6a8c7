"""Reads a game's ready-made characters. They are no part of its content, which tables and homebrew copy."""

from functools import cache
from types import GenericAlias
from typing import TypeVar

from msgspec import Struct

from content.loader import read, read_content_file

ArchetypeT = TypeVar("ArchetypeT", bound=Struct)


def read_archetypes(game_id: str, shape: type[ArchetypeT]) -> list[ArchetypeT]:
    text = read_content_file(game_id, "archetypes.toml")
    by_id: dict[str, ArchetypeT] = read(text, GenericAlias(dict, (str, shape)), "archetypes.toml")
    return list(by_id.values())


@cache
def kept_archetypes(game_id: str, shape: type[Struct]) -> tuple[Struct, ...]:
    """Read them only once, for a seat's view, which lists them each time that it is built."""
    return tuple(read_archetypes(game_id, shape))
