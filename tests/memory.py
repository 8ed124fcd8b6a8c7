"""A table with no folder, for the rule tests. All above the journal and the lock is the real thing."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from engine.games import load_game
from saves.store import records, tables
from saves.store.journal import Journal, start_chunk
from saves.store.listing import Listing


class MemoryJournal(Journal):
    def __init__(self, checkpoint):
        self.checkpoint = checkpoint
        self.records = []

    @property
    def count(self):
        return len(self.records)

    def record(self, number):
        assert 1 <= number <= self.count
        return self.records[number - 1]

    def latest(self):
        return self.records[-1] if self.records else self.checkpoint

    def state(self):
        state = self.checkpoint.state
        for record in self.records:
            state = record.apply(state)
        return state

    def append(self, new, state_before):
        # A rule that leaves something that TOML cannot hold must fail here, as it would on disk.
        for record in new:
            records.seal_record(self.count + 1, record)
        self.records += new


class NoMark:
    def put_up(self):
        pass

    def take_down(self):
        pass


@dataclass(frozen=True, kw_only=True)
class MemoryListing(Listing):
    journal: MemoryJournal

    def open_journal(self):
        return self.journal

    def locked(self):
        return nullcontext()

    def open_mark(self, program):
        return NoMark()

    def flaws(self, thorough=True):
        return ""

    def foreign_packs(self):
        return ()

    def write_to_disk(self):
        """Make a real table with the same history, and return its listing."""

        def fill(draft):
            start_chunk(draft.folder, 1, self.journal.checkpoint)
            on_disk = draft.open_journal()
            state = self.journal.checkpoint.state
            for record in self.journal.records:
                on_disk.append([record], state)
                state = record.apply(state)

        return tables.build(tables.free_name(self.name), self.game, fill)


def create(name, game):
    checkpoint = tables.first_checkpoint(load_game(game))
    return MemoryListing(Path("no folder"), name, checkpoint.game, journal=MemoryJournal(checkpoint))
