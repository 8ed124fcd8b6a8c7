"""The sheet of a character who is being made, or is gaining a level."""

from collections.abc import Mapping
from fractions import Fraction

from engine.core.check import total
from engine.empress.character import derived
from engine.empress.character.gear import arms
from engine.empress.content import SAVES, EmpressContent, Rules
from engine.empress.creating.prospects import Prospects
from engine.empress.sheet.card import SHORT_NAMES
from engine.empress.state import Adventurer
from engine.tracker.roster.belongings import describe_thing, things_of
from tui.art.parts import signed
from tui.tracker.choosing.plan import Figure


def usual_dc(rules: Rules) -> int:
    """Return the DC that saves are shown against, which is the middle one of the named difficulties."""
    named = sorted(rules.difficulties.values())
    return named[len(named) // 2]


def scores_of(who: Adventurer) -> dict[str, str]:
    scores = {SHORT_NAMES[ability]: str(who.current(ability)) for ability in SAVES}
    return scores | {"Luck": str(who.current("luck"))}


def figures_of(rules: Rules, who: Adventurer, hit_points: str) -> dict[str, Figure]:
    return {
        "Hit points": Figure(hit_points, "to be rolled" if "d" in hit_points else "as they are"),
        "Hit Class": Figure(str(total(derived.hit_class(rules, who))), "to be beaten"),
        "Power": Figure(signed(total(derived.attack_modifier(rules, who, "toughness"))), "to hit, melee"),
        "Aim": Figure(signed(total(derived.attack_modifier(rules, who, "dexterity"))), "to hit, any"),
    }


def chances_of(rules: Rules, who: Adventurer, prospects: Prospects) -> dict[str, Fraction]:
    dc = usual_dc(rules)
    chances = {"Hit the unarmored": prospects.to_hit(arms(rules, who)[0].gear)}
    for ability in SAVES:
        chances[f"{SHORT_NAMES[ability]} save, DC {dc}"] = prospects.to_save(ability, dc)
    return chances


def lists_of(rules: Rules, content: EmpressContent, who: Adventurer) -> dict[str, list[str]]:
    saves = {ability: total(derived.save_bonus(rules, who, ability)) for ability in SAVES}
    skills = {key: derived.skill_level(rules, who, key) for key in content.skills}
    return {
        "Saves": [f"{ability[0].upper()}{signed(bonus)}" for ability, bonus in saves.items()],
        "Skills": [f"{derived.skill_title(key)} {level}" for key, level in skills.items() if level != 1],
        "Feats": list(who.specializations),
        "Nature": [quirk.title for quirk in who.quirks],
        "Spells": [known.spell.name for known in who.spells],
        "Gear": [describe_thing(thing) for thing in things_of(who)],
        "Arms": list(who.proficiencies),
    }


def to_choose(who: Adventurer, spell_levels: int) -> Mapping[str, str]:
    owed = who.open
    counts = {
        "Skill points": owed.skills,
        "Skills to zero": -owed.skills,
        "Levels of raises": len(owed.raises),
        "Saves": sum(owed.saves),
        "Weapons known": sum(pick.count for pick in owed.picks),
        "Combat skills": owed.combat,
        "Spell levels": spell_levels,
    }
    return {label: str(count) for label, count in counts.items() if count > 0}
