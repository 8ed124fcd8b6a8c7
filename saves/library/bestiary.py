"""The user's own monsters: one TOML file for each game, shared by its tables."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import DecodeError, json

from engine.core.commands.verb import UndoOrRedo
from engine.core.events import Event, Shelved
from engine.core.game import Game
from engine.refusal import Malformed, Refusal
from saves.store.disk import home, reporting
from saves.store.lock import Lock
from saves.store.patch import Tree

if TYPE_CHECKING:
    from saves.library.bestiary_file import BestiaryFile

_MOST_UNPACKED = 100
_MOST_UNPACKED_BYTES = 200_000_000


def _file(game: Game) -> "BestiaryFile":
    return _file_at(game, home() / "bestiary" / f"{game.id}.toml")


@lru_cache(maxsize=4)
def _file_at(game: Game, path: Path) -> "BestiaryFile":
    # The first frame does without the bestiary.
    from saves.library.bestiary_file import BestiaryFile

    return BestiaryFile(game, path)


def load(game: Game) -> dict[str, Any]:
    """Return the user's monsters for a game by key, or refuse if their file has a fault."""
    return _file(game).read().monsters


def remarks(game: Game) -> dict[str, list[str]]:
    """Say how the values that could have meant something else are read, by the key of their monster."""
    return _file(game).read().remarks()


def _store(game: Game, changes: dict[str, Tree]) -> None:
    """Write some entries into the file. An empty one is removed."""
    file = _file(game)
    with reporting("Could not save your bestiary, so that did not count"):
        file.path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(file.path, "Your bestiary").holding():
            file.write(changes)


def _is_edited(file: "BestiaryFile", monster: object, key: str, expected: Tree) -> bool:
    """Say whether the file's `monster` is other than `expected`, which is empty if there should be none."""
    if not expected:
        return monster is not None
    try:
        return monster != file.checked({key: expected}).monsters[key]
    except Refusal:
        # The file is sound, so it no longer holds an entry that is not.
        return True


def packed(events: Sequence[Event]) -> tuple[Event, ...]:
    """Return events as a table stores them, with the changes of a long import as one."""
    changes = [event for event in events if isinstance(event, Shelved)]
    if len(changes) <= _MOST_UNPACKED:
        return tuple(events)
    text = b64encode(zlib.compress(json.encode(changes))).decode()
    others = [event for event in events if not isinstance(event, Shelved)]
    return (*others, Shelved(f"{len(changes):,} monsters", "", packed=text))


def _unpacked(event: Shelved) -> list[Shelved]:
    if not event.packed:
        return [event]
    try:
        data = zlib.decompressobj().decompress(b64decode(event.packed), _MOST_UNPACKED_BYTES)
        return json.decode(data, type=list[Shelved])
    except (ValueError, zlib.error, DecodeError):
        raise Malformed(f"The record of that import of {event.name} is damaged.") from None


@contextmanager
def changing(game: Game, events: Sequence[Event], step: UndoOrRedo | None = None) -> Iterator[list[str]]:
    """Carry out the events' changes to the bestiary, and take them back if the table's write then fails.

    An undo or a redo leaves alone any entry that has been edited since. Their names are yielded.
    """
    changes = [change for event in events if isinstance(event, Shelved) for change in _unpacked(event)]
    old = {change.key: change.before for change in changes}
    new = {change.key: change.after for change in changes}
    if step == "undo":
        old, new = new, old
    edited = []
    if step and changes:
        file = _file(game)
        monsters = file.read().monsters
        for change in changes:
            key = change.key
            if key in old and _is_edited(file, monsters.get(key), key, old[key]):
                edited.append(change.name)
                del old[key], new[key]
    if new:
        _store(game, new)
    try:
        yield edited
    except Refusal:
        if old:
            with suppress(Refusal):
                _store(game, old)
        raise
