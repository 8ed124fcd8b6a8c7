"""How anyone at a GM's table looks."""

from msgspec import convert

from content import artwork
from engine.tracker.roster.stored import Portrait
from engine.tracker.state import Combatant
from engine.tracker.views.shapes import CharacterView
from tui.art.portraits import Likeness, likeness_of, likeness_of_kind


def likeness_for(who: Combatant) -> Likeness:
    """Return how someone looks: as chosen, and as dealt in any part that is not chosen or has no art."""
    return with_choices(dealt_likeness(who), who.portrait)


def likeness_in_view(who: CharacterView) -> Likeness:
    """Return how one of the party looks, from what the players' view says of them."""
    dealt = likeness_of_kind(who["kind"]) if "kind" in who else likeness_of(who["name"])
    return with_choices(dealt, convert(who.get("portrait", {}), Portrait))


def with_choices(dealt: Likeness, chosen: Portrait) -> Likeness:
    art = artwork.portraits()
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
    return likeness_of_kind(who.kind or who.name)
