"""How far a weapon reaches, and what distance does to a shot."""

from typing import NamedTuple

from engine.empress.content import Gear, Rules


class RangeBand(NamedTuple):
    """What a distance means for a missile weapon.

    `penalty_column` picks one of the rules' `range_penalties`. A weapon that scatters has its damage
    die stepped by `scatter_steps`, and hits up to `scatter_targets`.
    """

    penalty_column: int
    scatter_steps: int
    scatter_targets: int
    in_range: bool = True


RANGE_BANDS = {
    "point-blank": RangeBand(penalty_column=0, scatter_steps=1, scatter_targets=1),
    "short": RangeBand(penalty_column=0, scatter_steps=0, scatter_targets=2),
    "medium": RangeBand(penalty_column=1, scatter_steps=-1, scatter_targets=3),
    "long": RangeBand(penalty_column=2, scatter_steps=-2, scatter_targets=4),
    "beyond": RangeBand(penalty_column=2, scatter_steps=-3, scatter_targets=4, in_range=False),
}

REACH_MULTIPLES = {"plain": 1, "reach": 2}
"""How far a melee weapon strikes, in multiples of the rules' `melee_range`."""


def range_band(rules: Rules, gear: Gear, feet: int | None) -> RangeBand:
    """Return the band of a distance. With no distance, or a weapon that has no ranges, it is short."""
    if feet is None or gear.ranges is None:
        return RANGE_BANDS["short"]
    if feet <= rules.melee_range:
        return RANGE_BANDS["point-blank"]
    limits_passed = sum(1 for limit in gear.ranges if feet > limit)
    return RANGE_BANDS[("short", "medium", "long", "beyond")[limits_passed]]


def melee_reach(rules: Rules, gear: Gear) -> int:
    """Return how many feet away a melee weapon can strike."""
    return rules.melee_range * REACH_MULTIPLES["reach" if gear.reach else "plain"]
