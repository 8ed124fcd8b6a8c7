"""What may still be added to choices that are half made.

Each `why_` function gives the reason that one more is barred, or "" if it is not. `who` has their class,
and has made none of the choices that it opens.
"""

from collections.abc import Collection, Sequence

from engine.empress.character.choices import MOST_WEAPONS, fills_a_raise, proficiencies
from engine.empress.character.derived import TOP_SKILL, skill_level
from engine.empress.content import EmpressContent, Pick, Quirk, Rules, Spell
from engine.empress.magic.spellbook import unspent_spell_levels
from engine.empress.state import Adventurer

_ALL_SPENT = "That is all of them. Take one off first."
_NO_FURTHER = "It can go no further."


def level_after(
    rules: Rules, who: Adventurer, skill: str, points: Sequence[str], raises: Sequence[str] = ()
) -> int:
    """Return a skill's level after starting points and raises. A dull mind's points lower it."""
    level = skill_level(rules, who, skill) + raises.count(skill)
    if who.open.skills > 0:
        return level + points.count(skill)
    if who.open.skills < 0:
        return level - points.count(skill)
    return level


def why_no_skill_point(rules: Rules, who: Adventurer, skill: str, points: Sequence[str]) -> str:
    if len(points) >= abs(who.open.skills):
        return _ALL_SPENT
    step = 1 if who.open.skills > 0 else -1
    if not 0 <= level_after(rules, who, skill, points) + step <= TOP_SKILL:
        return _NO_FURTHER
    return ""


def why_no_raise(
    rules: Rules, who: Adventurer, skill: str, points: Sequence[str], raises: Sequence[str]
) -> str:
    if fills_a_raise(rules.classes[who.open.raises[0]], raises):
        return _ALL_SPENT
    if level_after(rules, who, skill, points, raises) >= TOP_SKILL:
        return _NO_FURTHER
    return ""


def why_no_save(who: Adventurer, saves: Collection[str]) -> str:
    if len(saves) >= who.open.saves[0]:
        return f"That is {len(saves)}. Take one off first."
    return ""


def why_no_pick(pick: Pick, chosen: Collection[str]) -> str:
    picked = [name for name in pick.among if name in chosen]
    if len(picked) >= pick.count:
        return "That group has its picks. Take one off first."
    return ""


def why_no_weapon(weapons: Collection[str]) -> str:
    if len(weapons) >= MOST_WEAPONS:
        return f"That is {MOST_WEAPONS}. Take one off first."
    return ""


def why_no_trait(rules: Rules, traits: Collection[str]) -> str:
    if len(traits) >= rules.most_traits:
        return f"You have {len(traits)}. Take one off first."
    return ""


def spell_levels_left(rules: Rules, who: Adventurer, class_name: str, chosen: Collection[Spell]) -> int:
    return unspent_spell_levels(rules, who, class_name) - sum(spell.level for spell in chosen)


def highest_spell_level(trait: Quirk) -> int:
    return trait.perks.get("spell", 1)


def spells_for_trait(content: EmpressContent, trait: Quirk) -> list[Spell]:
    """List the spells of which a trait may give one."""
    return [spell for spell in content.spells.values() if spell.level <= highest_spell_level(trait)]


def why_no_spell(level: int, levels_left: int) -> str:
    if level > levels_left:
        return f"It takes {level} spell levels, and {levels_left} are left."
    return ""


def weapons_to_learn(content: EmpressContent, who: Adventurer, picked: Collection[str]) -> set[str]:
    """Return the proficiencies that would add something to those that they have or have picked."""
    known = {*who.proficiencies, *picked}
    covered = {gear.name.lower() for gear in content.all_gear().values() if known & set(gear.groups)}
    return set(proficiencies(content)) - known - covered
