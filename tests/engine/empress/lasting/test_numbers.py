"""Modifiers to numbers and rolls, and what becomes of damage."""

import pytest

from tests.player import Player

SHIELD = (
    "hit_class = { melee = 17, missile = 19 }, "
    'modifiers = [{ on = "damage taken", by = -1, when = ["attack"] }]'
)


def modifier(on, by, more=""):
    return f'modifiers = [{{ on = "{on}", by = {by!r}{more} }}]'


@pytest.mark.parametrize(
    ("on", "field", "expected"),
    [("hit class", "hc", 15), ("initiative", "initiative", 3), ("move", "move", 33), ("mind", "mind", 13)],
)
def test_a_modifier_changes_a_number_until_it_ends(gm, under, on, field, expected):
    under("Ada", modifier(on, 3))
    assert gm.fields("Ada", field) == expected
    gm.do("cure Ada ward")
    assert gm.fields("Ada", field) == expected - 3


@pytest.mark.parametrize(
    ("on", "totals"),
    [("rolls", [7, 7, 7]), ("attack", [7, 5, 5]), ("save", [5, 7, 5]), ("check", [5, 5, 7])],
)
def test_a_modifier_bears_on_its_own_rolls_alone(gm, under, on, totals):
    under("Ada", modifier(on, 2))
    lines = ["attack Ada Orc", "save Ada mind dc=10", "check Ada mind dc=10"]
    assert [gm.total(f"{line} dice=5") for line in lines] == totals


def test_a_modifier_may_need_a_situation_an_ability_or_a_skill(gm, under):
    under("Ada", modifier("save", 3, ', when = ["fire", "spirit"]'))
    under("Ada", modifier("skill", 2, ', when = ["stealth"]'), name="hush")
    saves = ["mind", "mind situation=fire", "spirit"]
    assert [gm.total(f"save Ada {save} dc=10 dice=5") for save in saves] == [5, 8, 8]
    assert [gm.passes(f"skill Ada {skill} dice=3") for skill in ("stealth", "medicine")] == [True, False]


def test_a_modifier_may_fail_in_armor(gm, under):
    under("Ada", modifier("hit class", 5, ', unless = ["armor"]'))
    assert gm.fields("Ada", "hc") == 17
    gm.do("give Ada padded")
    assert gm.fields("Ada", "hc") == 14


def test_dice_in_an_amount_are_rolled_once_as_it_is_put_on(gm, under):
    under("Ada", modifier("hit class", "d4 + level"), "dice=3")
    gm.reopen()
    assert gm.fields("Ada", "hc") == 16
    assert gm.table.format_needed() == 2


def test_an_amount_that_cannot_be_read_is_refused_on_loading(gm, brew):
    brew("conditions", '[ward]\ndoes = { doubles = "lots per level" }')
    assert "doubles" in gm.refused("homebrew mine")


def test_a_percentage_of_a_roll_is_refused_on_loading(gm, brew):
    brew("conditions", f"[ward]\ndoes.{modifier('attack', 50, ', percent = true')}")
    assert "cannot be a percentage" in gm.refused("homebrew mine")


def test_another_game_refuses_what_it_cannot_play(home):
    folder = home / "homebrew" / "generic" / "mine"
    folder.mkdir(parents=True)
    (folder / "conditions.toml").write_text("[ward]\ndoes.unseen = true")
    with Player("generic") as player:
        assert "does" in player.refused("homebrew mine")


def test_an_edit_reaches_a_condition_that_is_on_unless_it_has_rolled_or_counted(gm, under):
    under("Ada", modifier("hit class", 1))
    under("Orc", modifier("hit class", 2))
    assert gm.fields("Ada", "hc") == 14
    under("Orc", modifier("hit class", "d4"), "dice=3")
    assert (gm.fields("Ada", "hc"), gm.fields("Orc", "hc")) == (14, 15)


def test_an_ability_lowered_to_nothing_puts_them_down_until_it_ends(gm, under):
    under("Ada", modifier("dexterity", -50, ", percent = true"))
    assert gm.fields("Ada", "dexterity") == 5
    assert "incapacitated" in under("Ada", modifier("dexterity", -5), name="numb").text
    gm.do("cure Ada numb")
    assert gm.fields("Ada", "status") == "ok"


def test_a_fixed_hit_class_goes_by_reach_and_counts_only_if_better(gm, under):
    under("Ada,Orc", SHIELD)
    gm.do("add Archer hp=9", "give Archer longbow", "add Fist hp=9", "set Orc hc=18")
    assert (gm.fields("Ada", "hc"), gm.fields("Orc", "hc")) == (17, 18)
    assert gm.chance("attack Fist Ada") == "3/20"
    assert gm.chance("attack Archer Ada with=longbow") == "1/20"


def test_a_point_comes_off_each_hit_and_off_nothing_else(gm, under):
    under("Ada", SHIELD)
    assert gm.loss("Ada", "attack Orc Ada dice=18,4") == 3
    assert gm.loss("Ada", "attack Orc Ada dice=18,1") == 0
    assert gm.loss("Ada", "hurt Ada 4") == 4


def test_the_sheet_and_the_log_explain_it(gm, under):
    assert "melee HC 17, missile HC 19, -1 damage taken (attack)" in under("Ada", SHIELD).text
    (line,) = [line for line in gm.sheet(gm.table.roster()[0]) if line.label == "Hit Class"]
    assert [(term.name, term.value) for term in line.workings[0].terms] == [("size", 12), ("ward", 5)]
    assert "19 against missiles" in line.about


def test_attacks_against_the_bearer_may_go_by_what_the_attacker_is(gm, under, brew):
    brew("bestiary", '[wight]\nkinds = ["undead"]')
    under("Ada", modifier("attacks against", -3, ', reach = "melee", when = ["undead"]'))
    gm.do("add wight")
    assert [gm.total(f"attack {foe} Ada dice=9") for foe in ("Orc", "wight")] == [9, 6]


def test_a_secret_on_the_target_leaves_the_attackers_total_alone(gm, under):
    under("Orc", modifier("attacks against", 2), "secret=yes")
    reply = gm.do("attack Ada Orc dice=11,1")
    assert (reply.fields["total"], reply.fields["success"]) == (11, True)


@pytest.mark.parametrize(("percent", "dealt"), [(40, 7), (200, 15), (-25, 4), (-100, 1)])
def test_damage_dealt_is_scaled_and_rounded_up(gm, under, percent, dealt):
    under("Ada", modifier("damage", percent, ', percent = true, reach = "melee"'))
    assert gm.loss("Orc", "attack Ada Orc dice=15,5") == dealt


def test_damage_taken_is_scaled(gm, under):
    under("Ada", modifier("damage taken", 200, ", percent = true"))
    assert gm.loss("Ada", "hurt Ada 4") == 12


def test_each_die_is_lowered_to_no_less_than_one_before_a_save_halves_it(gm, under):
    under("Ada", modifier("damage taken per die", -1, ', when = ["fire"]'))
    blast = "save Ada dexterity dc=10 damage=3d6 half=yes"
    assert gm.loss("Ada", f"{blast} situation=fire dice=2,1,4,6") == 9
    assert gm.loss("Ada", f"{blast} situation=fire dice=15,1,4,6") == 5
    assert gm.loss("Ada", f"{blast} dice=2,1,4,6") == 11


def test_mundane_missiles_may_be_ignored(gm, under):
    under("Ada", 'ignores = [{ reach = "missile", unless = ["magical"] }]')
    assert gm.loss("Ada", "attack Orc Ada dice=15,4") == 4
    gm.do("give Orc longbow")
    assert gm.loss("Ada", "attack Orc Ada with=longbow dice=15,4") == 0
    assert gm.loss("Ada", "attack Orc Ada with=longbow situation=magical dice=15,4") == 4


def test_temporary_hit_points_go_with_their_effect(gm, under):
    under("Ada", 'temp_hp = "d8"', "for=2r dice=6")
    gm.do("hurt Ada 2")
    assert gm.fields("Ada", "hp", "temp_hp") == (40, 4)
    gm.do("effect Ada ward for=2r dice=3")
    assert gm.fields("Ada", "temp_hp") == 3
    gm.do("wait 2r")
    assert gm.fields("Ada", "hp", "temp_hp") == (40, 0)


def test_one_who_fails_every_save_fails_on_a_twenty(gm, under):
    under("Ada", "fails_saves = true")
    assert gm.chance("save Ada mind dc=2") == "0"
    assert not gm.passes("save Ada mind dc=2 dice=20")


def test_points_of_a_pool_are_declared_and_go_to_the_next_roll_alone(gm, under):
    assert "no effect that gives points" in gm.refused("boost Ada 1")
    under("Ada", 'pool = "d6 + level"', "dice=4")
    assert "only 5 points" in gm.refused("boost Ada 6")
    gm.do("boost Ada 3")
    assert gm.chance("attack Ada Orc") == "11/20"
    assert gm.loss("Orc", "attack Ada Orc dice=10,4") == 4
    assert gm.total("save Ada mind dc=10 dice=5") == 5
    gm.do("boost Ada 2", "boost Ada 0")
    assert gm.total("save Ada mind dc=10 dice=5") == 5
    gm.do("boost Ada 2")
    assert gm.passes("skill Ada stealth dice=3")
    assert gm.effects("Ada") == []
