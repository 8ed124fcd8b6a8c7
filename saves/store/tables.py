"""All the user's tables: find, make, rename, duplicate, delete and bring back."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from msgspec import to_builtins

from content.loader import content_of
from engine.core.game import Game
from engine.core.lookup import unknown
from engine.core.text import MAX_NAME, name_from
from engine.games import game_called
from engine.refusal import Illegal
from saves.store.disk import home, replace_file, reporting, slug, sync_folder, unused
from saves.store.journal import chunk_path, chunk_starts, start_chunk
from saves.store.listing import Listing, examined, named
from saves.store.lock import Lock
from saves.store.records import FORMAT, Checkpoint, Links, write_header

_PROGRAM = "Runetable's lobby"


def _folders(room: str) -> list[Path]:
    with reporting("Could not list the tables"):
        found = (home() / room).iterdir() if (home() / room).exists() else ()
        return sorted(path for path in found if path.is_dir() and not path.name.startswith("."))


def tables(room: str = "tables") -> list[Listing]:
    """Most recently played first."""
    return sorted(map(examined, _folders(room)), key=lambda listing: -listing.played)


def deleted() -> list[Listing]:
    return tables("trash")


def has_deleted() -> bool:
    return bool(_folders("trash"))


def names() -> list[Listing]:
    return [named(folder) for folder in _folders("tables")]


def find(name: str) -> Listing:
    """By its whole name, since a script must never write to a table that merely starts alike."""
    known = names()
    for listing in known:
        if listing.is_called(name):
            return listing
    raise unknown(name, (listing.name for listing in known), "table")


def free_name(wanted: str) -> str:
    known, stem = names(), wanted[: MAX_NAME - 5]
    numbered = (f"{stem} {n}" if n > 1 else stem for n in count(1))
    return next(name for name in numbered if not any(listing.is_called(name) for listing in known))


@contextmanager
def _naming(name: str, owner: Path | None = None) -> Iterator[str]:
    """Holds the name, so that two programs cannot both take it."""
    name = name_from(name)
    with reporting(f"Could not save {name}"):
        (home() / "tables").mkdir(parents=True, exist_ok=True)
        with Lock(home() / "tables", "The list of tables", _PROGRAM, patience=5):
            for listing in names():
                if listing.is_called(name) and listing.folder != owner:
                    raise Illegal(f"There is already a table called {listing.name}.")
            yield name


def made(name: str, game: str, fill: Callable[[Listing], object]) -> Listing:
    """A new table, which appears among the others whole or not at all."""
    with _naming(name) as name:
        draft = home() / "tables" / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            write_header(draft, name, game)
            fill(Listing(draft, name, game))
            sync_folder(draft)
            folder = draft.rename(unused(draft.parent, slug(name)))
            try:
                sync_folder(draft.parent)
            except OSError:
                # Play must not go on in a folder that a power cut could take away.
                folder.rename(draft)
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return Listing(folder, name, game)


def blank(game: Game) -> Checkpoint:
    table = game.new_table(content_of(game))
    return Checkpoint(FORMAT, game.id, game.summary(table), Links(), to_builtins(table))


def create(name: str, game: str) -> Listing:
    checkpoint = blank(game_called(game))
    return made(name, checkpoint.game, lambda draft: start_chunk(draft.folder, 1, checkpoint))


def duplicate(listing: Listing, name: str) -> Listing:
    if listing.fault:
        raise listing.fault
    return made(name, listing.game, lambda draft: copy_chunks(listing.folder, draft.folder))


def copy_chunks(source: Path, target: Path, below: int | None = None) -> None:
    (target / "history").mkdir()
    for first in chunk_starts(source):
        if below is None or first < below:
            replace_file(chunk_path(target, first), chunk_path(source, first).read_bytes())
    sync_folder(target / "history")


def rename(listing: Listing, name: str) -> Listing:
    if listing.fault:
        raise listing.fault
    with _naming(name, listing.folder) as name, Lock(listing.folder, listing.name, _PROGRAM):
        write_header(listing.folder, name, listing.game)
    return Listing(listing.folder, name, listing.game)


def delete(listing: Listing) -> Listing:
    """Moves it to the trash, which nothing empties."""
    with reporting(f"Could not delete {listing.name}"), Lock(listing.folder, listing.name, _PROGRAM):
        (home() / "trash").mkdir(exist_ok=True)
        return named(listing.folder.rename(unused(home() / "trash", listing.folder.name)))


def restore(listing: Listing) -> Listing:
    with _naming(free_name(listing.name)) as name:
        if name != listing.name and not listing.fault:
            write_header(listing.folder, name, listing.game)
        return named(listing.folder.rename(unused(home() / "tables", slug(name))))
