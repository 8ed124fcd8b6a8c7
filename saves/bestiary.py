"""The user's own monsters: one TOML file for each game, shared by its tables."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomli_w

from content.loader import read
from engine.core.events import Event, Shelved
from engine.core.game import Game
from engine.refusal import Malformed, Refusal
from saves.disk import home, replace_file, reporting
from saves.lock import Lock
from saves.patch import Tree


def _path(game: Game[Any]) -> Path:
    return home() / "bestiary" / f"{game.id}.toml"


def _text(path: Path) -> str:
    with reporting("Could not read your bestiary"):
        try:
            return path.read_text("utf-8-sig") if path.exists() else ""
        except UnicodeDecodeError:
            raise Malformed(f"{path} is not UTF-8.") from None


@lru_cache(maxsize=4)
def _monsters(text: str, kind: Any, path: Path) -> dict[str, Any]:
    monsters: dict[str, Any] = read(text, dict[str, kind], str(path))
    return monsters


def load(game: Game[Any]) -> dict[str, Any]:
    return _monsters(_text(_path(game)), game.monster_type, _path(game))


def _put(game: Game[Any], key: str, entry: Tree) -> None:
    path = _path(game)
    with reporting("Could not save your bestiary, so that did not count"):
        path.parent.mkdir(exist_ok=True)
        with Lock(path, "Your bestiary", "another table", patience=5):
            # A file that cannot be read is refused here, and so never overwritten.
            load(game)
            entries = tomllib.loads(_text(path)) | {key: entry}
            replace_file(
                path, tomli_w.dumps({key: one for key, one in sorted(entries.items()) if one}).encode()
            )


@contextmanager
def changing(game: Game[Any], events: Sequence[Event], undoing: bool = False) -> Iterator[None]:
    """Carries out the events' changes, and takes them back if the table's own write then fails."""
    changes = [event for event in events if isinstance(event, Shelved)]
    for change in changes:
        _put(game, change.key, change.before if undoing else change.after)
    try:
        yield
    except Refusal:
        for change in changes:
            with suppress(Refusal):
                _put(game, change.key, change.after if undoing else change.before)
        raise
