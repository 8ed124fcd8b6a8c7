"""One file of a table's history, and whether it carries on from the file before it."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from engine.games import load_game
from saves.store import records
from saves.store.faults import Damaged
from saves.store.patch import Tree
from saves.store.records import Checkpoint, Record

RECORDS_PER_CHUNK = 50

_NAME = re.compile(r"[0-9]{8}\.toml")
# Sync tools add their own words before or after the suffix. A draft is a write of ours that never finished.
_COPY_NAME = re.compile(r"[0-9]{8}(?![0-9]|\.toml$).*(?<!\.draft)")
_GIT_CONFLICT = re.compile(
    rb"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\r?\n(?P<theirs>.*?)^>{7}[^\n]*\n?",
    re.MULTILINE | re.DOTALL,
)


class Chunk:
    """The bytes of a chunk whose first record is number `first`. They are decoded only when asked for."""

    def __init__(self, first: int, name: str, data: bytes) -> None:
        self.first = first
        self.name = name
        self.data = data
        self.bodies, self.sealed_size = records.split(data)

    def add(self, blocks: bytes, tail: bytes) -> None:
        """Take note that `tail`, which ends with new blocks, has been written after the last sealed one."""
        self.data = self.data[: self.sealed_size] + tail
        self.sealed_size = len(self.data)
        self.bodies += records.split(blocks).bodies

    def grow_into(self, longer: "Chunk") -> None:
        """Take the bytes of a chunk that carries on from this one, and keep what has been decoded."""
        self.data = longer.data
        self.bodies = longer.bodies
        self.sealed_size = longer.sealed_size

    @property
    def record_count(self) -> int:
        return len(self.bodies) - 1

    @property
    def last(self) -> int:
        return self.first + self.record_count - 1

    @property
    def torn(self) -> bool:
        return bool(self.data[self.sealed_size :].strip())

    @property
    def fingerprint(self) -> str:
        """A checksum of the records, by which the next chunk's checkpoint knows this chunk."""
        return f"{zlib.crc32(b''.join(body or b'' for body in self.bodies[1:])):08x}"

    @property
    def fault(self) -> str:
        """The first thing that is wrong with the blocks, or nothing."""
        if None in self.bodies and _GIT_CONFLICT.search(self.data):
            return f"{self.name} holds two histories, between git's conflict markers"
        for number, body in enumerate(self.bodies[1:], self.first):
            if body is None:
                return f"entry {number} is cut short or altered"
            if records.number_of(body) != number:
                return f"entry {number} is missing"
        if self.bodies[0] is None:
            return f"the start of {self.name} is cut short or altered"
        return ""

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return records.decode_checkpoint(self.bodies[0], self.name)

    def record(self, number: int) -> Record:
        position = number - self.first + 1
        in_place = self.bodies[position : position + 1] if position > 0 else []
        # Damage to a seal joins or splits blocks, and so moves the sound ones after it.
        for body in [*in_place, *self.bodies]:
            if body and records.number_of(body) == number:
                return records.decode_record(body, number)
        if in_place == [None]:
            raise Damaged(f"entry {number} is cut short or altered")
        raise Damaged(f"entry {number} is missing")

    def all_records(self) -> Iterator[Record]:
        for number in range(self.first, self.last + 1):
            yield self.record(number)

    def latest(self) -> Record | Checkpoint:
        if self.record_count:
            return self.record(self.last)
        return self.checkpoint

    def state(self) -> Tree:
        """Return the table as the last record left it."""
        state = self.checkpoint.state
        for record in self.all_records():
            state = record.apply(state)
        return state

    def next_checkpoint(self, state: Tree | None = None) -> Checkpoint:
        """Make the checkpoint that opens the next chunk. A caller that has the `state` saves a replay."""
        latest = self.latest()
        if state is None:
            state = self.state()
        start = self.checkpoint
        return Checkpoint(start.format, start.game, latest.summary, latest.links, state, self.fingerprint)

    def is_start_of(self, other: "Chunk") -> bool:
        """Say whether `other` holds every sound block of this chunk, and perhaps more."""
        return self.first == other.first and {body for body in self.bodies if body} <= set(other.bodies)

    def forks_from(self, following: "Chunk") -> bool:
        """Say whether this chunk is of another history than the next. Where damage hides that, say no."""
        if self.fault or self.last + 1 < following.first:
            return False
        if self.last + 1 > following.first:
            return True
        if records.follows_of(following.bodies[0]) == self.fingerprint:
            return False
        with suppress(Damaged):
            start = following.checkpoint
            if start.follows:
                return start.follows != self.fingerprint
            # The first release kept no fingerprint, so the tables on either side are compared.
            table_type = load_game(start.game).table_type
            reached = records.decode(self.state(), table_type, self.name)
            expected = records.decode(start.state, table_type, following.name)
            return reached != expected or self.latest().links != start.links
        return False

    def sides(self) -> list["Chunk"]:
        """Return the two chunks that git has merged into this one, or else this one alone."""
        if not _GIT_CONFLICT.search(self.data):
            return [self]
        sides = (rb"\g<ours>", rb"\g<theirs>")
        return [Chunk(self.first, self.name, _GIT_CONFLICT.sub(side, self.data)) for side in sides]


def chunk_path(folder: Path, first: int) -> Path:
    return folder / "history" / f"{first:08}.toml"


def _file_names(folder: Path) -> list[str]:
    history = folder / "history"
    if not history.exists():
        return []
    return sorted(path.name for path in history.iterdir())


def chunk_starts(folder: Path) -> list[int]:
    """List the number of each chunk's first record, in order."""
    return [int(name[:8]) for name in _file_names(folder) if _NAME.fullmatch(name)]


def read_chunk(folder: Path, first: int) -> Chunk:
    path = chunk_path(folder, first)
    return Chunk(first, path.name, path.read_bytes())


def conflict_copies(folder: Path) -> list[Chunk]:
    """Read the copies that lie beside chunks and hold something that those lack."""
    copies = []
    for name in _file_names(folder):
        if not _COPY_NAME.fullmatch(name) or not (folder / "history" / name).is_file():
            continue
        copy = Chunk(int(name[:8]), name, (folder / "history" / name).read_bytes())
        has_original = chunk_path(folder, copy.first).exists()
        if not (has_original and copy.is_start_of(read_chunk(folder, copy.first))):
            copies.append(copy)
    return copies
