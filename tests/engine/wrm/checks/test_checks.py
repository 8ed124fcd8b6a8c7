"""Ada is 4/3/3, with Swords, Daggers and Bows."""

import pytest


@pytest.fixture(autouse=True)
def ada(wrm):
    wrm.pc()


@pytest.fixture
def guard(wrm):
    wrm.pc("Guard", skills="awareness,swords,lore")
    return "check Ada rogue versus=Guard their=mage"


def test_w14_matching_succeeds_and_a_1_can_too(wrm):
    assert wrm.passes("check Ada warrior dl=7 dice=3")
    assert not wrm.passes("check Ada warrior dl=7 dice=2")
    assert wrm.passes("check Ada warrior dl=5 dice=1")


def test_the_ladder_runs_from_5_to_13(wrm):
    for name, dl in {"easy": 5, "routine": 7, "challenging": 9, "hard": 11, "extreme": 13}.items():
        assert wrm.passes(f"check Ada warrior dl={name} mod={dl - 5} dice=1")
        assert not wrm.passes(f"check Ada warrior dl={name} mod={dl - 6} dice=1")


def test_w16_only_a_skilled_check_explodes_and_without_limit(wrm):
    assert wrm.total("check Ada rogue dl=9 skill=daggers dice=6,6,2") == 19
    assert wrm.total("check Ada rogue dl=9 skill=thievery dice=6") == 9
    wrm.refused("check Ada rogue dl=9 dice=6,6,2")
    wrm.refused("check Ada rogue dl=9 skill=daggers dice=6")
    assert wrm.total(f"check Ada rogue dl=9 skill=daggers dice={'6,' * 30}1") == 186


def test_w16_a_skilled_npc_explodes_too(wrm):
    wrm.do("add Bandit")
    assert wrm.total("check Bandit warrior dl=9 skill=riding dice=6,2") == 15


def test_w9_a_skill_aids_another_attribute_while_its_own_is_above_0(wrm):
    assert wrm.total("check Ada mage dl=9 skill=swords dice=2") == 7
    wrm.do("set Ada warrior=0")
    assert wrm.total("check Ada mage dl=9 skill=swords dice=6") == 9


def test_w15_a_second_skill_adds_once_and_only_by_option(wrm):
    line = "check Ada rogue dl=9 skill=daggers second={} dice=1"
    wrm.refused(line.format("bows"))
    wrm.do("option second-skill=yes")
    assert [wrm.total(line.format(second)) for second in ("bows", "daggers", "lore")] == [8, 6, 6]
    wrm.refused(line.format("bows,swords"))


def test_only_the_skilled_succeed_without_a_roll(wrm):
    assert wrm.passes("check Ada rogue dl=13 skill=bows auto=yes")
    wrm.refused("check Ada rogue dl=5 skill=thievery auto=yes")


def test_w19_the_active_side_wins_a_tie(wrm, guard):
    assert wrm.passes(f"{guard} dice=4,4")
    assert not wrm.passes(f"{guard} dice=4,5")


def test_w19_a_guard_with_awareness_sets_a_dl_of_d6_plus_mage_plus_2(wrm, guard):
    assert wrm.passes(f"{guard} their-skill=awareness dice=5,3")
    assert not wrm.passes(f"{guard} their-skill=awareness dice=4,3")


def test_w19_a_skilled_passive_roll_explodes(wrm, guard):
    assert wrm.passes(f"{guard} their-skill=awareness mod=4 dice=5,6,1")
    assert not wrm.passes(f"{guard} their-skill=awareness mod=4 dice=5,6,2")


def test_w20_the_fixed_option_replaces_the_passive_die_with_3(wrm, guard):
    wrm.do("option fixed-opposed=yes")
    assert wrm.passes(f"{guard} their-skill=awareness dice=5")
    assert not wrm.passes(f"{guard} their-skill=awareness dice=4")


def test_w21_modifiers_to_the_roll_and_the_dl_are_apart(wrm, guard):
    assert wrm.do("check Ada warrior dl=7 mod=2 dice=1").fields == {"success": True, "total": 7}
    assert wrm.do("check Ada warrior dl=7 dl-mod=2 dice=4").fields == {"success": False, "total": 8}
    assert wrm.do("check Ada warrior dl=7 dl-mod=-2 dice=1").fields == {"success": True, "total": 5}
    assert not wrm.passes(f"{guard} dl-mod=1 dice=4,4")


@pytest.mark.parametrize("most", [9, 10])
def test_w30_serious_wounds_are_strictly_under_half_and_optional(wrm, most):
    line = "check Ada warrior dl=7 dice=3"
    wrm.do(f"set Ada max-hp={most}", "set Ada hp=4")
    assert wrm.total(line) == 7
    wrm.do("option serious-wounds=yes")
    assert wrm.total(line) == 4
    wrm.do("set Ada hp=5")
    assert wrm.total(line) == 7


def test_several_check_at_once_each_with_their_own_die(wrm, guard):
    text = wrm.do("check Ada,Guard mage dl=7 skill=awareness dice=2,2").text
    assert text.index("Failure") < text.index("Success")


def test_the_mounts_option_brings_riding_and_driving_checks(wrm):
    wrm.refused("manoeuvre Ada canter")
    wrm.do("option mounts=yes", "advance Ada skill riding", "set Ada warrior=1")
    for feat, face in {"canter": 2, '"tight turn"': 4, "jump": 4}.items():
        assert wrm.passes(f"manoeuvre Ada {feat} dice={face}")
        assert not wrm.passes(f"manoeuvre Ada {feat} dice={face - 1}")
    wrm.do("set Ada warrior=4")
    for feat in ("gallop", '"sudden stop"'):
        assert wrm.passes(f"manoeuvre Ada {feat} vehicle=yes dice=5")
        assert not wrm.passes(f"manoeuvre Ada {feat} vehicle=yes dice=4")


def test_w29_the_fallen_make_no_checks(wrm):
    wrm.do("option mounts=yes", "hurt Ada 10")
    wrm.refused("check Ada warrior dl=5")
    wrm.refused("manoeuvre Ada canter")
