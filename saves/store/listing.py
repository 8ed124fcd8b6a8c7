"""A table as the lobby sees it, without opening it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from engine.core.text import folded
from engine.games import TITLES
from engine.refusal import Refusal
from saves.store import flaws
from saves.store.disk import reporting, slug
from saves.store.faults import Damaged, Held, TooNew
from saves.store.journal import DiskJournal, Journal
from saves.store.lock import Lock, OpenMark, open_in
from saves.store.records import read_header


@dataclass(frozen=True)
class Listing:
    """A stored table. If its header cannot be read, `game` is empty and `name` is that of its folder."""

    IS_STORED = True
    """A table that is not stored is for practice. It cannot be shared, exported or followed."""

    folder: Path
    name: str
    game: str = ""
    played: float = 0
    """When the table last changed, as a timestamp."""
    summary: str = ""
    fault: Refusal | None = None
    """Why the table cannot be opened, if that is known."""
    forked: bool = False
    """Whether a conflict copy among its files holds a second history."""

    def is_called(self, name: str) -> bool:
        if self.game:
            return folded(name) == folded(self.name)
        return slug(name) == self.folder.name

    def open_journal(self) -> Journal:
        return DiskJournal(self.folder)

    def flaws(self, thorough: bool = True) -> str:
        """Name what is wrong that need not keep the table from opening, or say nothing."""
        with self.reading():
            return flaws.describe(self.folder, thorough)

    def foreign_packs(self) -> tuple[str, ...]:
        with self.reading():
            return read_header(self.folder).foreign_packs

    def refuse_if_flawed(self) -> None:
        """Check the whole history, of which opening a table reads only the end."""
        if self.fault:
            raise self.fault
        found = self.flaws()
        with self.reading():
            self.open_journal()
            if found:
                raise Damaged(found)

    def locked(self) -> AbstractContextManager[None]:
        """Hold the lock that a program needs for each write to the table."""
        return Lock(self.folder, self.name).holding()

    def open_mark(self, program: str) -> OpenMark:
        return OpenMark(self.folder, program)

    def refuse_if_open(self) -> None:
        """Refuse if any program is playing at the table. One that only watches does not count."""
        with reporting(f"Could not tell whether {self.name} is open"):
            programs = open_in(self.folder)
        if programs:
            raise Held(f"{self.name} is held by {' and '.join(programs)}. Close it there first.")

    @contextmanager
    def unused(self) -> Iterator[None]:
        """Keep every writer out, or refuse if any program is playing at the table."""
        with self.locked():
            self.refuse_if_open()
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Put the table's name to whatever is found wrong with its files."""
        try:
            with reporting(f"Could not read {self.name}"):
                yield
        except Damaged as fault:
            raise Damaged(f"{self.name} is damaged: {fault}. Its files are untouched.") from None
        except TooNew as fault:
            raise TooNew(f"{self.name} needs a newer Runetable: {fault}. Its files are untouched.") from None


def read_listing(folder: Path) -> Listing:
    """List a table from its header alone."""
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


def read_full_listing(folder: Path) -> Listing:
    """List a table with where play stands and when it was left, or else with what is wrong."""
    listing = read_listing(folder)
    try:
        with listing.reading():
            listing = replace(listing, played=folder.stat().st_mtime)
            if listing.fault:
                return listing
            journal = DiskJournal(folder)
            return replace(
                listing,
                played=journal.path.stat().st_mtime,
                summary=journal.latest().summary,
                forked=bool(flaws.second_histories(folder)),
            )
    except Refusal as fault:
        return replace(listing, fault=fault)
