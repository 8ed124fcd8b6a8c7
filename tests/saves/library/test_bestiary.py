import tomllib
from contextlib import suppress

import pytest

from engine.refusal import Refusal
from tests.player import Player

BOG_THING = """\
[bog-thing]
name = "Bog thing"
hp = "3d8"
defense = 12
attack = 3
damage = "d8"
attacks = 2
save = 1
init_bonus = 0
"""


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.fixture
def file(home, gm):
    (home / "bestiary").mkdir()
    return home / "bestiary" / "generic.toml"


def test_a_kept_monster_is_at_every_table_unhurt(gm):
    with Player("generic", "Other") as other:
        gm.do("add Troll hp=40 defense=15 damage=2d6", "hurt Troll 9", "effect Troll prone", "keep Troll")
        other.do("add troll")
        assert other.fields("Troll", "hp", "defense", "damage", "effects") == (40, 15, "2d6", [])


def test_playing_never_alters_the_entry(gm, file):
    file.write_text(BOG_THING)
    gm.do("add bog-thing attack=9 dice=1,2,3", "hurt Bog 2", "set Bog defense=1")
    assert gm.fields("Bog thing", "max_hp", "attack", "attacks") == (6, 9, 2)
    assert file.read_text() == BOG_THING


def test_only_a_name_is_required(gm, file):
    file.write_text('[imp]\nname = "Imp"\n')
    gm.do("add IMP")
    assert gm.fields("Imp", "hp") > 0


def test_your_own_entry_outranks_the_installed_one_until_forgotten(gm):
    gm.do("add Chief hp=50", "keep Chief as=Goblin", "add Goblin", "forget Goblin", "add Goblin")
    assert [who["hp"] for who in gm.state["characters"]] == [50, 50, 5]
    gm.refused("forget Goblin")


def test_undo_takes_a_keep_back_and_leaves_what_another_table_kept(gm, file):
    gm.do("add Troll", "keep Troll")
    with Player("generic", "Other") as other:
        other.do("add Imp", "keep Imp")
    gm.reopen()
    gm.do("undo")
    assert set(tomllib.loads(file.read_text())) == {"imp"}
    gm.do("redo")
    assert set(tomllib.loads(file.read_text())) == {"imp", "troll"}


@pytest.mark.parametrize("line", ['keep Imp as="Bog thing"', 'forget "Bog thing"'])
def test_undo_restores_an_entry_that_was_replaced_or_forgotten(gm, file, line):
    file.write_text(BOG_THING)
    gm.do("add Imp", line, "undo", "add bog-thing dice=1,2,3")
    assert gm.fields("Bog thing", "hp", "defense", "attack", "damage", "attacks") == (6, 12, 3, "d8", 2)


def test_asking_the_odds_of_a_keep_writes_nothing(gm, file):
    gm.do("add Imp", "odds keep Imp")
    assert not file.exists()


@pytest.mark.parametrize(
    "bad",
    [
        b"[imp\n",
        b"[imp]\nhp = 3\n",
        b'[imp]\nname = "Imp"\nattack = "high"\n',
        b'[imp]\nname = "Imp"\ndefence = 12\n',
        b'[imp]\nname = "Imp"\nhp = "lots"\n',
        b'[imp]\nname = "Imp"\ndamage = "d6 fire"\n',
        b'[imp]\nname = "\x81mp"\n',
    ],
)
def test_a_bad_file_is_named_and_never_overwritten(gm, file, bad):
    gm.do("add Troll")
    file.write_bytes(bad)
    for line in ("add Imp", "keep Troll"):
        assert "generic.toml" in gm.refused(line)
    gm.do("hurt Troll 1")
    assert file.read_bytes() == bad


def test_keeping_loses_no_entry_of_a_file_that_uses_one_name_twice(gm, file):
    gm.do("add Troll")
    file.write_text('[imp]\nname = "Imp"\nhp = 3\n\n[big-imp]\nname = "Imp"\nhp = 9\n')
    with suppress(Refusal):
        gm.do("keep Troll")
    assert {3, 9} <= {entry.get("hp") for entry in tomllib.loads(file.read_text()).values()}


def test_undo_and_redo_leave_an_entry_that_was_edited_since(gm, file):
    gm.do("add Wyrm hp=40", "keep Wyrm")
    edited = '# Mine\n[wyrm]\nname = "Wyrm"\nhp = 77\n'
    file.write_text(edited)
    for step in ("undo", "redo"):
        assert "left as it is" in gm.do(step).text
        assert file.read_text() == edited
