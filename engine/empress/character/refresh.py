"""Bringing a character's own copies of gear, spells and quirks up to date after the content is edited."""

from collections.abc import Mapping

from engine.empress.content import EmpressContent, Gear
from engine.empress.state import Adventurer, Belonging, HeldQuirk


def refresh_character(who: Adventurer, content: EmpressContent) -> Adventurer:
    """Return a character with fresh copies. What the content no longer has stays as it was."""
    gear_by_name = {gear.name: gear for gear in content.all_gear().values()}
    items = {key: _refresh_item(item, gear_by_name) for key, item in who.items.items()}
    spells = tuple(known.but(spell=content.spells.get(known.key, known.spell)) for known in who.spells)
    quirks = tuple(_refresh_quirk(held, content) for held in who.quirks)
    return who.but(items=items, spells=spells, quirks=quirks)


def _refresh_item(item: Belonging, gear_by_name: Mapping[str, Gear]) -> Belonging:
    if item.gear and item.name in gear_by_name:
        return item.but(gear=gear_by_name[item.name])
    return item


def _refresh_quirk(held: HeldQuirk, content: EmpressContent) -> HeldQuirk:
    if held.detail:
        # What was rolled or chosen for it is part of their copy.
        return held
    entries = {"trait": content.traits, "mark": content.marks, "disorder": content.disorders}[held.sort]
    fresh = next((quirk for quirk in entries.values() if quirk.name == held.quirk.name), held.quirk)
    return held.but(quirk=fresh)
