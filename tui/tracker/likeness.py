"""How anyone at a GM's table looks."""

from functools import lru_cache

from content import artwork
from engine.core.text import folded
from engine.tracker.state import Combatant
from tui.art.portraits import Likeness, likeness_of


def likeness_for(who: Combatant) -> Likeness:
    """Return how someone looks: as chosen, and as dealt in any part that is not chosen or has no art."""
    art = artwork.portraits()
    chosen = who.portrait
    dealt = dealt_likeness(who)
    has_head = chosen.head in art.people or chosen.head in art.monsters
    return Likeness(
        head=chosen.head if has_head else dealt.head,
        robe=chosen.robe if chosen.robe in art.robes else dealt.robe,
        hair=chosen.hair if chosen.hair in art.hair else dealt.hair,
        skin=chosen.skin if chosen.skin in art.skin else dealt.skin,
    )


def dealt_likeness(who: Combatant) -> Likeness:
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
