"""What the players' view says of who is next, the last roll and portraits."""

import pytest

from engine.tracker.scene import Scene
from engine.tracker.views import players
from tests.player import Player


def seen(gm):
    return players.view(Scene(gm.table, gm.session.context()))


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do(
            "add Ada hp=20 init=9 side=party attack=3 defense=10",
            "add Troll hp=77 init=5 attack=6 defense=12",
            "add Imp hp=4 init=3",
            "fight",
        )
        yield player


def test_next_passes_over_the_fallen_and_goes_round(gm):
    assert seen(gm)["next"] == "Troll"
    gm.do("hurt Troll 77")
    assert seen(gm)["next"] == "Imp"
    gm.do("next")
    assert seen(gm)["next"] == "Ada"


def test_a_hidden_character_is_never_next(gm):
    gm.do("add Spy init=7 hidden=yes")
    before = seen(gm)
    assert before["next"] == "Troll"
    gm.do("next", "roll d20")
    assert seen(gm) == before


def test_nobody_is_next_before_the_order_is_rolled_again(gm):
    gm.do("option initiative-each-round=yes", "next")
    assert seen(gm)["next"] == "Imp"
    gm.do("next")
    assert seen(gm)["next"] is None


def test_the_last_roll_has_a_total_only_for_the_party(gm):
    gm.do("attack Ada Troll dice=5")
    roll = seen(gm)["last_roll"]
    assert (roll["total"], roll["outcome"], roll["favors"]) == (8, "Miss", "foes")
    gm.do("attack Troll Ada dice=2")
    roll = seen(gm)["last_roll"]
    assert (roll["total"], roll["outcome"], roll["favors"]) == (None, "Miss", "party")


def test_a_secret_roll_is_not_the_last(gm):
    gm.do("roll d20 dice=17", "roll d20 dice=4 secret=yes", "note the bell tolls")
    assert seen(gm)["last_roll"]["total"] == 17


def test_a_chosen_portrait_is_seen(gm):
    gm.do("portrait Ada robe=gold")
    assert seen(gm)["characters"][0]["portrait"]["robe"] == "gold"
