"""Splitting Magic Points among the four Stats."""

from collections.abc import Mapping

from engine.astral.content import STATS, Rules, Stat
from engine.astral.state import Stats
from engine.words import counted


def fault_in(stats: Stats, magic: int, rules: Rules) -> str:
    """Why these Stats, all four or the first two, are no legal build. Empty if they are one."""
    for stat, points in stats.items():
        if points < rules.least(stat):
            return f"{stat.title()} must be at least {rules.least(stat)}."
    left = magic - sum(stats.values())
    if left < 0:
        return f"That is {counted(-left, 'point')} more than the {magic} Magic Points there are."
    kept = sum(rules.least(stat) for stat in STATS if stat not in stats)
    if left < kept:
        return f"Keep at least {kept} of the {magic} Magic Points for the last two Stats."
    if left and not kept:
        return f"All {magic} Magic Points must be spent: {left} left."
    return ""


def fitted(shares: Mapping[Stat, int], magic: int, fixed: Stats, rules: Rules) -> Stats:
    """A whole build that keeps `fixed` and splits the rest as nearly by `shares` as is legal."""
    # A table's own copy of a pack is not checked again, and may lack a share.
    build, shares = dict(fixed), {stat: shares.get(stat, 0) for stat in STATS}
    # The Stat likeliest to fall under its minimum goes first, so that the others absorb the difference.
    free = sorted(
        (stat for stat in STATS if stat not in fixed), key=lambda stat: shares[stat] / rules.least(stat)
    )
    for place, stat in enumerate(free):
        left, all_shares = magic - sum(build.values()), sum(shares[one] for one in free[place:]) or 1
        build[stat] = max(rules.least(stat), left * shares[stat] // all_shares)
    return build
