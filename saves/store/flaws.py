"""Finds what is wrong with a table that opens: damage to its older history, or a second history."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from saves.store.chunks import RECORDS_PER_CHUNK, Chunk, chunk_starts, conflict_copies, read_chunk
from saves.store.records import read_header


class Flaw(NamedTuple):
    entry: int
    """The first entry of the damaged chunk or of the missing run, by which a header knows the flaw."""
    text: str


def entries_missing(first: int, last: int) -> str:
    if first == last:
        return f"entry {first} is missing"
    return f"entries {first} to {last} are missing"


def two_histories(older: Chunk, newer: Chunk) -> str:
    return f"{older.name} and {newer.name} come from two different histories"


def second_histories(folder: Path) -> list[str]:
    return [f"{copy.name} holds a second history" for copy in conflict_copies(folder)]


def older_flaws(folder: Path, thorough: bool = True) -> Iterator[Flaw]:
    """Yield the flaws before the last chunk. Unless `thorough`, read only the last two, and others' names."""
    starts = chunk_starts(folder)
    if starts and starts[0] > 1:
        yield Flaw(1, entries_missing(1, starts[0] - 1))
    for first, following in pairwise(starts):
        if thorough or following == starts[-1] or following - first > RECORDS_PER_CHUNK:
            yield from _flaws_between(read_chunk(folder, first), read_chunk(folder, following))


def _flaws_between(older: Chunk, newer: Chunk) -> Iterator[Flaw]:
    if older.fault:
        yield Flaw(older.first, older.fault)
    elif older.last + 1 < newer.first:
        yield Flaw(older.last + 1, entries_missing(older.last + 1, newer.first - 1))
    elif older.forks_from(newer):
        yield Flaw(older.first, two_histories(older, newer))


def describe(folder: Path, thorough: bool = True) -> str:
    """Name a table's flaws, other than those that it was recovered with. If it has none, say nothing."""
    known = read_header(folder).known_damage
    older = [flaw.text for flaw in older_flaws(folder, thorough) if flaw.entry not in known]
    return "; ".join([*second_histories(folder), *older])
