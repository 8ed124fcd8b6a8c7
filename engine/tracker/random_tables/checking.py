"""All that is wrong with the random tables of one file, for `runetable check`."""

from collections.abc import Iterator

from engine.refusal import Refusal
from engine.tracker.adventure.parsed import Adventure, Flaw
from engine.tracker.random_tables.catalogue import Catalogue, Entry, rolled_on_by
from engine.tracker.random_tables.faults import faults_of
from engine.tracker.random_tables.result import pieces_of
from engine.tracker.random_tables.rolling import loop_in_words, with_totals
from engine.tracker.random_tables.table import Fault, Row


def entry_faults(catalogue: Catalogue, entry: Entry) -> list[Fault]:
    """List a table's own faults, its loops, and its hooks that roll on no table, in order of line."""
    faults = [*faults_of(entry.table), *_loops(catalogue, entry), *_lost_tables(catalogue, entry)]
    return sorted(faults, key=lambda fault: fault.line)


def _loops(catalogue: Catalogue, entry: Entry) -> Iterator[Fault]:
    for row in entry.table.rows:
        if loop := catalogue.loop_from(entry, row):
            yield Fault(row.line, loop_in_words(row, loop))


def _lost_tables(catalogue: Catalogue, entry: Entry) -> Iterator[Fault]:
    for row in entry.table.rows:
        for piece in pieces_of(row.text, catalogue.verbs):
            if name := rolled_on_by(piece):
                try:
                    catalogue.find(name, entry)
                except Refusal as refusal:
                    yield Fault(row.line, str(refusal).partition("\n")[0])


def _adventure_rows(catalogue: Catalogue) -> Iterator[tuple[Entry, Row]]:
    for entry in catalogue.entries:
        if not entry.table.source:
            yield from ((entry, row) for row in entry.table.rows)


def adventure_flaws(catalogue: Catalogue, adventure: Adventure) -> list[Flaw]:
    """List an adventure's flaws with those of its tables. A row's link to a table elsewhere is not dead."""
    flaws = list(adventure.flaws)
    for entry, row in _adventure_rows(catalogue):
        for piece in pieces_of(row.text, catalogue.verbs):
            if catalogue.linked(piece, entry):
                flaws = [flaw for flaw in flaws if flaw.line != row.line or piece.target not in flaw.message]
    for entry in catalogue.entries:
        if not entry.table.source:
            faults = [*faults_of(entry.table), *_loops(catalogue, entry)]
            flaws += [Flaw(fault.line, fault.text) for fault in faults]
    return flaws


def sample_hooks(catalogue: Catalogue) -> dict[tuple[int, str], str]:
    """Give each hook of an adventure's rows as it might be once its row is rolled, by line and text."""
    samples = {}
    for _, row in _adventure_rows(catalogue):
        totals = {}
        for piece in pieces_of(row.text, catalogue.verbs):
            if piece.kind == "dice":
                totals[piece.target] = 2
            elif piece.kind == "hook":
                samples[row.line, piece.text] = with_totals(piece.text, totals)
    return samples
