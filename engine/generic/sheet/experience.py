"""What beaten foes are worth, by their stat blocks."""

from engine.generic.state import Creature
from engine.patterns import lazy_pattern

_POINTS = lazy_pattern(r"[0-9]{1,7}")


def xp_of(who: Creature) -> int | None:
    """Read the number in a creature's trait called XP, or return None if it has no such number."""
    for trait in who.traits:
        digits = trait.text.strip().replace(",", "")
        if trait.name.upper() == "XP" and _POINTS.fullmatch(digits):
            return int(digits)
    return None
