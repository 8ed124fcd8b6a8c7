"""The user's own monsters: one TOML file for each game, shared by its tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from content.checking import Checker, refuse, tree_of
from engine.core.events import Event, Shelved
from engine.core.game import Game
from engine.refusal import Refusal
from saves.store.disk import home, read_text, replace_file, reporting
from saves.store.lock import Lock
from saves.store.patch import Tree


def _path(game: Game) -> Path:
    return home() / "bestiary" / f"{game.id}.toml"


def _text(path: Path) -> str:
    with reporting("Could not read your bestiary"):
        return read_text(path) if path.exists() else ""


@lru_cache(maxsize=4)
def _monsters(text: str, kind: Any, path: Path) -> dict[str, Any]:
    checker = Checker(str(path))
    monsters = {key: checker.convert(entry, kind, key) for key, entry in tree_of(text, str(path)).items()}
    refuse(checker.faults)
    return monsters


def load(game: Game) -> dict[str, Any]:
    return _monsters(_text(_path(game)), game.monster_type, _path(game))


def _put(game: Game, changes: dict[str, Tree]) -> None:
    path = _path(game)
    with reporting("Could not save your bestiary, so that did not count"):
        path.parent.mkdir(exist_ok=True)
        with Lock(path, "Your bestiary", "another table", patience=5):
            # A file that cannot be read is refused here, and so never overwritten.
            load(game)
            entries = tomli.loads(_text(path)) | changes
            replace_file(
                path, tomli_w.dumps({key: one for key, one in sorted(entries.items()) if one}).encode()
            )


@contextmanager
def changing(game: Game, events: Sequence[Event], undoing: bool = False) -> Iterator[None]:
    """Carries out the events' changes, and takes them back if the table's own write then fails."""
    changes = [event for event in events if isinstance(event, Shelved)]
    before, after = {one.key: one.before for one in changes}, {one.key: one.after for one in changes}
    if changes:
        _put(game, before if undoing else after)
    try:
        yield
    except Refusal:
        with suppress(Refusal):
            if changes:
                _put(game, after if undoing else before)
        raise
