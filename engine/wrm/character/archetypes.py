"""Ready-made characters, fitted to the options and homebrew of a table."""

from engine.tracker.roster.archetype import Archetype
from engine.wrm.character.creation import (
    Draft,
    character_from_draft,
    silver_left,
    why_talent_barred,
    why_ware_barred,
)
from engine.wrm.content import Attribute, WrmContent
from engine.wrm.state import WrmTable


class WrmArchetype(Archetype, frozen=True, kw_only=True):
    levels: dict[Attribute, int]
    race: str
    skills: tuple[str, ...]
    talents: tuple[str, ...]
    """They take the first of these that the table allows."""
    buys: tuple[str, ...]


def archetype_draft(table: WrmTable, content: WrmContent, archetype: WrmArchetype) -> Draft:
    """Draft an archetype, leaving out whatever this table lacks or bars, and what they cannot afford."""
    skills = [key for key in archetype.skills if key in content.skills]
    draft = Draft(archetype.name, dict(archetype.levels), skills=skills[: table.rules.skills])
    if archetype.race in content.races:
        draft.race = archetype.race

    untalented = character_from_draft(table, content, draft)
    for key in archetype.talents:
        talent = content.talents.get(key)
        if talent and not why_talent_barred(table, content, untalented, talent, starting=True):
            draft.talent = key
            break

    who = character_from_draft(table, content, draft)
    wares = content.wares()
    for key in archetype.buys:
        if key in wares and not why_ware_barred(table, who, wares[key], silver_left(table, content, draft)):
            draft.purchases.append(key)
    return draft
