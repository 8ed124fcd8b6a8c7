"""A table's history as it is stored: a list of records that only ever grows.

On disk it is cut into chunks, one to a file. Each chunk opens with a checkpoint of the whole table.
"""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path

from saves.store import records
from saves.store.disk import replace_file, write_at
from saves.store.faults import Damaged, Held
from saves.store.patch import Tree
from saves.store.records import Body, Checkpoint, Links, Record

RECORDS_PER_CHUNK = 50

_CHUNK_NAME = re.compile(r"[0-9]{8}\.toml")
_TALLY = "entries.txt"
"""Counts entries, unsynced. It serves only to tell a shortened history from a short one."""


class Journal(ABC):
    """The records of one table, numbered from 1."""

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of the last record, or 0."""

    @property
    def torn(self) -> bool:
        """Whether a crash has left part of a record after the last whole one."""
        return False

    def is_stale(self) -> bool:
        """Say whether another writer has changed the journal since it was opened."""
        return False

    @abstractmethod
    def record(self, number: int) -> Record:
        """Return a record, or raise `Damaged`."""

    @abstractmethod
    def latest(self) -> Record | Checkpoint:
        """Return whatever was stored last, for its summary and its links."""

    @abstractmethod
    def state(self) -> Tree:
        """Return the table as the last record left it."""

    @abstractmethod
    def append(self, record: Record, game: str, state_before: Tree) -> None:
        """Add a record. This is the commit point: the record counts once this returns."""

    def require_format(self, version: int, game: str, state: Tree) -> None:  # noqa: B027 - files alone have one
        """Mark the table as being of at least this format, before a record that needs it is added."""

    def links_after(self, number: int) -> Links:
        if number == 0:
            return Links()
        return self.record(number).links


def chunk_path(folder: Path, first: int) -> Path:
    return folder / "history" / f"{first:08}.toml"


def chunk_starts(folder: Path) -> list[int]:
    """List the number of each chunk's first record, in order."""
    history = folder / "history"
    paths = history.iterdir() if history.exists() else ()
    starts = sorted(int(path.stem) for path in paths if _CHUNK_NAME.fullmatch(path.name))
    if not starts:
        raise Damaged("its history is missing")
    return starts


def read_chunk(folder: Path, first: int) -> list[Body]:
    """Return the bodies of a chunk: its checkpoint's, and then each record's."""
    return records.split(chunk_path(folder, first).read_bytes()).bodies


def start_chunk(folder: Path, first: int, checkpoint: Checkpoint) -> None:
    path = chunk_path(folder, first)
    path.parent.mkdir(exist_ok=True)
    replace_file(path, records.seal(checkpoint), vital=True)


class DiskJournal(Journal):
    """The journal in a table's folder. Opening reads the last chunk alone, and others when asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._older_start = 0
        self._older_bodies: list[Body] = []
        self._read_last_chunk()

    def _read_last_chunk(self) -> None:
        # The tally comes first: a writer adds to it last, so it cannot then be ahead of the chunk.
        tally = self._read_tally()
        self._starts = chunk_starts(self.folder)
        data = self.path.read_bytes()
        self._bodies, self._sealed_size = records.split(data)
        self._size = len(data)
        self._decoded_checkpoint: Checkpoint | None = None
        self._refuse_if_damaged()
        # One missing entry is taken for a torn write.
        if tally > self.count + 1:
            raise Damaged(f"entries {self.count + 1} to {tally} are missing")

    def _read_tally(self) -> int:
        try:
            return int((self.folder / _TALLY).read_bytes())
        except (OSError, ValueError):
            return 0

    def _refuse_if_damaged(self) -> None:
        """Try to decode a block whose seal is broken, which raises `Damaged` with the block's name."""
        for number, body in enumerate(self._bodies[1:], self._last_start):
            if body is None:
                self.record(number)
        if self._bodies[0] is None:
            self._checkpoint()

    @property
    def _last_start(self) -> int:
        return self._starts[-1]

    @property
    def _records_in_chunk(self) -> int:
        return len(self._bodies) - 1

    @property
    def path(self) -> Path:
        """The file of the last chunk."""
        return chunk_path(self.folder, self._last_start)

    @property
    def count(self) -> int:
        return self._last_start + self._records_in_chunk - 1

    @property
    def torn(self) -> bool:
        return self._size > self._sealed_size

    def is_stale(self) -> bool:
        path = self.path
        if path.stat().st_size != self._size:
            return True
        next_chunk = chunk_path(self.folder, self.count + 1)
        return next_chunk != path and next_chunk.exists()

    def _checkpoint(self) -> Checkpoint:
        if self._decoded_checkpoint is None:
            self._decoded_checkpoint = records.decode_checkpoint(self._bodies[0], self.path)
        return self._decoded_checkpoint

    @property
    def format(self) -> int:
        return self._checkpoint().format

    def latest(self) -> Record | Checkpoint:
        if self._records_in_chunk:
            return self.record(self.count)
        return self._checkpoint()

    def state(self) -> Tree:
        state = self._checkpoint().state
        for number in range(self._last_start, self.count + 1):
            state = self.record(number).apply(state)
        return state

    def record(self, number: int) -> Record:
        first = self._starts[max(0, bisect_right(self._starts, number) - 1)]
        bodies = self._bodies_of_chunk(first)
        # The checkpoint is at 0.
        position = number - first + 1
        if not 1 <= position < len(bodies):
            raise Damaged(f"entry {number} is missing")
        return records.decode_record(bodies[position], number)

    def _bodies_of_chunk(self, first: int) -> list[Body]:
        if first == self._last_start:
            return self._bodies
        if first != self._older_start:
            self._older_bodies = read_chunk(self.folder, first)
            self._older_start = first
        return self._older_bodies

    def _refuse_if_stale(self) -> None:
        if self.is_stale():
            raise Held("Something else changed this table's files. Open the table again.")

    def require_format(self, version: int, game: str, state: Tree) -> None:
        if version <= self.format:
            return
        self._refuse_if_stale()
        records.raise_header_format(self.folder, version)
        # A checkpoint says so too, for an older release that has the table open and reads no header again.
        self._start_next_chunk(version, game, state)

    def append(self, record: Record, game: str, state_before: Tree) -> None:
        self._refuse_if_stale()
        if self._records_in_chunk >= RECORDS_PER_CHUNK:
            self._start_next_chunk(self.format, game, state_before)
        block = records.seal_record(self.count + 1, record)
        try:
            write_at(self.path, self._sealed_size, block)
        except OSError:
            self._size = self.path.stat().st_size
            raise
        self._bodies += records.split(block).bodies
        self._sealed_size += len(block)
        self._size = self._sealed_size
        with suppress(OSError):
            (self.folder / _TALLY).write_bytes(b"%d\n" % self.count)

    def _start_next_chunk(self, version: int, game: str, state: Tree) -> None:
        latest = self.latest()
        checkpoint = Checkpoint(version, game, latest.summary, latest.links, state)
        try:
            start_chunk(self.folder, self.count + 1, checkpoint)
        finally:
            # The chunk may be there even if making it durable failed.
            self._read_last_chunk()
