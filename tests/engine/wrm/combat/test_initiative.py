"""Ada, Bo and Cy face Post. The party's initiative die comes first."""

import pytest

from tests.engine.tracker.reading import now, turns


@pytest.fixture(autouse=True)
def party(yard):
    yard.pc()
    for name in ("Bo", "Cy"):
        yard.pc(name, skills="awareness,swords,bows")


@pytest.mark.parametrize(("dice", "first"), [("6,5", "Ada"), ("2,3", "Post"), ("3,3,4,4,1,2", "Post")])
def test_w17_w24_one_plain_d6_for_each_side_with_ties_rolled_again(yard, dice, first):
    yard.do(f"fight dice={dice}")
    assert now(yard) == (1, first)


def test_w24_w26_the_order_holds_and_each_side_acts_once_a_round(yard):
    yard.do("fight dice=5,2")
    assert turns(yard, 8) == ["Bo", "Cy", "Post", "Ada"] * 2
    assert (yard.state["round"], yard.state["clock"]) == (3, 12)


@pytest.mark.parametrize(("dice", "first"), [("3,4", "Ada"), ("3,6", "Post"), ("3,5,1,4", "Post")])
def test_w25_by_option_awareness_adds_2_once(yard, dice, first):
    yard.do("option awareness-initiative=yes", f"fight dice={dice}")
    assert now(yard) == (1, first)


def test_w24_teammates_act_in_any_order(yard):
    yard.do("fight dice=5,2")
    for name in ("Cy", "Ada", "Bo"):
        yard.do(f"attack {name} Post dice=1")
        assert now(yard) == (1, name)
    assert turns(yard, 1) == ["Post"]
    yard.do("next", "attack Bo Post dice=1")
    assert now(yard) == (2, "Bo")


def test_w24_one_passed_over_still_gets_a_turn(yard):
    yard.do("fight dice=5,2", "attack Cy Post dice=1")
    assert turns(yard, 3) == ["Ada", "Bo", "Post"]


def test_w24_a_foe_s_attack_out_of_turn_costs_the_party_nothing(yard):
    yard.do("fight dice=5,2", "attack Post Ada dice=1,1")
    assert now(yard) == (1, "Ada")


def test_w24_a_newcomer_joins_their_side_without_a_roll(yard):
    yard.do("fight dice=2,5", "add Wolf")
    assert yard.state["order"] == ["Post", "Wolf", "Ada", "Bo", "Cy"]


def test_w24_an_ambush_needs_no_roll_and_the_next_fight_rolls_afresh(yard):
    yard.do("ambush foes")
    assert now(yard) == (1, "Post")
    yard.do("end", "fight dice=2,1")
    assert now(yard) == (1, "Ada")


def test_by_option_the_sides_roll_each_round(yard):
    yard.do("option initiative-each-round=yes", "fight dice=5,2", "next", "next", "next", "next dice=1,6")
    assert now(yard) == (2, "Post")


def test_w29_the_fallen_are_skipped(yard):
    yard.do("fight dice=5,2", "hurt Bo 10")
    assert turns(yard, 2) == ["Cy", "Post"]
