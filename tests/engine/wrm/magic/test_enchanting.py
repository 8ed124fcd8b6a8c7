"""Mira's fists strike at d6 + 4, her sword at d6 + 6 and a bow at d6 + 3."""

import pytest

from tests.engine.wrm.magic.casters import Party


@pytest.fixture
def armed():
    with Party() as party:
        party.do("give Mira bow stow=yes")
        yield party


def bonuses(party):
    return [
        party.total(f"attack Mira Troll with={name} dice=1,*") - 1 for name in ("unarmed", "sword", "bow")
    ]


def test_it_binds_to_the_weapon_chosen(armed):
    assert "on Mira's Bow" in armed.cast("enchant-weapon Mira weapon=bow dice=5").text
    assert bonuses(armed) == [4, 6, 5]


def test_cast_on_empty_hands_it_binds_to_one_weapon(armed):
    armed.do("stow Mira sword")
    armed.cast("enchant-weapon Mira dice=5")
    assert bonuses(armed) == [4, 6, 5]


def test_two_weapons_are_enchanted_apart_until_the_fight_ends(armed):
    armed.cast("enchant-weapon Mira dice=5")
    armed.cast("enchant-weapon Mira weapon=bow burn=1 dice=5")
    assert bonuses(armed) == [4, 8, 6]
    armed.do("fight", "end")
    assert bonuses(armed) == [4, 6, 3]


def test_it_stays_off_another_sword_when_its_own_is_dropped(armed):
    armed.cast("enchant-weapon Mira dice=5")
    armed.do("give Lys sword", "drop Mira sword")
    assert armed.total("attack Lys Troll dice=1") == 1 + 2


def test_a_weapon_that_they_lack_is_refused(armed):
    assert "axe" in armed.refused(armed.casting("enchant-weapon Mira weapon=axe"))
