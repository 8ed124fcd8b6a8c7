import pytest
import tomli

from engine.generic.state import block_of
from saves.exchange import characters
from tests.saves.frozen import opened, undo_and_redo_everything

WYRM = """
[wyrm]
name = "Wyrm"
hp = 50
multiattack = ["{part}", "Bite"]
legendary = 2
abilities = {{ Dexterity = 14 }}
saves = {{ con = 6 }}
resists = ["Cold"]
traits = [{{ name = "Burrower", text = "It moves through loose earth." }}]

[[wyrm.actions]]
name = "Bite"
attack = 6
damage = [{{ dice = "d10+3", type = "piercing" }}, {{ dice = 2, type = "acid" }}]
"""


@pytest.fixture
def write_bestiary(home):
    def write(text):
        path = home / "bestiary" / "generic.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    return write


def test_a_bestiarys_file_holds_a_whole_stat_block(lair, write_bestiary):
    write_bestiary(WYRM.format(part="bite"))
    lair.do("add Wyrm", "attack Wyrm Ada dice=9,1,1", "hurt Wyrm 9 type=cold")
    assert (lair.fields("Ada", "hp"), lair.fields("Wyrm", "hp")) == (34, 46)
    assert lair.chance("save Wyrm dc=11 ability=dex") == "3/5"


def test_a_multiattack_that_names_no_action_is_pointed_out(lair, write_bestiary):
    write_bestiary(WYRM.format(part="Sting"))
    assert "Sting" in lair.do("add Wyrm").text
    assert lair.do("attack Wyrm Ada dice=1").text.count("attacks") == 1


def test_the_frozen_table_opens_whole_and_plays_on(home):
    with opened(home, "the-drakes-ledge") as session:
        ada, bo, drake = session.table.roster()
        assert session.past.journal.format == 2
        assert (ada.hp, bo.hp, drake.hp) == (20, 35, 55)
        assert drake.used == {"breath": 1, "Legendary": 2}
        assert ada.effects["blessed"].dice == {"rolls": "d4"}
        undo_and_redo_everything(session)
        assert session.run("odds attack Bo Drake").fields["chance"] == "231/400"


def test_an_exported_character_keeps_its_stat_block_and_is_marked_format_2(lair):
    lair.do("trait Drake Scales They shine.", "use Drake Roar", "effect Drake blessed mod=d4")
    drake = lair.table.roster()[2]
    tree = tomli.loads(characters.to_toml(lair.session.game, lair.table, drake))
    file = characters.read(tree, "drake.toml")
    read = file.who
    assert (tree["format"], file.faults) == (2, [])
    assert (block_of(read), read.used, read.effects) == (block_of(drake), drake.used, drake.effects)
