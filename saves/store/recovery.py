"""Copies the last good state of a damaged table into a new one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from engine.games import load_game
from saves.store import records, tables
from saves.store.faults import Damaged, TooNew
from saves.store.journal import DiskJournal, chunk_path, chunk_starts, read_chunk, start_chunk
from saves.store.listing import Listing
from saves.store.records import Checkpoint, Record


@dataclass(frozen=True)
class Salvage:
    """The newest sound checkpoint, and the unbroken line of sound records after it."""

    first: int
    """The number of the first record after the checkpoint."""
    checkpoint: Checkpoint
    records: list[Record]

    def __str__(self) -> str:
        number = self.first + len(self.records) - 1
        if not self.records:
            return f"entry {number}: {self.checkpoint.summary}"
        last = self.records[-1]
        day_and_minute = last.at[:16].replace("T", " ")
        return f"entry {number}, of {day_and_minute}: {last.summary}"


def salvage(listing: Listing) -> Salvage:
    """Find how much of a damaged table can be recovered, or raise `Damaged` if none can."""
    if isinstance(listing.fault, TooNew):
        raise listing.fault
    with listing.reading():
        for first in reversed(chunk_starts(listing.folder)):
            with suppress(Damaged):
                checkpoint = _sound_checkpoint(listing, first)
                return Salvage(first, checkpoint, list(_sound_records(listing, first, checkpoint)))
        # With no checkpoint left, the records may still apply to a new table of the same game.
        if listing.game:
            checkpoint = tables.first_checkpoint(load_game(listing.game))
            sound = list(_sound_records(listing, 1, checkpoint))
            if sound:
                return Salvage(1, checkpoint, sound)
        raise Damaged("no good state is left to recover")


def _sound_checkpoint(listing: Listing, first: int) -> Checkpoint:
    """Read the checkpoint of a chunk, and raise `Damaged` unless it holds a whole table."""
    path = chunk_path(listing.folder, first)
    checkpoint = records.decode_checkpoint(read_chunk(listing.folder, first)[0], path)
    records.decode(checkpoint.state, load_game(checkpoint.game).table_type, path.name)
    return checkpoint


def _sound_records(listing: Listing, first: int, checkpoint: Checkpoint) -> Iterator[Record]:
    """Yield the records from number `first` on, across chunks, until one is damaged or missing."""
    table_type = load_game(checkpoint.game).table_type
    state = checkpoint.state
    number = first
    with suppress(Damaged, FileNotFoundError):
        while bodies := read_chunk(listing.folder, number)[1:]:
            for body in bodies:
                record = records.decode_record(body, number)
                state = record.apply(state)
                records.decode(state, table_type, f"entry {number}")
                yield record
                number += 1


def recover(listing: Listing) -> Listing:
    """Make a new table of what can be salvaged. The damaged one is left as it is."""
    good = salvage(listing)
    game = good.checkpoint.game

    def fill(draft: Listing) -> None:
        tables.copy_chunks(listing.folder, draft.folder, below=good.first)
        start_chunk(draft.folder, good.first, good.checkpoint)
        journal = DiskJournal(draft.folder)
        state = good.checkpoint.state
        for record in good.records:
            journal.append(record, game, state)
            state = record.apply(state)

    return tables.build(tables.free_name(f"{listing.name} (recovered)"), game, fill)
