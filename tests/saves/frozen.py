"""Opens the frozen format 2 tables, and walks through their histories."""

import shutil
from pathlib import Path

from engine.log.entries import rows_of
from saves.session import Session
from saves.store import tables

FROZEN = Path(__file__).parent / "format-2"


def opened(home, folder):
    shutil.copytree(FROZEN / folder, home / "tables" / folder)
    return Session(*tables.tables(), "a test")


def undo_and_redo_everything(session):
    """Check that every entry can be shown, undone and redone."""
    table = session.table
    entries = list(session.past.standing())
    assert all(rows_of(entry) for entry in entries)
    for _ in entries:
        session.run("undo")
    assert not session.table.characters
    for _ in entries:
        session.run("redo")
    assert session.table == table
