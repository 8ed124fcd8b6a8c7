"""A table with no folder, which is gone when it is left. All above the journal is as for a stored one."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from saves.store.journal import Journal
from saves.store.listing import Listing
from saves.store.lock import OpenMark
from saves.store.patch import Tree
from saves.store.records import Checkpoint, Record

NO_FOLDER = Path("no folder")


class MemoryJournal(Journal):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.records: list[Record] = []

    @property
    def count(self) -> int:
        return len(self.records)

    def record(self, number: int) -> Record:
        assert 1 <= number <= self.count
        return self.records[number - 1]

    def latest(self) -> Record | Checkpoint:
        return self.records[-1] if self.records else self.checkpoint

    def state(self) -> Tree:
        state = self.checkpoint.state
        for record in self.records:
            state = record.apply(state)
        return state

    def append(self, new: Sequence[Record], state_before: Tree) -> None:
        self.records += new


class _NoMark(OpenMark):
    def put_up(self) -> None:
        """No other program can reach the table, so none needs telling."""

    def take_down(self) -> None:
        """Do nothing, since a table in memory leaves no mark on the disk."""


@dataclass(frozen=True, kw_only=True)
class MemoryListing(Listing):
    IS_STORED = False

    journal: MemoryJournal

    def open_journal(self) -> Journal:
        return self.journal

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()

    def open_mark(self, program: str) -> OpenMark:
        return _NoMark(self.folder, program)

    def flaws(self, thorough: bool = True) -> str:
        return ""

    def foreign_packs(self) -> tuple[str, ...]:
        return ()


def in_memory(name: str, start: Checkpoint) -> MemoryListing:
    return MemoryListing(NO_FOLDER, name, start.game, journal=MemoryJournal(start))
