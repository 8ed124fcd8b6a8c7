"""A table's history as it is stored: a list of records that only ever grows.

On disk it is cut into chunks, one to a file. Each chunk opens with a checkpoint of the whole table.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import starmap
from pathlib import Path

from msgspec.structs import replace

from saves.store import flaws, records
from saves.store.chunks import RECORDS_PER_CHUNK, Chunk, chunk_path, chunk_starts, read_chunk
from saves.store.disk import replace_file, sync_folder, write_at
from saves.store.faults import Damaged, Held
from saves.store.patch import Tree
from saves.store.records import Checkpoint, Links, Record

TALLY = "entries.txt"
"""Counts entries, unsynced. It serves only to tell a shortened history from a short one."""
_OPEN_AGAIN = "Something else changed this table's files. Open the table again."
_BOTH_KEPT = (
    "Something else changed this table's files, so nothing more counts here. Both histories are kept: "
    "leave the table, and the lobby or runetable recover makes a table of each."
)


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

    def catch_up(self) -> bool:
        """Take in what other writers have added. Say no if the files no longer carry on from those known."""
        return True

    def refuse_if_displaced(self) -> None:
        """Having failed to catch up, refuse if to read the files afresh would lose or mix up histories."""
        return

    def keep_if_displaced(self) -> bool:
        """If something has replaced what this writer wrote, save it beside the new files, and say so."""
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
    def append(self, new: Sequence[Record], state_before: Tree) -> None:
        """Add records, all or none. This is the commit point: they count once this returns."""

    def require_format(self, version: int, state: Tree) -> None:  # noqa: B027 - files alone have one
        """Mark the table as being of at least this format, before a record that needs it is added."""

    def links_after(self, number: int) -> Links:
        if number == 0:
            return Links()
        return self.record(number).links


def start_chunk(folder: Path, first: int, checkpoint: Checkpoint) -> None:
    path = chunk_path(folder, first)
    path.parent.mkdir(exist_ok=True)
    replace_file(path, records.seal(checkpoint), vital=True)


def write_chunks(folder: Path, chunks: Iterable[Chunk]) -> None:
    """Give a new table a copy of some history."""
    (folder / "history").mkdir()
    count = 0
    for chunk in chunks:
        replace_file(chunk_path(folder, chunk.first), chunk.data)
        count = chunk.last
    sync_folder(folder / "history")
    _write_tally(folder, count)


def _read_tally(folder: Path) -> int:
    try:
        return int((folder / TALLY).read_bytes())
    except (OSError, ValueError):
        return 0


def _write_tally(folder: Path, count: int) -> None:
    with suppress(OSError):
        (folder / TALLY).write_bytes(b"%d\n" % count)


class DiskJournal(Journal):
    """The journal in a table's folder. Opening reads the last chunk alone, and others when asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._older_chunk = lru_cache(maxsize=4)(partial(read_chunk, folder))
        self._fork_after = cache(self._find_fork_after)
        self._read_last_chunk()

    def _read_last_chunk(self) -> None:
        # The tally comes first: a writer adds to it last, so it cannot then be ahead of the chunk.
        self._tally = _read_tally(self.folder)
        self._starts = chunk_starts(self.folder)
        if not self._starts:
            raise Damaged("its history is missing")
        self._chunk = read_chunk(self.folder, self._starts[-1])
        if fault := self._chunk.fault:
            raise Damaged(fault)
        # One missing entry is taken for a torn write.
        if self._tally > self.count + 1:
            raise Damaged(flaws.entries_missing(self.count + 1, self._tally))

    @property
    def path(self) -> Path:
        """The file of the last chunk."""
        return chunk_path(self.folder, self._chunk.first)

    @property
    def count(self) -> int:
        return self._chunk.last

    @property
    def torn(self) -> bool:
        return self._chunk.torn or self._tally > self.count

    @property
    def format(self) -> int:
        return self._chunk.checkpoint.format

    def is_stale(self) -> bool:
        """Say whether the files have changed since they were last read or written here."""
        # A sync tool may keep both the size and the time of a file that it replaces.
        if self.path.read_bytes() != self._chunk.data:
            return True
        return self._has_next_chunk()

    def _has_next_chunk(self) -> bool:
        next_chunk = chunk_path(self.folder, self.count + 1)
        return next_chunk != self.path and next_chunk.exists()

    def catch_up(self) -> bool:
        while self.is_stale():
            tally = _read_tally(self.folder)
            found = read_chunk(self.folder, self._chunk.first)
            known = self._chunk.bodies
            if found.fault or found.bodies[: len(known)] != known:
                return False
            self._chunk.grow_into(found)
            self._tally = tally
            if not self._has_next_chunk():
                break
            following = read_chunk(self.folder, self.count + 1)
            if following.fault or self._chunk.forks_from(following):
                return False
            self._chunk = following
            self._starts.append(following.first)
        return True

    def refuse_if_displaced(self) -> None:
        if self.keep_if_displaced():
            raise Held(_BOTH_KEPT)
        if self._has_next_chunk() and self._chunk.forks_from(read_chunk(self.folder, self.count + 1)):
            raise Held(_OPEN_AGAIN)

    def keep_if_displaced(self) -> bool:
        ours = self._chunk
        # Another writer's last write may have been read before its sync, and taken back when that failed.
        counted = ours.bodies if self._tally >= self.count else records.without_last_write(ours.bodies)
        if len(counted) <= 1:
            return False
        if self.path.exists() and set(counted) <= set(read_chunk(self.folder, ours.first).bodies):
            return False
        replace_file(self.path.with_suffix(f".displaced-{ours.fingerprint}.toml"), ours.data)
        return True

    def latest(self) -> Record | Checkpoint:
        return self._chunk.latest()

    def state(self) -> Tree:
        return self._chunk.state()

    def record(self, number: int) -> Record:
        if number >= self._chunk.first:
            return self._chunk.record(number)
        place = bisect_right(self._starts, number) - 1
        if place < 0:
            raise Damaged(f"entry {number} is missing")
        first, following = self._starts[place : place + 2]
        try:
            if fork := self._fork_after(first, following):
                raise Damaged(fork)
            return self._older_chunk(first).record(number)
        except FileNotFoundError:
            raise Damaged(f"entry {number} is missing") from None

    def _find_fork_after(self, first: int, following: int) -> str:
        older = self._older_chunk(first)
        newer = self._chunk if following == self._chunk.first else self._older_chunk(following)
        return flaws.two_histories(older, newer) if older.forks_from(newer) else ""

    def _refuse_if_stale(self) -> None:
        if not self.is_stale():
            return
        raise Held(_BOTH_KEPT if self.keep_if_displaced() else _OPEN_AGAIN)

    def require_format(self, version: int, state: Tree) -> None:
        if version <= self.format:
            return
        self._refuse_if_stale()
        records.raise_header_format(self.folder, version)
        # A checkpoint says so too, for an older release that has the table open and reads no header again.
        chunk = self._chunk
        checkpoint = chunk.next_checkpoint(state) if chunk.record_count else chunk.checkpoint
        self._start_next_chunk(replace(checkpoint, format=version))

    def append(self, new: Sequence[Record], state_before: Tree) -> None:
        self._refuse_if_stale()
        if self._chunk.record_count >= RECORDS_PER_CHUNK:
            self._start_next_chunk(self._chunk.next_checkpoint(state_before))
        chunk = self._chunk
        # They share a chunk even if that overfills it, since no checkpoint may come between them.
        marked = [*(replace(record, unfinished=True) for record in new[:-1]), new[-1]]
        blocks = b"".join(starmap(records.seal_record, enumerate(marked, self.count + 1)))
        ends_line = chunk.data.endswith(b"\n", 0, chunk.sealed_size)
        tail = blocks if ends_line else b"\n" + blocks
        try:
            write_at(self.path, chunk.sealed_size, tail)
        except OSError:
            # Whatever the failed write left is a torn tail, and no sign of another writer.
            chunk.data = self.path.read_bytes()
            raise
        chunk.add(blocks, tail)
        self._tally = self.count
        _write_tally(self.folder, self.count)

    def _start_next_chunk(self, checkpoint: Checkpoint) -> None:
        try:
            start_chunk(self.folder, self.count + 1, checkpoint)
        finally:
            # The chunk may be there even if making it durable failed.
            self._read_last_chunk()
        # To parse what has just been written would hold up the next command.
        self._chunk.checkpoint = checkpoint
