"""What format 1 stored must open whole in every release. Never remake these samples."""

import shutil
from pathlib import Path

import pytest

from engine.log.entries import rows_of
from saves.exchange import bundle
from saves.exchange.importing import import_file
from saves.session import Session
from saves.store import tables
from tests.player import Player

FROZEN = Path(__file__).parent / "format-1"
FILES = FROZEN / "files"


@pytest.mark.parametrize(
    ("folder", "summary"),
    [
        ("friday-ladder", "Corvin against Old Maud, turn 3: Corvin to move"),
        ("the-sunken-vault", "Day 3, 14:30: round 1, Brona's turn"),
        ("the-cold-barrow", "Day 1, 09:30: round 1, Lys's turn"),
        ("the-weeping-pass", "Day 4, 09:30: 4 in the party, 3 foes"),
    ],
)
def test_a_format_1_table_opens_and_undoes_to_its_start(home, folder, summary):
    shutil.copytree(FROZEN / folder, home / "tables" / folder)
    with Session(*tables.tables(), "a test") as session:
        table = session.table
        assert session.game.summary(table) == summary
        assert session.run("log 1000").text and session.run("show players").text
        assert all(rows_of(entry) for entry in session.past.standing())
        steps = len(list(session.past.standing()))
        for _ in range(steps):
            session.run("undo")
        assert not session.table.characters
        for _ in range(steps):
            session.run("redo")
        assert session.table == table


@pytest.mark.parametrize(
    ("game", "name", "fields"),
    [
        ("astral", "Ilsabet", {"rank": 39, "magic": 195, "wins": 1, "losses": 1}),
        ("generic", "Wren", {"hp": 11, "counters": {"arrows": 17}, "notes": ["Owes the guild"]}),
        ("wrm", "Lys", {"mana": 4, "max_mana": 12, "talents": ["Channeller"], "silver": 40}),
        ("empress", "Sel", {"spirit": 10, "xp": 5, "stored": ["Magic Missile", "Sleep"], "focus_free": 2}),
    ],
)
def test_a_format_1_character_imports(game, name, fields):
    with Player(game) as player:
        import_file(player.session, FILES / "characters" / f"{name.lower()}.toml")
        assert player.fields(name, *fields) == tuple(fields.values())


def test_format_1_homebrew_plays(home):
    shutil.copytree(FILES / "homebrew", home / "homebrew")
    with Player("empress") as gm:
        gm.do("homebrew house-rules", "add Pikeman", "add Peasant hp=30 side=party")
        assert "d12 [11]" in gm.do("attack Pikeman Peasant dice=15,11").text
        assert (gm.fields("Pikeman", "hp"), gm.fields("Peasant", "hp")) == (9, 19)
    with Player("wrm") as gm:
        gm.do(
            "homebrew house-rules", "add apprentice-mage", "give Apprentice hail", "add Rat hp=10 defense=1"
        )
        gm.do("cast Apprentice hail Rat dice=5,3")
        assert gm.fields("Rat", "hp") == 6


def test_a_format_1_bestiary_and_packed_table_open(home):
    shutil.copytree(FILES / "bestiary", home / "bestiary")
    with Session(bundle.unpack(FILES / "the-sunken-vault.runetable"), "a test") as session:
        session.run("add Ettin")
        assert [(who.name, who.max_hp) for who in session.table.roster()][-1] == ("Ettin", 30)
        assert session.table.roster()[0].name == "Brona"
