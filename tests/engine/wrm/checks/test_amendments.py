import pytest

from engine.core.events import Amendment
from engine.wrm.checks.amendments import Spending, are_on_same_roll
from engine.wrm.state import Hero

ADA = Hero(id="1", name="Ada", hp=10, max_hp=10, warrior=4, rogue=3, mage=3)

STORED_WAYS = {
    "plus": Spending("plus"),
    "reroll": Spending("reroll"),
    "damage": Spending("damage"),
    "healing": Spending("healing"),
    "ignore": Spending("ignore"),
    "lucky reroll": Spending("reroll", lucky=True),
    "lucky damage": Spending("damage", lucky=True),
    "lucky healing": Spending("healing", lucky=True),
}


@pytest.mark.parametrize(("way", "spending"), STORED_WAYS.items())
def test_each_way_is_written_and_read_as_saves_store_it(way, spending):
    stored = Amendment("1", way, 2)
    assert spending.amendment(ADA, 2) == stored
    assert Spending.of(stored) == spending


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("plus", "reroll", True),
        ("damage", "damage", True),
        ("reroll", "lucky reroll", False),
        ("reroll", "damage", False),
        ("plus", "ignore", False),
    ],
)
def test_a_bonus_and_a_reroll_are_on_the_same_roll_but_damage_and_luck_are_apart(first, second, is_same):
    assert are_on_same_roll(Amendment("1", first, 1), Amendment("1", second, 1)) == is_same
