"""Damage that names its types in one line, as books and other dice rollers write it."""

import pytest

from engine.generic.combat.damage_types import split_by_type
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("d8+4 slashing", [("d8+4", "slashing")]),
        ("8d6[Fire]", [("8d6", "fire")]),
        ("1d8[slashing]+4+2d6[cold]", [("1d8+4", "slashing"), ("2d6", "cold")]),
        ("d8[slashing]+4[fire]", [("d8", "slashing"), ("4", "fire")]),
        ("7 (2d6) acid damage plus 3 fire, d4", [("7 (2d6)", "acid"), ("3", "fire"), ("d4", "")]),
        ("/r 2d6 [fire] + 1 # cold comfort", [("/r 2d6+1", "fire")]),
        ("(8d6[fire])/2", [("(8d6[fire])/2", "fire")]),
        ("2d6[sneak]", [("2d6[sneak]", "")]),
        ("2d6 [rank 2 fire]", [("2d6 [rank 2 fire]", "")]),
    ],
)
def test_a_line_is_split_after_each_type(text, parts):
    assert list(split_by_type(text)) == parts


@pytest.mark.parametrize(
    "line",
    [
        "hurt Bo d8 slashing + d6 fire",
        "hurt Bo /r d8[slashing]+d6[fire]",
        "hurt Bo d8[slashing]+d6 type=fire",
    ],
)
def test_only_the_part_that_is_resisted_is_halved(lair, line):
    lair.do(f"{line} dice=7,5")
    assert lair.fields("Bo", "hp") == 40 - 7 - 2


def test_a_save_against_labelled_damage_halves_it_before_the_resistance_does(lair):
    lair.do("save Bo dc=10 damage=2d6[fire] half=yes dice=15,6,6")
    assert lair.fields("Bo", "hp") == 40 - 3


def test_a_plain_attack_keeps_its_types_in_the_bestiary(lair):
    lair.do('add Imp attack=5 damage="d4+2 piercing + d6 fire"', "keep Imp as=Sprite", "add Sprite")
    lair.do("attack Sprite Bo dice=15,3,6")
    assert lair.fields("Bo", "hp") == 40 - 5 - 3


@pytest.mark.parametrize("damage", ["d8 slashign", "d8 fire d6", "fire", "d8 fire +", "(d8 fire)/2"])
def test_damage_that_cannot_be_read_is_refused(lair, damage):
    for line in (f'set Ada damage="{damage}"', f"hurt Ada {damage}"):
        with pytest.raises(Refusal):
            lair.session.run(line)


def test_scores_given_to_add_count_for_saves_and_initiative(lair):
    lair.do("add Cy side=party hp=20 dex=18", "attack Drake Cy with=Breath dice=9,2,2,2")
    assert lair.fields("Cy", "hp", "init_bonus") == (17, 4)


def test_a_multiattack_that_fells_its_target_says_what_is_left(lair):
    lair.do("set Bo hp=1")
    assert lair.do("attack Drake Bo dice=15,5,5").remarks == ("Drake has 2 attacks left for another target.",)
