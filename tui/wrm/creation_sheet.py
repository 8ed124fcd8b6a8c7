"""The sheet of a character in the making, or about to advance."""

from dataclasses import replace
from fractions import Fraction

from engine.core.check import total
from engine.wrm.character import creation
from engine.wrm.character.creation import Draft
from engine.wrm.character.derived import armor_penalty, attribute_title, defense, highest_circle
from engine.wrm.character.prospects import cast_chance, check_chance, hit_chance
from engine.wrm.content import ATTRIBUTES, SILVER
from engine.wrm.state import Hero, WrmScene
from tui.art.portraits import likeness_of
from tui.tracker.choosing.plan import Figure, Sheet
from tui.tracker.likeness import likeness_for

EASY_FOE = "zombie"
HARD_FOE = "giant-spider"
_SPELLS_SHOWN = ("healing-hand", "firebolt")


def sheet_of_hero(scene: WrmScene, who: Hero) -> Sheet:
    """Describe a hero who is in play."""
    table = scene.table
    gear = [f"{item.name} x{item.count}" if item.count > 1 else item.name for item in who.items.values()]
    gear += [
        f"{counter.name} x{counter.count}" for counter in who.counters.values() if counter.name != SILVER
    ]
    return Sheet(
        name=who.name,
        kind=who.race,
        likeness=likeness_for(who),
        scores={
            attribute_title(table, attribute): str(who.base_level(attribute)) for attribute in ATTRIBUTES
        },
        figures={
            "Hit points": Figure(str(who.max_hp), "when unhurt"),
            "Defense": Figure(str(total(defense(table, who))), _why_defense(scene, who)),
            "Mana": Figure(str(who.max_mana), "when rested"),
            "Fate": Figure(str(who.fate), "to spend"),
        },
        numbers={"Armor penalty": str(total(armor_penalty(who)))},
        chances=_chances(scene, who),
        lists={
            "Skills": [skill.name for skill in who.skills.values()],
            "Talents": [talent.name for talent in who.talents],
            "Spells": [spell.name for spell in who.spells.values()],
            "Gear": gear,
        },
    )


def sheet_of(scene: WrmScene, draft: Draft, who: Hero) -> Sheet:
    """Describe the hero that a draft makes, with where each starting number comes from."""
    table = scene.table
    sheet = sheet_of_hero(scene, who)
    return replace(
        sheet,
        name=draft.name or "A new hero",
        likeness=likeness_of(draft.name),
        figures={
            **sheet.figures,
            "Hit points": Figure(str(who.hp), f"{who.hp - who.warrior} + Warrior"),
            "Mana": Figure(str(who.mana), f"{table.rules.mana_per_mage} × {attribute_title(table, 'mage')}"),
            "Fate": Figure(str(who.fate), "= Rogue" if who.rogue else "at least 1"),
        },
        numbers={"Silver": str(creation.silver_left(table, scene.ctx.content, draft)), **sheet.numbers},
        to_choose=_to_choose(scene, draft),
    )


def _why_defense(scene: WrmScene, who: Hero) -> str:
    bare = total(defense(scene.table, who, armored=False))
    armor = total(defense(scene.table, who)) - bare
    if armor:
        return f"{bare} + armor {armor}"
    warrior = attribute_title(scene.table, "warrior")
    rogue = attribute_title(scene.table, "rogue")
    return f"{scene.table.rules.base_defense} + ({warrior} + {rogue}) ÷ 2"


def _chances(scene: WrmScene, who: Hero) -> dict[str, Fraction]:
    """Pick a few things that an adventurer tries, with the weapon in hand or else with bare fists."""
    rules = scene.table.rules
    content = scene.ctx.content
    weapon = next((gear for _, gear in who.in_use("weapon")), rules.unarmed)
    chances = {}
    for key in (EASY_FOE, HARD_FOE):
        if foe := content.bestiary.get(key):
            chances[f"Hit a {foe.name.lower()}"] = hit_chance(scene, who, weapon, foe)
    if hard := rules.difficulties.get("hard"):
        chances["Pick a hard lock"] = check_chance(scene, who, "rogue", hard, "thievery" in who.skills)
    for key in _SPELLS_SHOWN:
        spell = content.spells.get(key)
        if spell and spell.circle <= highest_circle(scene.table, who):
            chances[f"Cast {spell.name}"] = cast_chance(scene, who, spell)
    return chances


def _to_choose(scene: WrmScene, draft: Draft) -> dict[str, str]:
    rules = scene.table.rules
    counts = {
        "Levels": rules.levels - sum(draft.levels.values()),
        "Skills": rules.skills - len(draft.skills),
        "Talent": 0 if draft.talent else 1,
    }
    left = {label: str(count) for label, count in counts.items() if count > 0}
    if not draft.purchases:
        left["Spells, gear"] = f"{creation.starting_silver(scene.table)} silver"
    return left
