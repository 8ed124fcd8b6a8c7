"""Ada has Warrior 4 and 10 hit points."""

import pytest

from tests.engine.tracker.reading import effects


@pytest.fixture(autouse=True)
def ada(yard):
    yard.pc()


def test_w29_a_pc_at_0_is_down_and_can_be_healed(yard):
    yard.do("hurt Ada 50")
    assert yard.fields("Ada", "hp", "dead") == (0, False)
    yard.refused("attack Ada Post")
    yard.do("heal Ada 3")
    assert yard.fields("Ada", "hp") == 3


def test_w29_a_pc_dies_when_the_gm_says_so(yard):
    yard.refused("die Ada")
    yard.do("hurt Ada 10", "die Ada", "rest 3")
    yard.refused("heal Ada 3")
    assert yard.fields("Ada", "hp", "dead") == (0, True)


def test_w29_an_npc_dies_at_0(yard):
    yard.do("hurt Post 99")
    assert yard.fields("Post", "dead")
    yard.refused("heal Post 1")


def test_w28_negative_damage_does_not_heal(yard):
    assert yard.loss("Ada", "hurt Ada 2", "hurt Ada d6-2 dice=1") == 2


def test_w17_healing_does_not_explode_or_pass_the_maximum(yard):
    assert yard.loss("Ada", "hurt Ada 8", "heal Ada d6 dice=6") == 2
    assert yard.loss("Ada", "heal Ada 9") == -2


@pytest.mark.parametrize(
    ("rest", "loss"), [("2", 0), ("3 dice=4", 4), ("8 dice=2,3", 5), ("6 dice=6,1,2", 9)]
)
def test_a_fall_does_a_d6_for_each_3_yards(yard, rest, loss):
    assert yard.loss("Ada", f"hazard Ada fall yards={rest}") == loss


@pytest.mark.parametrize("hazard", ["fire", "drowning", "suffocation"])
def test_fire_and_lack_of_air_do_a_d6_each_round_until_cured(yard, hazard):
    assert yard.loss("Ada", f"hazard Ada {hazard}", "wait 2r dice=2,3") == 5
    assert yard.loss("Ada", f"cure Ada {hazard}", "wait 2r") == 0


@pytest.mark.parametrize(("poison", "each", "face"), [("mild-poison", 1, 2), ("lethal-poison", 2, 6)])
def test_poison_hurts_each_round_until_a_warrior_check(yard, poison, each, face):
    yard.do("set Ada warrior=5")
    assert yard.loss("Ada", f"hazard Ada {poison} dice=3") == 3
    assert yard.loss("Ada", f"wait 1r dice={face - 1}") == each
    assert yard.loss("Ada", f"wait 1r dice={face}") == 0
    assert effects(yard, "Ada") == []


def test_mild_poison_starts_with_a_d3_and_lethal_with_a_d6(yard):
    yard.refused("hazard Ada mild-poison dice=4")
    assert yard.loss("Ada", "hazard Ada lethal-poison dice=6,1") == 7


def test_a_hazard_hurts_as_a_fight_s_round_ends(yard):
    assert yard.loss("Ada", "ambush party", "hazard Ada fire", "next") == 0
    assert yard.loss("Ada", "next dice=4") == 4


def test_death_ends_a_hazard(yard):
    yard.do("set Post hp=2", "hazard Post fire", "wait 1h dice=2")
    assert (yard.fields("Post", "dead"), effects(yard, "Post")) == (True, [])
