"""Reads a game's TOML files into the structs that its engine declares."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from types import GenericAlias
from typing import Any, get_args, get_origin

import msgspec
import tomli

from engine.core.game import Game
from engine.refusal import Malformed


def read_content_file(*path: str) -> str:
    """Return the text of a file under `content/`."""
    return Path(__file__).parent.joinpath(*path).read_text(encoding="utf-8-sig")


def markdown_file_names(folder: str) -> list[str]:
    """List the Markdown files of a folder under `content/`."""
    return sorted(path.name for path in (Path(__file__).parent / folder).glob("*.md"))


def read_game_file(game_id: str, name: str) -> str:
    """Return the text of a game's `name`.toml. A long one is a folder of files, joined in order of name."""
    folder = Path(__file__).parent / game_id / name
    if not folder.is_dir():
        return read_content_file(game_id, f"{name}.toml")
    parts = sorted(part.name for part in folder.glob("*.toml"))
    return "\n".join(read_content_file(game_id, name, part) for part in parts)


class UnreadEntries(Mapping[str, Any]):
    """The entries of a long file by id, which is not read until one of them is wanted."""

    def __init__(self, game_id: str, name: str, entry_type: type) -> None:
        self._game_id = game_id
        self._name = name
        self._entry_type = entry_type

    @cached_property
    def _entries(self) -> dict[str, Any]:
        text = read_game_file(self._game_id, self._name)
        entries: dict[str, Any] = read(
            text, GenericAlias(dict, (str, self._entry_type)), f"{self._name}.toml"
        )
        return entries

    def __getitem__(self, key: str) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


@cache
def load_content(game: Game) -> Any:
    """Return a game's own content, as its `content_type`. Each field comes from the file of its name.

    A field that is declared as a `Mapping` is read when it is first used, so that a table opens without it.
    """
    files: dict[str, object] = {}
    for field in msgspec.structs.fields(game.content_type):
        if get_origin(field.type) is Mapping:
            _, entry_type = get_args(field.type)
            files[field.name] = UnreadEntries(game.id, field.name, entry_type)
        else:
            files[field.name] = read(read_game_file(game.id, field.name), field.type, f"{field.name}.toml")
    return game.content_type(**files)


def read(text: str, kind: Any, source: str) -> Any:
    """Decode TOML as a `kind`, or refuse with a message that names its `source`."""
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Malformed(f"{source}: {error}") from None
    if get_origin(kind) is not dict:
        return _convert(data, kind, source)
    # Entry by entry, since msgspec does not say which key held the fault.
    _, entry_type = get_args(kind)
    return {key: _convert(entry, entry_type, f"{source}, [{key}]") for key, entry in data.items()}


def _convert(data: object, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Malformed(f"{place}: {error}") from None
