"""Splitting Magic Points among the four Stats."""

from collections.abc import Iterable, Mapping

from engine.astral.content import STATS, Preset, Rules, Stat
from engine.astral.state import Stats, Wizard
from engine.words import counted


def build_fault(stats: Stats, magic: int, rules: Rules) -> str:
    """Say why these Stats, all four or the first two, are no legal build. Empty if they are legal."""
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


def presets_for(wizard: Wizard, presets: Iterable[Preset]) -> list[Preset]:
    """List the builds that a wizard may start from, their own last one first."""
    if not wizard.last_build:
        return list(presets)
    about = "As in your last duel, scaled to the Magic Points you have now."
    return [Preset("Last build", about, wizard.last_build, wizard.last_announced), *presets]


def preset_in_words(preset: Preset, magic: int, fixed: Stats, rules: Rules) -> str:
    """Describe a preset. Its own words are of the whole build, so other announced Stats make them untrue."""
    if fitted(preset.shares, magic, {}, rules).items() >= fixed.items():
        return preset.about
    return "Splits the points that are left in this preset's proportions."


def fitted(shares: Mapping[Stat, int], magic: int, fixed: Stats, rules: Rules) -> Stats:
    """Make a whole build that keeps `fixed`, and splits the rest as nearly by `shares` as is legal."""
    # A table's own copy of a pack is not checked again, and may lack a share.
    shares = {stat: shares.get(stat, 0) for stat in STATS}
    free = [stat for stat in STATS if stat not in fixed]
    # The Stat likeliest to fall under its minimum goes first, so that the others absorb the difference.
    free.sort(key=lambda stat: shares[stat] / rules.least(stat))
    build = dict(fixed)
    for place, stat in enumerate(free):
        points_left = magic - sum(build.values())
        shares_left = sum(shares[later] for later in free[place:]) or 1
        build[stat] = max(rules.least(stat), points_left * shares[stat] // shares_left)
    return build
