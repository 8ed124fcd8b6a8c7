"""`runetable check` for a spreadsheet that is a random table."""

from pathlib import Path

from content.checking import Fault, printable
from engine.core.table_files import TableFile
from engine.games import load_game
from engine.refusal import Malformed
from engine.tracker.random_tables.catalogue import Catalogue
from engine.tracker.random_tables.checking import entry_faults
from engine.tracker.random_tables.files import tables_in
from engine.words import counted
from saves.library import random_tables


def check_table(path: Path, text: str, game_id: str | None) -> tuple[list[Fault], str]:
    """Return a table's faults, and a text that says how it was read. It may roll on those of the library."""
    game = load_game(game_id or "generic")
    file = TableFile(printable(path.name), text)
    try:
        tables_in(file)
    except Malformed as fault:
        raise Malformed(f"{file.name}: {fault}") from None
    catalogue = Catalogue(None, [file, *random_tables.load(game.id)], game.verbs)
    entry = catalogue.entries[0]
    faults = [
        Fault(f"{file.name}, line {fault.line}", (), fault.text) for fault in entry_faults(catalogue, entry)
    ]
    table = entry.table
    size = counted(len(table.rows), "sound row")
    return faults, f"Read as a random table on {table.dice}, with {size}: {counted(len(faults), 'fault')}."
