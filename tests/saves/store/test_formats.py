"""A table, a pack or a character file is marked format 2 only once it holds something that needs it."""

import tomllib

import pytest

from engine.core.events import DiceRolled
from engine.core.table import Character
from saves.exchange import bundle, characters
from saves.store import recovery, tables
from saves.store.records import read_header
from tests.player import Player


@pytest.fixture(autouse=True)
def new_things(monkeypatch):
    """Have a roll, and anyone called Newt, stand for what format 1 lacks."""
    monkeypatch.setattr(DiceRolled, "since_format", 2)
    monkeypatch.setattr(Character, "format_needed", lambda who: 2 if who.name == "Newt" else 1)


def format_of(listing):
    return read_header(listing.folder).format


@pytest.mark.parametrize("entries", [0, 1, 50])
@pytest.mark.parametrize("line", ["roll d6 dice=3", "wizard Newt"])
def test_a_table_is_marked_when_it_first_needs_it_and_stays_so(astral, entries, line):
    for number in range(entries):
        astral.do(f"wizard W{number}")
    assert format_of(astral.listing) == 1
    astral.do(line)
    assert format_of(astral.listing) == 2
    astral.do("undo", *(f"wizard X{number}" for number in range(51)))
    astral.reopen()
    assert format_of(astral.listing) == astral.session.past.journal.format == 2
    assert len(list(astral.session.past.standing())) == entries + 51


def test_every_copy_keeps_the_mark(astral, tmp_path):
    astral.do("wizard Newt")
    astral.session.close()
    (tmp_path / "packed").write_bytes(bundle.pack_table(astral.listing))
    assert format_of(bundle.unpack(tmp_path / "packed")) == 2
    assert format_of(tables.duplicate(astral.listing, "Copy")) == 2
    assert format_of(tables.rename(astral.listing, "Other")) == 2
    (astral.listing.folder / "table.toml").unlink()
    damaged = tables.find("Test")
    assert format_of(recovery.recover(damaged, *recovery.salvage(damaged))) == 2


def test_a_character_file_has_the_format_of_its_own_character(astral):
    astral.do("wizard Ada", "wizard Newt")
    files = [characters.to_toml(astral.session.game, astral.table, who) for who in astral.table.roster()]
    assert [tomllib.loads(file)["format"] for file in files] == [1, 2]


def test_the_working_of_a_past_roll_is_not_taken_for_later_dice():
    with Player("empress") as gm:
        gm.do("pc Ivo class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=10 hp=5")
        gm.do("level Ivo warrior force=yes dice=4")
        (ivo,) = gm.table.roster()
        assert ivo.levels[-1].working == "d8 [4] = 4"
        assert format_of(gm.listing) == 1
        assert "format = 1" in characters.to_toml(gm.session.game, gm.table, ivo)
