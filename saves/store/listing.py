"""A table as the lobby sees it, without opening it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from engine.core.text import folded
from engine.games import TITLES
from engine.refusal import Refusal
from saves.store.disk import reporting, slug
from saves.store.faults import Damaged, TooNew
from saves.store.journal import Journal
from saves.store.records import read_header


@dataclass(frozen=True)
class Listing:
    """While the header cannot be read, `game` is empty and the folder's name stands in."""

    folder: Path
    name: str
    game: str = ""
    played: float = 0
    summary: str = ""
    fault: Refusal | None = None

    def is_called(self, name: str) -> bool:
        return folded(name) == folded(self.name) if self.game else slug(name) == self.folder.name

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Puts the table's name to whatever is found wrong with its files."""
        try:
            with reporting(f"Could not read {self.name}"):
                yield
        except Damaged as fault:
            raise Damaged(f"{self.name} is damaged: {fault}. Its files are untouched.") from None
        except TooNew as fault:
            raise TooNew(f"{self.name} needs a newer Runetable: {fault}. Its files are untouched.") from None


def named(folder: Path) -> Listing:
    """From the header alone."""
    listing = Listing(folder, folder.name)
    try:
        with listing.reading():
            header = read_header(folder)
        listing = Listing(folder, header.name, header.game)
        with listing.reading():
            if header.game not in TITLES:
                raise TooNew(f"this one has no game called {header.game!r}")
    except Refusal as fault:
        return replace(listing, fault=fault)
    return listing


def examined(folder: Path) -> Listing:
    """With where play stands and when it was left, or else what is wrong."""
    listing = named(folder)
    try:
        with listing.reading():
            listing = replace(listing, played=folder.stat().st_mtime)
            if listing.fault:
                return listing
            journal = Journal(folder)
            return replace(listing, played=journal.path.stat().st_mtime, summary=journal.latest().summary)
    except Refusal as fault:
        return replace(listing, fault=fault)
