"""How a seat makes a Warrior, Rogue & Mage character of its own choices."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.seat_view import Action, Field
from engine.tracker.knowledge.making import NEW_CHARACTER, described
from engine.wrm.character.creation import Draft, character_from_draft, starting_silver, why_talent_barred
from engine.wrm.character.derived import attribute_title
from engine.wrm.character.gear import price_of
from engine.wrm.content import ATTRIBUTES, Spell
from engine.wrm.state import WrmScene


def own_character(scene: WrmScene) -> Action:
    rules = scene.table.rules
    note = f"Share {rules.levels} levels among the attributes, and pick skills, a talent and gear"
    return Action(
        "Make your own character", "pc", group=NEW_CHARACTER, note=note, fields=tuple(_fields(scene))
    )


def _fields(scene: WrmScene) -> Iterator[Field]:
    table = scene.table
    content = scene.ctx.content
    draft = Draft()
    yield Field("name", "Name")
    levels = tuple(map(str, range(table.rules.highest + 1)))
    for attribute in ATTRIBUTES:
        title = attribute_title(table, attribute)
        yield Field(attribute, title, "choice", choices=levels, value=str(draft.levels[attribute]))

    races = {}
    for race in content.races.values():
        gifts = [content.talents[key] for key in race.talents]
        races[race.name] = " ".join([race.about, *(f"{gift.name}: {gift.about}" for gift in gifts)])
    yield described("race", "Race", "choice", races, value=content.races[draft.race].name)
    skills = {
        skill.name: f"{attribute_title(table, skill.attribute)}. {skill.about}"
        for skill in content.skills.values()
    }
    yield described("skills", f"{table.rules.skills} skills", "choices", skills)
    newcomers = [character_from_draft(table, content, Draft(race=race)) for race in content.races]
    talents = {
        talent.name: talent.about
        for talent in content.talents.values()
        if not all(why_talent_barred(table, content, who, talent, starting=True) for who in newcomers)
    }
    yield described("talent", "Talent", "choice", talents)

    silver = starting_silver(table)
    wares = {}
    headings = {}
    for ware in content.wares().values():
        price = price_of(table, ware)
        is_unplayed = isinstance(ware, Spell) and table.plays_with("no-magic")
        if price is not None and price <= silver and not is_unplayed:
            wares[ware.name] = f"{price} silver. {ware.about}".strip()
            headings[ware.name] = "Spells" if isinstance(ware, Spell) else "Gear"
    buy = described("buy", f"Buy with {silver} silver", "choices", wares, required=False)
    yield replace(buy, headings=headings, repeats=True)
