"""Format 2 tables with chosen traditions and portraits must open in every release. Never remake them."""

from engine.tracker.roster.stored import Portrait
from tests.saves.frozen import opened, undo_and_redo_everything


def test_a_duel_table_keeps_its_traditions(home):
    with opened(home, "the-lantern-club") as session:
        assert session.past.journal.format == 2
        assert [wizard.tradition for wizard in session.table.roster()] == ["fairy", "necromancer"]
        assert session.table.duel.rival.stats["armor"] == 10
        assert "Ada's tradition is now Shaman." in session.run("log 100").text
        undo_and_redo_everything(session)


def test_a_gms_table_keeps_its_portraits(home):
    with opened(home, "the-painted-hall") as session:
        assert session.past.journal.format == 2
        assert [who.portrait for who in session.table.roster()] == [
            Portrait(head="helm", robe="teal", hair="red", skin="olive"),
            Portrait(head="hood"),
        ]
        assert "Bo's portrait: head hood." in session.run("log 100").text
        undo_and_redo_everything(session)
