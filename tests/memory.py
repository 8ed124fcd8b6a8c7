"""A table with no folder, for the rule tests. All above the journal and the lock is the real thing."""

from engine.games import load_game
from saves.store import memory, records, tables
from saves.store.journal import start_chunk


class MemoryJournal(memory.MemoryJournal):
    def append(self, new, state_before):
        # A rule that leaves something that TOML cannot hold must fail here, as it would on disk.
        for record in new:
            records.seal_record(self.count + 1, record)
        super().append(new, state_before)


class MemoryListing(memory.MemoryListing):
    IS_STORED = True  # It stands in for a stored table.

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
    return MemoryListing(memory.NO_FOLDER, name, checkpoint.game, journal=MemoryJournal(checkpoint))
