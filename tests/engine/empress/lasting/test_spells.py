"""Lasting effects as spells put them on, and as they bear on casting."""

from fractions import Fraction

import pytest

from tests.engine.empress.magic.magicians import magician

SPELLS = """
[scorch]
level = 1
aim = "foe"
damage = "2d6"
tags = ["fire"]

[swell]
level = 1
aim = "ally"
lasts = "1 turn"
does.modifiers = [{ on = "hit class", by = "1 per level" }]
"""


@pytest.fixture
def mage(gm, under, brew):
    """Bo is a mystic of level 3, who knows Scorch and Swell."""
    brew("spells", SPELLS)
    gm.do("homebrew mine")
    magician(gm, "mystic", "scorch swell", level=3, name="Bo", spirit=18, mind=18)


def test_an_amount_goes_by_the_casters_level(gm, mage):
    gm.do("cast Bo swell Ada")
    assert gm.fields("Ada", "hc") == 15


def test_only_a_hostile_spell_ends_invisibility(gm, under, mage):
    under("Bo", 'unseen = true, ends_on = ["hostile"]')
    under("Bo", 'ends_on = ["casts"]', name="calm")
    gm.do("cast Bo swell Ada")
    assert gm.effects("Bo") == ["ward"]
    gm.do("cast Bo scorch Orc")
    assert gm.effects("Bo") == []


def test_a_spells_tags_are_the_situations_of_its_damage_in_rolls_and_odds(gm, under, mage):
    under("Orc", 'modifiers = [{ on = "damage taken", by = -50, percent = true, when = ["fire"] }]')
    assert gm.loss("Orc", "cast Bo scorch Orc dice=6,3,*") == 5
    gm.do("set Orc hp=6")
    _, orc, bo = gm.table.roster()
    (move,) = [move for move in gm.card(bo).moves if move.name.lower() == "scorch"]
    # Only 11 and 12 halve to 6.
    assert move.odds(orc).fells == Fraction(3, 36)


def test_a_spell_is_not_mundane(gm, under, mage):
    under("Orc", 'ignores = [{ when = ["mundane"] }]')
    assert gm.loss("Orc", "cast Bo scorch Orc dice=6,3,*") == 9


@pytest.mark.parametrize("does", ["blocks_spells = 1", 'immune = ["fire"]', 'immune = ["Scorch"]'])
def test_a_spell_may_be_kept_off(gm, under, mage, does):
    under("Orc", does)
    assert gm.loss("Orc", "cast Bo scorch Orc") == 0


def test_casting_may_be_forbidden_and_silence_only_warns(gm, under, mage):
    under("Bo", 'cannot = ["speak"]', name="hush")
    assert "Bo cannot speak (hush)" in gm.do("cast Bo swell Ada").text
    under("Bo", 'cannot = ["cast"]')
    assert "Bo cannot cast (ward)" in gm.refused("cast Bo swell Ada")


def test_double_pace_gives_no_second_spell(gm, under, mage):
    under("Bo", 'pace = "double"')
    gm.do("fight", "cast Bo swell Ada")
    assert "no second spell" in gm.refused("cast Bo scorch Orc")
