"""How anyone at a GM's table looks."""

from functools import lru_cache

from content import artwork
from engine.core.text import folded
from engine.tracker.state import Combatant
from tui.art.portraits import Likeness, likeness_of


def likeness_for(who: Combatant) -> Likeness:
    """Deal a hero's likeness from their name, and a foe's from their kind, so that copies look alike."""
    # A summoned creature or a hireling is on the party's side, but has a kind apart from its name.
    is_hero = who.side == "party" and who.kind in ("", who.name)
    if is_hero:
        return likeness_of(who.name)
    return _likeness_of_kind(who.kind or who.name)


@lru_cache(maxsize=256)
def _likeness_of_kind(kind: str) -> Likeness:
    dealt = likeness_of(kind)
    words = folded(kind).split()
    singulars = {*words, *(word.removesuffix("s") for word in words)}
    for head, kinds in artwork.portraits().kinds.items():
        if singulars.intersection(kinds):
            return dealt._replace(head=head)
    return dealt
