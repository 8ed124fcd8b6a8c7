"""Which weapon to use, at a table that keeps no distances."""

from collections.abc import Iterable
from typing import NamedTuple

VOLLEY = 2
"""A missile counts for this much more in the first round, while the sides are closing."""


class Option(NamedTuple):
    """One way to attack. `damage` is a turn's on average, and `loading` the turns needed before it."""

    name: str
    damage: float
    is_missile: bool
    in_hand: bool
    loading: int = 0


def best_first(options: Iterable[Option], is_first_round: bool) -> list[Option]:
    """Sort ways to attack by their damage for each turn spent. Of equals, the one in hand comes first."""

    def worth(option: Option) -> tuple[float, bool]:
        damage = option.damage / (1 + option.loading)
        if is_first_round and option.is_missile and not option.loading:
            damage *= VOLLEY
        return damage, option.in_hand

    return sorted(options, key=worth, reverse=True)
