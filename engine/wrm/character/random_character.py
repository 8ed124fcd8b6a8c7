"""Characters made at random."""

from collections.abc import Callable, Sequence
from typing import Annotated

from engine.core.commands.kinds import Name
from engine.core.text import folded
from engine.dice.source import Die
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.wrm.character.creation import Draft, born, create, purse, skill_barred, spent, talent_barred
from engine.wrm.character.gear import price_of
from engine.wrm.content import ATTRIBUTES, Attribute, WrmContent
from engine.wrm.magic.casting import spell_barred
from engine.wrm.state import WrmScene, WrmTable

verb = SceneVerbs()


def surprised(table: WrmTable, content: WrmContent, roll: Callable[[int], int]) -> Draft:
    """A legal character with a weapon that they can use, armor that suits them, and any spells."""

    def pick(options: Sequence[str]) -> str:
        if not options:
            raise Illegal("The homebrew in use leaves too little to choose from at random.")
        return options[roll(len(options)) - 1]

    rules, draft, wares = table.rules, Draft(), content.wares()
    draft.levels = dict.fromkeys(ATTRIBUTES, 0)
    best = ATTRIBUTES[roll(3) - 1]
    while sum(draft.levels.values()) < rules.levels:
        drawn = [one for one in (best, best, *ATTRIBUTES) if draft.levels[one] < rules.highest]
        draft.levels[drawn[roll(len(drawn)) - 1]] += 1
    caster = draft.levels["mage"] >= 4 and "no-magic" not in table.options
    races = [
        key
        for key, race in content.races.items()
        if not (caster and any("mana_factor" in content.talents[one].perks for one in race.talents))
    ]
    draft.race = pick(races)
    arm: Attribute = "warrior" if draft.levels["warrior"] >= draft.levels["rogue"] else "rogue"
    usable = {key for key, one in content.skills.items() if draft.levels[one.attribute]}
    weapon = pick(
        [
            key
            for key, one in content.weapons.items()
            if one.attribute == arm and one.price and one.skill in usable
        ]
    )
    draft.skills = list(dict.fromkeys([content.weapons[weapon].skill, *["thaumaturgy"] * caster]))
    who = born(table, content, draft)
    while len(draft.skills) < rules.skills:
        draft.skills.append(
            pick(
                [
                    key
                    for key, one in content.skills.items()
                    if key not in draft.skills and not skill_barred(table, who, one)
                ]
            )
        )
    talents = {
        key: one
        for key, one in content.talents.items()
        if one not in who.talents and not talent_barred(table, content, who, one, True)
    }
    spellcaster = [key for key, one in talents.items() if "circles" in one.perks and caster]
    draft.talent = pick(
        spellcaster
        or [key for key, one in talents.items() if (caster or not one.magical) and "circles" not in one.perks]
    )
    who = born(table, content, draft)
    armor = [
        key
        for key, one in content.armor.items()
        if one.kind == "armor" and one.defense and one.price and one.penalty <= (0 if caster else 4)
    ]
    spells = [
        key
        for key, one in content.spells.items()
        if caster and one.circle < 3 and not spell_barred(table, who, one)
    ]
    useful = [key for key in spells if content.spells[key].damage or content.spells[key].healing]
    wishes = [
        weapon,
        content.weapons[weapon].ammunition,
        pick(armor),
        "adventurer's-kit",
        "backpack",
        "torch",
        "week's-rations",
    ]
    for key in wishes + ([pick(useful), pick(useful), pick(spells), "leather-spellbook"] if useful else []):
        if (
            key in wares
            and key not in draft.purchases
            and spent(table, content, draft) + (price_of(table, wares[key]) or 0) <= purse(table)
        ):
            draft.purchases.append(key)
    taken = {folded(one.name) for one in table.characters.values()}
    free = [
        name
        for name in (f"{first} {last}" for first in content.names.first for last in content.names.last)
        if folded(name) not in taken
    ]
    if not free:
        raise Illegal("The names have run out. Give one.")
    draft.name = pick(free)
    return draft


@verb("Surprise me: a whole character")
def surprise(scene: WrmScene, name: Annotated[str, Name(), "Name"] = "") -> None:
    """A legal, equipped and named character, made at random."""
    table = scene.table
    draft = surprised(
        table,
        scene.ctx.content,
        lambda sides: scene.ctx.dice.roll(Die(sides, purpose="a surprise", real=False)),
    )
    draft.name = name or draft.name
    create(scene, draft)
