"""Copies each history that a damaged or forked table holds into a new table."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from engine.games import load_game
from saves.store import flaws, records, tables
from saves.store.chunks import RECORDS_PER_CHUNK, Chunk, chunk_starts, conflict_copies, read_chunk
from saves.store.faults import Damaged, TooNew
from saves.store.journal import write_chunks
from saves.store.listing import Listing
from saves.store.records import Record


@dataclass(frozen=True)
class Salvage:
    """One history, as its chunks in order. The last is sound; older ones may have gaps."""

    chunks: list[Chunk]

    def __str__(self) -> str:
        end = self.chunks[-1]
        latest = end.latest()
        if not isinstance(latest, Record):
            return f"entry {end.last}: {latest.summary}"
        day_and_minute = latest.at[:16].replace("T", " ")
        return f"entry {end.last}, of {day_and_minute}: {latest.summary}"


def salvage(listing: Listing) -> list[Salvage]:
    """Find each history in a table's folder, the longest first, or raise `Damaged` if there is none."""
    if isinstance(listing.fault, TooNew):
        raise listing.fault
    with listing.reading():
        versions = _versions(listing)
        found: list[Salvage] = []
        used: list[Chunk] = []
        for chunk in sorted(versions, key=lambda chunk: (chunk.first, chunk.last), reverse=True):
            if chunk in used:
                continue
            end = _sound_part(chunk)
            if end is None or any(end.is_start_of(other) for other in used):
                continue
            older = _chunks_before(end, versions)
            used += [*older, chunk]
            found.append(Salvage([*older, end]))
        if not found:
            raise Damaged("no good state is left to recover")
    return found


def _versions(listing: Listing) -> list[Chunk]:
    """Read every version of every chunk, in order, and mend each checkpoint that can be worked out."""
    folder = listing.folder
    files = [read_chunk(folder, first) for first in chunk_starts(folder)] + conflict_copies(folder)
    versions: list[Chunk] = []
    for file in sorted(files, key=lambda chunk: chunk.first):
        for side in file.sides():
            if side.bodies[0] is None and any(side.bodies):
                versions.append(_with_new_checkpoint(side, versions, listing))
            else:
                versions.append(side)
    return versions


def _with_new_checkpoint(chunk: Chunk, earlier: list[Chunk], listing: Listing) -> Chunk:
    """Replace a damaged checkpoint with the end of the chunk before, or with a new table for the first."""
    before = [other for other in earlier if other.last + 1 == chunk.first and not other.fault]
    if len(before) == 1 and before[0].first < chunk.first:
        try:
            checkpoint = before[0].next_checkpoint()
        except Damaged:
            return chunk
    elif chunk.first == 1 and listing.game:
        checkpoint = tables.first_checkpoint(load_game(listing.game))
    else:
        return chunk
    return Chunk(chunk.first, chunk.name, records.seal(checkpoint) + records.after_first_block(chunk.data))


def _sound_part(chunk: Chunk) -> Chunk | None:
    """Cut a chunk short at its first damage. There is nothing left if its checkpoint holds no whole table."""
    bodies = []
    with suppress(Damaged):
        table_type = load_game(chunk.checkpoint.game).table_type
        state = chunk.checkpoint.state
        records.decode(state, table_type, chunk.name)
        bodies.append(chunk.bodies[0])
        for number, body in enumerate(chunk.bodies[1:], chunk.first):
            state = records.decode_record(body, number).apply(state)
            records.decode(state, table_type, f"entry {number}")
            bodies.append(body)
    if not bodies:
        return None
    return Chunk(chunk.first, chunk.name, b"".join(records.sealed(body) for body in bodies if body))


def _chunks_before(end: Chunk, versions: list[Chunk]) -> list[Chunk]:
    """Choose the older chunks of the history that `end` finishes."""
    chosen = [end]
    for first in sorted({chunk.first for chunk in versions if chunk.first < end.first}, reverse=True):
        fitting = [chunk for chunk in versions if chunk.first == first and _may_precede(chunk, chosen[-1])]
        if fitting:
            chosen.append(max(fitting, key=lambda chunk: (not chunk.fault, chunk.last)))
    return chosen[:0:-1]


def _may_precede(older: Chunk, newer: Chunk) -> bool:
    if older.fault or older.torn:
        return True
    if older.last + 1 < newer.first:
        # A sound chunk with room left is where some other history stopped.
        return older.record_count >= RECORDS_PER_CHUNK
    return not older.forks_from(newer)


def recover(listing: Listing, good: Salvage) -> Listing:
    """Make a new table of one salvaged history. The old table is left as it is."""
    # Play would go on in the old table, and be missing from the new.
    listing.refuse_if_open()
    name = tables.free_name(f"{listing.name} (recovered)")
    return tables.build(name, good.chunks[-1].checkpoint.game, partial(_fill, listing, good))


def _fill(source: Listing, good: Salvage, draft: Listing) -> None:
    write_chunks(draft.folder, good.chunks)
    header = records.read_header(draft.folder)
    with suppress(Damaged):
        header = replace(records.read_header(source.folder), name=header.name, game=header.game)
    known_damage = tuple(flaw.entry for flaw in flaws.older_flaws(draft.folder))
    header = replace(header, known_damage=known_damage)
    if known_damage:
        # The first release would fail at the gaps, and refuse the table's pack.
        header = replace(header, format=max(header.format, records.FORMAT_WITH_GAPS))
    records.write_header(draft.folder, header)
