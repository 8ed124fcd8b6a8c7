"""How far a weapon reaches, and what distance does to a shot."""

from engine.empress.combat.content import BandName, RangeBand
from engine.empress.content import Gear
from engine.empress.state import EmpressScene

_BANDS_BY_LIMITS_PASSED: tuple[BandName, ...] = ("short", "medium", "long", "beyond")


def range_band(scene: EmpressScene, gear: Gear, feet: int | None) -> RangeBand:
    """Return the band of a distance. With no distance, or a weapon that has no ranges, it is short."""
    bands = scene.ctx.content.combat.range_bands
    if feet is None or gear.ranges is None:
        return bands["short"]
    if feet <= scene.table.rules.melee_range:
        return bands["point-blank"]
    limits_passed = sum(1 for limit in gear.ranges if feet > limit)
    return bands[_BANDS_BY_LIMITS_PASSED[limits_passed]]


def melee_reach(scene: EmpressScene, gear: Gear) -> int:
    """Return how many feet away a melee weapon can strike."""
    multiples = scene.ctx.content.combat.reach_multiples
    return scene.table.rules.melee_range * multiples["reach" if gear.reach else "plain"]
