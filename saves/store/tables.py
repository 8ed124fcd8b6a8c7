"""All the user's tables: find, make, rename, duplicate, delete and bring back."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from msgspec import structs, to_builtins

from content.loader import load_content
from engine.core.game import Game
from engine.core.lookup import unknown
from engine.core.table import Table
from engine.core.text import MAX_NAME, folded, name_from
from engine.games import load_game
from engine.refusal import Illegal
from saves.store import tokens
from saves.store.chunks import chunk_starts, read_chunk
from saves.store.disk import home, reporting, slug, sync_folder, unused_path
from saves.store.journal import DiskJournal, start_chunk, write_chunks
from saves.store.later_dice import format_for_data
from saves.store.listing import Listing, read_full_listing, read_listing
from saves.store.lock import Lock
from saves.store.records import (
    FIRST_FORMAT,
    Checkpoint,
    Header,
    Links,
    raise_header_format,
    read_header,
    rename_in_header,
    write_header,
)

LOBBY = "Runetable's lobby"
"""The program that is said to hold a table while it is made."""


def _tables_folder() -> Path:
    return home() / "tables"


def _trash_folder() -> Path:
    return home() / "trash"


def _folders_in(parent: Path) -> list[Path]:
    with reporting("Could not list the tables"):
        if not parent.exists():
            return []
        return sorted(path for path in parent.iterdir() if path.is_dir() and not path.name.startswith("."))


def _newest_first(parent: Path) -> list[Listing]:
    listings = [read_full_listing(folder) for folder in _folders_in(parent)]
    return sorted(listings, key=lambda listing: listing.played, reverse=True)


def _told_apart(listings: list[Listing]) -> list[Listing]:
    """Add its folder's name to that of each table that shares one, as a copied folder does.

    The table whose folder is named for it keeps the plain name.
    """
    uses = Counter(folded(listing.name) for listing in listings)
    named = []
    for listing in listings:
        if uses[folded(listing.name)] > 1 and listing.folder.name != slug(listing.name):
            named.append(replace(listing, name=f"{listing.name} ({listing.folder.name})"))
        else:
            named.append(listing)
    return named


def tables() -> list[Listing]:
    """List the tables, the most recently played first."""
    return _told_apart(_newest_first(_tables_folder()))


def deleted() -> list[Listing]:
    """List the tables in the trash, the most recently played first."""
    return _newest_first(_trash_folder())


def has_deleted() -> bool:
    return bool(_folders_in(_trash_folder()))


def headers() -> list[Listing]:
    """List the tables quickly, without reading their history."""
    return _told_apart([read_listing(folder) for folder in _folders_in(_tables_folder())])


def find(name: str) -> Listing:
    """Find a table by its whole name, since a script must never write to one that merely starts alike."""
    listings = headers()
    for listing in listings:
        if listing.is_called(name):
            return listing
    copies = [listing.name for listing in listings if listing.is_called(f"{name} ({listing.folder.name})")]
    if copies:
        raise Illegal(f"Several folders hold a table called {name}. Say which: {', '.join(copies)}.")
    raise unknown(name, (listing.name for listing in listings), "table")


def free_name(wanted: str) -> str:
    """Return the wanted name, with a number after it if a table has it already."""
    listings = headers()
    stem = wanted[: MAX_NAME - len(" 9999")]
    name = stem
    number = 1
    while any(listing.is_called(name) for listing in listings):
        number += 1
        name = f"{stem} {number}"
    return name


@contextmanager
def _reserving(name: str, owner: Path | None = None) -> Iterator[str]:
    """Hold a name, so that two programs cannot both take it. The table in `owner` may have it already."""
    name = name_from(name)
    with reporting(f"Could not save {name}"):
        _tables_folder().mkdir(parents=True, exist_ok=True)
        with Lock(_tables_folder(), "The list of tables").holding():
            for listing in headers():
                if listing.is_called(name) and listing.folder != owner:
                    raise Illegal(f"There is already a table called {listing.name}.")
            yield name


def build(name: str, game: str, fill: Callable[[Listing], None]) -> Listing:
    """Make a table whose history `fill` writes. It appears among the others whole or not at all."""
    with _reserving(name) as name:
        draft = _tables_folder() / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            write_header(draft, Header(FIRST_FORMAT, name, game))
            fill(Listing(draft, name, game))
            raise_header_format(draft, DiskJournal(draft).format)
            folder = _publish(draft, name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return Listing(folder, name, game)


def _publish(draft: Path, name: str) -> Path:
    sync_folder(draft)
    folder = draft.rename(unused_path(draft.parent, slug(name)))
    try:
        sync_folder(draft.parent)
    except OSError:
        # Play must not go on in a folder that a power cut could take away.
        folder.rename(draft)
        raise
    return folder


def first_checkpoint(game: Game) -> Checkpoint:
    return checkpoint_of(game, game.new_table(load_content(game)))


def checkpoint_of(game: Game, table: Table) -> Checkpoint:
    """Make the checkpoint of a history that starts from this table."""
    state = to_builtins(table)
    needed = max(table.format_needed(), format_for_data(state))
    return Checkpoint(needed, game.id, game.summary(table), Links(), state)


def create(name: str, game: str) -> Listing:
    """Make a table with nobody at it."""
    checkpoint = first_checkpoint(load_game(game))
    return build(name, checkpoint.game, lambda draft: start_chunk(draft.folder, 1, checkpoint))


def duplicate(listing: Listing, name: str) -> Listing:
    """Copy a table. One that is damaged or forked is refused, so that a copy can be trusted."""
    listing.refuse_if_flawed()
    return copy_files(listing, name)


def copy_files(listing: Listing, name: str) -> Listing:
    """Copy a table that has been checked."""
    source = listing.folder

    def fill(draft: Listing) -> None:
        write_chunks(draft.folder, (read_chunk(source, first) for first in chunk_starts(source)))
        write_header(draft.folder, structs.replace(read_header(source), name=draft.name))

    return build(name, listing.game, fill)


def rename(listing: Listing, name: str) -> Listing:
    if listing.fault:
        raise listing.fault
    with _reserving(name, listing.folder) as name, listing.unused():
        rename_in_header(listing.folder, name)
    return Listing(listing.folder, name, listing.game)


def delete(listing: Listing) -> Listing:
    """Move a table to the trash, which nothing empties."""
    with reporting(f"Could not delete {listing.name}"), listing.unused():
        # Another table may be given this folder's name.
        tokens.revoke_all(listing.folder)
        _trash_folder().mkdir(exist_ok=True)
        folder = listing.folder.rename(unused_path(_trash_folder(), listing.folder.name))
        return read_listing(folder)


def restore(listing: Listing) -> Listing:
    """Bring a table back from the trash, under a new name if its own has been taken."""
    with _reserving(free_name(listing.name)) as name:
        if name != listing.name and not listing.fault:
            rename_in_header(listing.folder, name)
        folder = listing.folder.rename(unused_path(_tables_folder(), slug(name)))
        return read_listing(folder)
