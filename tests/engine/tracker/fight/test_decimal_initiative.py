import pytest

from engine.tracker.fight.order import in_order
from saves.exchange.importing import import_file
from tests.player import Player


def order(gm):
    return [(who.name, who.init) for who in in_order(gm.table)]


def test_decimals_settle_the_order_and_need_format_2(trio):
    assert trio.table.format_needed() == 1
    assert "Bo's initiative: 3.5." in trio.do("init Bo 3.5").text
    trio.do("add Imp init=3.25", "set Orc init=3,75")
    trio.reopen()
    assert order(trio) == [("Ada", 9), ("Orc", 3.75), ("Bo", 3.5), ("Imp", 3.25)]
    assert trio.table.format_needed() == 2


@pytest.mark.parametrize("line", ["init Bo 12.0", "set Bo init=12.00", "init Bo 12"])
def test_a_whole_number_stays_an_integer_in_format_1(trio, line):
    trio.do(line)
    assert repr(trio.fields("Bo", "init")) == "12"
    assert trio.table.format_needed() == 1


def test_the_place_of_one_who_left_needs_format_2(trio):
    trio.do("init Orc 2.5", "remove Orc")
    assert trio.table.format_needed() == 2


def test_several_can_share_one(trio):
    trio.do("init Bo,Orc -0.5 together=yes")
    assert order(trio)[1:] == [("Bo", -0.5), ("Orc", -0.5)]


@pytest.mark.parametrize(
    ("number", "why"),
    [
        ("1.2345", "at most 3 decimals"),
        ("nan", "not a number"),
        ("1,200", "not a number"),
        ("9999999.5", "outside"),
    ],
)
def test_what_is_no_initiative_is_refused(gm, number, why):
    assert why in gm.refused(f"add Imp init={number}")


def test_a_spreadsheet_and_an_encounter_may_have_decimals(gm, tmp_path):
    (tmp_path / "foes.csv").write_text("name,init\nImp,12.5\nRat,7.0\n")
    import_file(gm.session, tmp_path / "foes.csv")
    gm.do("prepare Ambush Ogre init=9.5", "start Ambush")
    assert sorted(order(gm)) == [("Imp", 12.5), ("Ogre", 9.5), ("Rat", 7)]


@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_every_game_plays_on_with_decimals(game):
    with Player(game) as gm:
        gm.do("add Ada side=party init=30.5", "add Orc init=2.5", "fight", "add Imp", "attack Ada Orc")
        assert gm.fields("Ada", "init") == 30.5
