"""Bringing a table's own copies of rules, gear, spells and quirks up to date with the content."""

from collections.abc import Mapping

from engine.empress.content import EmpressContent, EmpressMonster, Gear, Spell
from engine.empress.magic import forms
from engine.empress.magic.stored import KnownSpell, Work
from engine.empress.state import Adventurer, Belonging, EmpressTable, HeldQuirk


def refresh_table(table: EmpressTable, content: EmpressContent) -> EmpressTable:
    """Return a table with fresh copies. What its GM filled in, and what the content no longer has, stay."""
    spells = {key: _refresh_filled_in(key, spell, content) for key, spell in table.spells.items()}
    encounters = {}
    for key, encounter in table.encounters.items():
        groups = tuple(group.but(monster=_with_kinds(group.monster, content)) for group in encounter.groups)
        encounters[key] = encounter.but(groups=groups)
    refreshed = [_refresh_character(who, content) for who in table.roster()]
    return table.put(*refreshed).but(rules=content.rules, spells=spells, encounters=encounters)


def out_of_date(table: EmpressTable, content: EmpressContent) -> list[str]:
    """Name what a table has older copies of. This reads the spell list only if a spell looks old."""
    spells = [(known.key, known.spell) for who in table.roster() for known in who.spells]
    quirks = [held for who in table.roster() for held in who.quirks]
    old = []
    if any(is_old_spell(key, spell, content) for key, spell in [*spells, *table.spells.items()]):
        old.append("spells")
    if table.rules != content.rules or any(_refresh_quirk(held, content) != held for held in quirks):
        old.append("rules")
    return old


def is_old_spell(key: str, spell: Spell, content: EmpressContent) -> bool:
    """Say whether a copy of a spell is from before the content said what the spell does."""
    return spell.format_needed() == 1 and key in content.spells and content.spells[key].format_needed() > 1


def _refresh_filled_in(key: str, own: Spell, content: EmpressContent) -> Spell:
    """Lay what a GM filled in on an old spell over the content's, which supplies all that they left blank."""
    if not is_old_spell(key, own, content):
        return own
    fresh = content.spells[key]
    if not own.judged:
        # This one was never blank, so an empty field may be one that the GM emptied.
        numbers = {field: getattr(own, field) for field in ("save", "damage", "half", "lasts", "per_level")}
        return fresh.but(about=own.about, **numbers)
    if own.per_level:
        own = forms.with_levels_written_out(own)
    half = own.half if own.half or (own.save and own.damage) else None
    spell = forms.for_one_cast(fresh, forms.Changes(own.save, own.damage or None, half, own.lasts or None))
    if own.damage or own.lasts:
        spell = spell.but(splits=False)
    if own.about:
        spell = spell.but(about=f"{own.about.rstrip('.')}. {fresh.about}".strip())
    return spell


def _with_kinds(block: EmpressMonster, content: EmpressContent) -> EmpressMonster:
    """Tell an old copy of a bestiary entry what kind of creature it is, which spells ask."""
    if block.kinds:
        return block
    kinds = next((entry.kinds for entry in content.bestiary.values() if entry.name == block.name), ())
    return block.but(kinds=kinds)


def _refresh_character(who: Adventurer, content: EmpressContent) -> Adventurer:
    gear_by_name = {gear.name: gear for gear in content.all_gear().values()}
    return who.but(
        items={key: _refresh_item(item, gear_by_name) for key, item in who.items.items()},
        spells=tuple(_refresh_known(known, content) for known in who.spells),
        works=tuple(_refresh_work(task, content) for task in who.works),
        quirks=tuple(_refresh_quirk(held, content) for held in who.quirks),
        block=_with_kinds(who.block, content) if who.block else None,
    )


def _refresh_known(known: KnownSpell, content: EmpressContent) -> KnownSpell:
    return known.but(spell=content.spells.get(known.key, known.spell))


def _refresh_work(task: Work, content: EmpressContent) -> Work:
    """Refresh a spell that is being learned. One that is being cast ends as it was ordered."""
    if task.task != "learn" or task.casting is None:
        return task
    return task.but(casting=task.casting.but(known=_refresh_known(task.casting.known, content)))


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
