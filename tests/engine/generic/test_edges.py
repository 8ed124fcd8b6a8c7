from fractions import Fraction
from itertools import product

import pytest


def test_an_edge_keeps_the_better_or_the_worse_d20(lair):
    assert lair.do("attack Ada Drake edge=advantage dice=3,11").fields == {"success": True, "total": 14}
    assert lair.do("save Ada dc=5 edge=disadvantage dice=3,11").fields == {"success": False, "total": 4}


def test_without_the_option_a_condition_keeps_its_numbers_and_one_d20(lair):
    lair.do("effect Drake prone")
    assert lair.do("attack Ada Drake dice=9").fields == {"success": True, "total": 12}


def test_the_option_swaps_the_numbers_of_conditions_in_play_for_edges_and_back(lair):
    lair.do("effect Drake prone", "option condition-edges=yes")
    assert lair.fields("Drake", "defense") == 14
    assert lair.chance("attack Ada Drake") == "3/4"
    lair.do("option condition-edges=no")
    assert lair.chance("attack Ada Drake") == "3/5"


def test_edges_cancel_however_many_there_are_and_the_explanation_names_them(lair):
    lair.do("option condition-edges=yes", "effect Drake prone", "effect Ada poisoned")
    odds = lair.do("odds attack Ada Drake edge=advantage")
    assert odds.fields["chance"] == "1/2"
    assert "advantage from the GM, Drake's prone cancels disadvantage from poisoned" in odds.text
    assert "cancels" in lair.do("attack Ada Drake dice=2").text


def test_the_gm_can_overrule_every_edge_or_give_a_condition_a_number(lair):
    lair.do("option condition-edges=yes", "effect Drake prone")
    assert lair.chance("attack Ada Drake edge=none") == "1/2"
    lair.do("effect Drake prone mod=-1 on=defense")
    assert lair.chance("attack Ada Drake") == "11/20"


def test_a_secret_condition_keeps_its_numbers(lair):
    lair.do("option condition-edges=yes", "effect Ada poisoned secret=yes")
    assert lair.chance("attack Ada Drake") == "2/5"


def test_the_odds_of_an_edge_with_added_dice_are_those_of_every_way_that_they_fall(lair):
    lair.do("effect Ada blessed mod=d4")
    falls = list(product(range(1, 21), range(1, 21), range(1, 5), range(1, 7)))
    hits = sum(max(first, second) + d4 - d6 + 3 >= 14 for first, second, d4, d6 in falls)
    assert lair.chance("attack Ada Drake edge=advantage mod=-d6") == str(Fraction(hits, len(falls)))
    reply = lair.do("attack Ada Drake edge=advantage mod=-d6 dice=2,10,4,3")
    assert reply.fields == {"success": True, "total": 14}
    assert "d4 from blessed" in reply.text


def test_dice_and_edges_reach_damage_and_initiative(lair):
    lair.do("effect Ada marking mod=d6 on=damage", "attack Ada Drake dice=20,4")
    lair.do("effect Ada alert edge=advantage on=initiative", "init Ada dice=4,17")
    assert (lair.fields("Drake", "hp"), lair.fields("Ada", "init")) == (51, 17)


@pytest.mark.parametrize(
    "options", ["mod=d4 secret=yes", "edge=advantage secret=yes", "mod=d4 on=defense", "edge=adv on=damage"]
)
def test_dice_and_edges_are_refused_where_they_could_not_work(lair, options):
    assert lair.refused(f"effect Ada odd {options}")


def test_a_seat_rolls_two_real_d20s_against_a_foe_that_is_plainly_prone(lair):
    lair.do("option condition-edges=yes", "effect Drake prone", "invite Pat Ada", "grant Pat real-dice=yes")
    assert lair.do("attack Ada Drake dice=2,15", seat="Pat").fields == {"success": True, "total": 18}


def test_a_seat_that_may_give_a_modifier_may_give_an_edge(lair):
    lair.do("invite Pat Ada", "grant Pat real-dice=yes options=mod")
    assert lair.do("save Ada dc=9 edge=advantage dice=2,15", seat="Pat").fields["total"] == 16
