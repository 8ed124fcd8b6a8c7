"""Ada is 3/5/2, and at 1 of 30 hit points."""

import pytest

HERBALIST = "herbalism,swords,bows"


@pytest.fixture(autouse=True)
def ada(wrm):
    wrm.pc(levels=(3, 5, 2))
    wrm.do("set Ada max-hp=30", "set Ada hp=1")


def test_w31_a_day_of_rest_heals_the_highest_attribute_up_to_the_maximum(wrm):
    assert [wrm.loss("Ada", line) for line in ("rest", "rest 2", "wait 1d", "rest 9")] == [-5, -10, -5, -9]


def test_w31_less_than_a_day_heals_nothing(wrm):
    assert wrm.loss("Ada", "sleep") == 0


def test_w31_herbalism_adds_2_once_however_many_have_it(wrm):
    for name in ("Bo", "Cy"):
        wrm.pc(name, skills=HERBALIST)
        assert wrm.loss("Ada", "rest") == -7


def test_w31_a_herbalist_can_treat_themselves(wrm):
    assert wrm.loss("Ada", "advance Ada skill herbalism", "rest") == -7


@pytest.mark.parametrize("line", ["hurt Bo 10", "sit-out Bo", "set Bo side=foes"])
def test_w31_a_fallen_absent_or_hostile_herbalist_is_no_help(wrm, line):
    wrm.pc("Bo", skills=HERBALIST)
    assert wrm.loss("Ada", line, "rest") == -5


@pytest.mark.parametrize("lines", [["exert Ada"], ["attack Ada Post dice=1"], ["ambush foes", "end"]])
def test_w31_an_active_day_heals_1_even_with_herbalism(yard, lines):
    yard.pc("Bo", skills=HERBALIST)
    assert yard.loss("Ada", *lines, "rest") == -1
    assert yard.loss("Ada", "rest") == -7


def test_w29_rest_brings_round_one_who_is_down(wrm):
    wrm.do("hurt Ada 1", "rest")
    assert wrm.fields("Ada", "hp") == 5


def test_w10_rest_restores_no_fate(wrm):
    wrm.do("set Ada fate=0", "rest 7")
    assert wrm.fields("Ada", "fate") == 0


def test_nobody_rests_in_a_fight(yard):
    yard.do("ambush party")
    yard.refused("rest")
