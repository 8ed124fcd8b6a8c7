"""A long bestiary has an index, which must never stand in the way of the file."""

import pytest

from content.checking import Checker
from saves.exchange.importing import import_file
from saves.library import bestiary
from tests.player import Player

SIZE = 120


@pytest.fixture
def gm(tmp_path):
    entry = '[imp-{0}]\nname = "Imp {0}"\nhp = {0}\nnotes = ["{1}"]\n'
    file = tmp_path / "imps.toml"
    file.write_text("".join(entry.format(number, "Sly. " * 100) for number in range(1, SIZE + 1)))
    with Player("generic") as player:
        import_file(player.session, file, bestiary=True)
        yield player


@pytest.fixture
def checked(gm, monkeypatch):
    """The keys of the entries that are checked from now on, as by a program that has just started."""
    keys = []
    convert = Checker.convert

    def counting(self, data, kind, key):
        keys.append(key)
        return convert(self, data, kind, key)

    monkeypatch.setattr(Checker, "convert", counting)
    bestiary._file_at.cache_clear()
    return keys


def test_keep_checks_only_the_one_entry(gm, checked):
    gm.do('add "Imp 7"', "keep Imp as=Kept", "add Kept")
    assert (gm.fields("Kept", "hp"), checked) == (7, ["kept"])


def test_an_edit_by_hand_is_seen_and_only_that_entry_is_checked(gm, home, checked):
    file = home / "bestiary" / "generic.toml"
    file.write_text(file.read_text().replace("hp = 7\n", "hp = 9\n"))
    gm.do('add "Imp 7"')
    assert (gm.table.roster()[0].hp, checked) == (9, ["imp-7"])


@pytest.mark.parametrize("damage", [b"", b"\x80", b"no index"])
def test_a_damaged_index_is_remade(gm, home, checked, damage):
    (home / "bestiary" / ".generic.index").write_bytes(damage)
    gm.do('add "Imp 7"')
    assert (gm.table.roster()[0].hp, len(checked)) == (7, SIZE)


def test_a_table_opens_and_plays_without_reading_it(gm, home):
    (home / "bestiary" / "generic.toml").write_text("not TOML")
    gm.reopen()
    assert gm.state["characters"] == []
    assert "not TOML" in gm.refused("add Imp")


def test_a_long_import_is_one_line_of_history_and_can_be_undone(gm):
    gm.reopen()
    assert f"{SIZE} monsters are in your bestiary" in gm.do("undo").text
    assert bestiary.load(gm.session.game) == {}
    gm.do("redo")
    assert len(bestiary.load(gm.session.game)) == SIZE
