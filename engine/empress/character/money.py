"""Paying in silver and gold, which are changed for each other as needed."""

from collections.abc import Mapping
from math import ceil

from engine.core.text import hyphenated
from engine.empress.state import SILVER, Adventurer, EmpressScene
from engine.tracker.roster.belongings import set_counter
from engine.tracker.state import Counter

GOLD = "gold"


def pay(scene: EmpressScene, who: Adventurer, costs: Mapping[str, int]) -> bool:
    """Pay all of the costs or none, and say whether they were paid. Each names a coin or another counter."""
    counters = scene[who].counters
    left = {SILVER: 0, GOLD: 0} | {key: counter.count for key, counter in counters.items()}
    for name, price in costs.items():
        key = hyphenated(name)
        left[key] = left.get(key, 0) - price

    rate = scene.table.rules.silver_per_gold
    if left[GOLD] < 0:
        left[SILVER] += left[GOLD] * rate
        left[GOLD] = 0
    elif left[SILVER] < 0:
        changed = ceil(-left[SILVER] / rate)
        left[GOLD] -= changed
        left[SILVER] += changed * rate
    if min(left.values()) < 0:
        return False

    for key, count in left.items():
        purse = counters.get(key, Counter(key, 0))
        if count != purse.count:
            set_counter(scene, who, purse.but(count=count))
    return True
