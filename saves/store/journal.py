"""A table's history on disk: chunks of records, each chunk opening with a checkpoint."""

import re
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path

from saves.store import records
from saves.store.disk import replace_file, write_at
from saves.store.faults import Damaged, Held
from saves.store.patch import Tree, patched
from saves.store.records import Checkpoint, Links, Record

CHUNK = 50
_TALLY = "entries.txt"
"""Counts entries, unsynced. It serves only to tell a shortened history from a short one."""


def chunk_path(folder: Path, first: int) -> Path:
    return folder / "history" / f"{first:08}.toml"


def chunk_starts(folder: Path) -> list[int]:
    history = folder / "history"
    paths = history.iterdir() if history.exists() else ()
    starts = sorted(int(path.stem) for path in paths if re.fullmatch(r"[0-9]{8}\.toml", path.name))
    if not starts:
        raise Damaged("its history is missing")
    return starts


def start_chunk(folder: Path, first: int, checkpoint: Checkpoint) -> None:
    path = chunk_path(folder, first)
    path.parent.mkdir(exist_ok=True)
    replace_file(path, records.sealed(checkpoint), vital=True)


class Journal:
    """Opening reads the last chunk alone. Earlier ones are read when asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._older: tuple[int, list[bytes | None]] = (0, [])
        self._read()

    def _read(self) -> None:
        written = 0
        with suppress(OSError, ValueError):
            written = int((self.folder / _TALLY).read_bytes())
        self._starts = chunk_starts(self.folder)
        data = self.path.read_bytes()
        self._bodies, self._end = records.split(data)
        self._size = len(data)
        if None in self._bodies[1:]:
            self.record(self._starts[-1] + self._bodies.index(None, 1) - 1)
        if self._bodies[0] is None:
            self.checkpoint()
        # One missing entry is taken for a torn write.
        if written > self.count + 1:
            raise Damaged(f"entries {self.count + 1} to {written} are missing")

    @property
    def path(self) -> Path:
        return chunk_path(self.folder, self._starts[-1])

    @property
    def count(self) -> int:
        return self._starts[-1] + len(self._bodies) - 2

    @property
    def torn(self) -> bool:
        return self._size > self._end

    def stale(self) -> bool:
        """Whether the files have changed since they were read."""
        following = chunk_path(self.folder, self.count + 1)
        return self.path.stat().st_size != self._size or (following != self.path and following.exists())

    def checkpoint(self) -> Checkpoint:
        return records.checkpoint_from(self._bodies[0], self.path)

    def latest(self) -> Record | Checkpoint:
        return self.record(self.count) if len(self._bodies) > 1 else self.checkpoint()

    def links(self, number: int) -> Links:
        """As they stood after that record."""
        return self.record(number).links if number else Links()

    def state(self) -> Tree:
        state = self.checkpoint().state
        for number in range(self._starts[-1], self.count + 1):
            record = self.record(number)
            state = patched(state, record.before, record.after)
        return state

    def record(self, number: int) -> Record:
        first = self._starts[max(0, bisect_right(self._starts, number) - 1)]
        if first not in (self._starts[-1], self._older[0]):
            self._older = first, records.split(chunk_path(self.folder, first).read_bytes()).bodies
        bodies = self._bodies if first == self._starts[-1] else self._older[1]
        if not first <= number < first + len(bodies) - 1:
            raise Damaged(f"entry {number} is missing")
        return records.record_from(bodies[number - first + 1], number)

    def append(self, record: Record, game: str, state_before: Tree) -> None:
        """The commit point: the record counts once this returns."""
        if self.stale():
            raise Held("Something else changed this table's files. Open the table again.")
        if len(self._bodies) > CHUNK:
            latest = self.latest()
            checkpoint = Checkpoint(records.FORMAT, game, latest.summary, latest.links, state_before)
            try:
                start_chunk(self.folder, self.count + 1, checkpoint)
            finally:
                # The chunk may be there even if making it durable failed.
                self._read()
        block = records.sealed_record(self.count + 1, record)
        try:
            write_at(self.path, self._end, block)
        except OSError:
            self._size = self.path.stat().st_size
            raise
        self._bodies += records.split(block).bodies
        self._size = self._end = self._end + len(block)
        with suppress(OSError):
            (self.folder / _TALLY).write_bytes(b"%d\n" % self.count)
