"""The user's own monsters: one TOML file for each game, shared by its tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli
import tomli_w

from content.checking import Checker, parse_toml, refuse_if_any
from engine.core.commands.verb import UndoOrRedo
from engine.core.events import Event, Shelved
from engine.core.game import Game
from engine.refusal import Refusal
from saves.store.disk import home, read_text, replace_file, reporting
from saves.store.lock import Lock
from saves.store.patch import Tree


class _Bestiary(NamedTuple):
    monsters: dict[str, Any]
    remarks: dict[str, list[str]]


def _path(game: Game) -> Path:
    return home() / "bestiary" / f"{game.id}.toml"


def _read(path: Path) -> str:
    with reporting("Could not read your bestiary"):
        return read_text(path) if path.exists() else ""


@lru_cache(maxsize=4)
def _decode(text: str, game: Game, path: Path) -> _Bestiary:
    checker = Checker(str(path), lenient=True)
    entries = parse_toml(text, str(path))
    monsters = {key: checker.convert(entry, game.monster_type, key) for key, entry in entries.items()}
    refuse_if_any(checker.faults)
    remarks: dict[str, list[str]] = {}
    for remark in checker.remarks:
        remarks.setdefault(remark.place[0], []).append(str(remark._replace(file="Your bestiary")))
    return _Bestiary(monsters, remarks)


def load(game: Game) -> dict[str, Any]:
    """Return the user's monsters for a game by key, or refuse if their file has a fault."""
    path = _path(game)
    return _decode(_read(path), game, path).monsters


def remarks(game: Game) -> dict[str, list[str]]:
    """Say how the values that could have meant something else are read, by the key of their monster."""
    path = _path(game)
    return _decode(_read(path), game, path).remarks


def _store(game: Game, changes: dict[str, Tree]) -> None:
    """Write some entries into the file. An empty one is removed."""
    path = _path(game)
    with reporting("Could not save your bestiary, so that did not count"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path, "Your bestiary").holding():
            # A file that cannot be read is refused here, and so never overwritten.
            load(game)
            entries = tomli.loads(_read(path)) | changes
            kept = {key: entry for key, entry in sorted(entries.items()) if entry}
            replace_file(path, tomli_w.dumps(kept).encode())


def _is_edited(game: Game, key: str, expected: Tree) -> bool:
    """Say whether the file's entry is other than `expected`, which is empty if there should be none."""
    monster: object = load(game).get(key)
    if not expected:
        return monster is not None
    try:
        as_left, _ = _decode(tomli_w.dumps({key: expected}), game, _path(game))
    except Refusal:
        # The file is sound, so it no longer holds an entry that is not.
        return True
    return bool(monster != as_left[key])


@contextmanager
def changing(game: Game, events: Sequence[Event], step: UndoOrRedo | None = None) -> Iterator[list[str]]:
    """Carry out the events' changes to the bestiary, and take them back if the table's write then fails.

    An undo or a redo leaves alone any entry that has been edited since. Their names are yielded.
    """
    changes = [event for event in events if isinstance(event, Shelved)]
    old = {change.key: change.before for change in changes}
    new = {change.key: change.after for change in changes}
    if step == "undo":
        old, new = new, old
    edited = []
    for change in changes:
        if step and change.key in old and _is_edited(game, change.key, old[change.key]):
            edited.append(change.name)
            del old[change.key], new[change.key]
    if new:
        _store(game, new)
    try:
        yield edited
    except Refusal:
        if old:
            with suppress(Refusal):
                _store(game, old)
        raise
