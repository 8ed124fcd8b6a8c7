"""Copies the last good state of a damaged table into a new one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from engine.games import game_called
from saves.store import records
from saves.store import tables as shelf
from saves.store.faults import Damaged, TooNew
from saves.store.journal import Journal, chunk_path, chunk_starts, start_chunk
from saves.store.listing import Listing
from saves.store.patch import patched
from saves.store.records import Checkpoint, Record


@dataclass(frozen=True)
class Salvage:
    """The newest sound checkpoint, and the unbroken line of sound records after it."""

    first: int
    checkpoint: Checkpoint
    records: list[Record]

    def __str__(self) -> str:
        if not self.records:
            return f"entry {self.first - 1}: {self.checkpoint.summary}"
        last = self.records[-1]
        return (
            f"entry {self.first + len(self.records) - 1}, of {last.at[:16].replace('T', ' ')}: {last.summary}"
        )


def salvage(listing: Listing) -> Salvage:
    if isinstance(listing.fault, TooNew):
        raise listing.fault
    with listing.reading():
        starts = chunk_starts(listing.folder)
        for first in reversed(starts):
            path = chunk_path(listing.folder, first)
            with suppress(Damaged):
                checkpoint = records.checkpoint_from(records.split(path.read_bytes()).bodies[0], path)
                kind = game_called(checkpoint.game).table_type
                records.converted(checkpoint.state, kind, path.name)
                return Salvage(first, checkpoint, list(_sound_records(listing, first, checkpoint)))
        if listing.game:
            checkpoint = shelf.blank(game_called(listing.game))
            if sound := list(_sound_records(listing, 1, checkpoint)):
                return Salvage(1, checkpoint, sound)
        raise Damaged("no good state is left to recover")


def _sound_records(listing: Listing, first: int, checkpoint: Checkpoint) -> Iterator[Record]:
    kind, state, number = game_called(checkpoint.game).table_type, checkpoint.state, first
    with suppress(Damaged, FileNotFoundError):
        while bodies := records.split(chunk_path(listing.folder, number).read_bytes()).bodies[1:]:
            for body in bodies:
                record = records.record_from(body, number)
                state = patched(state, record.before, record.after)
                records.converted(state, kind, f"entry {number}")
                yield record
                number += 1


def recover(listing: Listing) -> Listing:
    good = salvage(listing)
    game = good.checkpoint.game

    def fill(draft: Listing) -> None:
        state = good.checkpoint.state
        shelf.copy_chunks(listing.folder, draft.folder, below=good.first)
        start_chunk(draft.folder, good.first, good.checkpoint)
        journal = Journal(draft.folder)
        for record in good.records:
            journal.append(record, game, state)
            state = patched(state, record.before, record.after)

    return shelf.made(shelf.free_name(f"{listing.name} (recovered)"), game, fill)
