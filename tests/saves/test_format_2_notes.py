"""A format 2 table whose notes were changed must open whole in every later release. Never remake it."""

import shutil
from pathlib import Path

from saves.session import Session
from saves.store import tables

FROZEN = Path(__file__).parent / "format-2" / "the-old-well"


def test_a_table_with_changed_notes_opens_whole_and_undoes_to_its_start(home):
    shutil.copytree(FROZEN, home / "tables" / FROZEN.name)
    with Session(*tables.tables(), "a test") as session:
        table = session.table
        notes = session.run("notes").text
        assert session.past.journal.format == 2
        assert notes.splitlines() == [
            "#5 Day 1, 08:00. Public note: The key is in the bucket.",
            "#4 Day 1, 08:00. Public note: The rope is frayed.",
            "#3 Day 1, 08:00. Secret note: The third rung is a trap.",
            "Ada #1. Secret note: Fears the dark",
        ]
        log = session.run("show players").fields["state"]["log"]
        assert [line for line in log if "Note" in line] == [
            "Note: The rope is frayed.",
            "Note: The key is in the bucket.",
        ]
        steps = len(list(session.past.standing()))
        for _ in range(steps):
            session.run("undo")
        assert not session.table.characters
        for _ in range(steps):
            session.run("redo")
        assert (session.table, session.run("notes").text) == (table, notes)
