"""E111: a price is paid in either coin, at 50 silver to the gold piece."""

import pytest

from engine.empress.character.money import pay


@pytest.mark.parametrize(
    ("silver", "gold", "price", "paid", "left"),
    [
        (100, 0, {"gold": 1}, True, (50, 0)),
        (100, 2, {"gold": 1}, True, (100, 1)),
        (0, 2, {"silver": 1}, True, (49, 1)),
        (60, 1, {"gold": 2, "silver": 5}, True, (5, 0)),
        (49, 0, {"gold": 1}, False, (49, 0)),
        (0, 1, {"silver": 51}, False, (0, 1)),
        (100, 0, {"silver": 1, "candles": 1}, False, (100, 0)),
    ],
)
def test_coins_are_changed_as_needed(gm, silver, gold, price, paid, left):
    gm.pc()
    gm.do(f"count Ada silver {silver}", f"count Ada gold {gold}")
    scene = gm.scene
    (ada,) = scene.table.roster()
    assert pay(scene, ada, price) is paid
    assert tuple(scene[ada].counters[coin].count for coin in ("silver", "gold")) == left
