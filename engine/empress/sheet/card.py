"""A character at a glance: their numbers for programs, their row's flags and their card."""

from engine.core.check import total
from engine.empress.character import choices, derived
from engine.empress.content import ABILITIES, SAVES, Ability, Rules
from engine.empress.magic import spellbook
from engine.empress.sheet.moves import moves_of
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, QuirkSort, Score
from engine.tracker.views.card import Card, Figure, temper_remarks

SHORT_NAMES: dict[Ability, str] = {
    "toughness": "Tou",
    "dexterity": "Dex",
    "mind": "Mind",
    "spirit": "Spi",
    "luck": "Luck",
}


def fields(table: EmpressTable, who: Adventurer) -> dict[str, object]:
    """Return this game's part of a character in `show`, as data fit for JSON."""
    rules = table.rules
    return {
        "level": who.level,
        "classes": derived.class_levels(who),
        "xp": derived.xp(who),
        "next_xp": derived.xp_needed(table, who, who.level + 1),
        **{ability: who.current(ability) for ability in ABILITIES},
        "abilities": {ability: _score_fields(who.abilities[ability]) for ability in ABILITIES},
        "hc": total(derived.hit_class(rules, who)),
        "ac": total(derived.armor_class(who)),
        "power": total(derived.attack_modifier(rules, who, "toughness")),
        "aim": total(derived.attack_modifier(rules, who, "dexterity")),
        "initiative": total(derived.initiative(rules, who)),
        "move": _feet_a_round(rules, who),
        "focus_free": sum(focus.free for focus in who.foci),
        "status": who.status,
        "player": who.player,
        "skills": {key: derived.skill_level(rules, who, key) for key in derived.notable_skills(rules, who)},
        "proficiencies": list(who.proficiencies),
        "traits": _quirk_titles(who, "trait"),
        "marks": _quirk_titles(who, "mark"),
        "disorders": _quirk_titles(who, "disorder"),
        "spells": sorted({known.spell.name for known in who.spells}),
        "stored": [spell.name for focus in who.foci for spell in focus.stored],
        "choices": list(choices.still_open(table, who).values()),
    }


def _score_fields(score: Score) -> dict[str, int]:
    return {"score": score.score, "fatigue": score.fatigue, "damage": score.damage, "loss": score.loss}


def _quirk_titles(who: Adventurer, sort: QuirkSort) -> list[str]:
    return [held.title for held in who.quirks if held.sort == sort]


def _feet_a_round(rules: Rules, who: Adventurer) -> int:
    return max(0, total(derived.movement(rules, who)))


def flags(table: EmpressTable, who: Adventurer) -> list[str]:
    """List the few words for someone's row: how they are, what they have to choose, and whose they are."""
    found = _harm_flags(who) if who.able else [_status_flag(table.rules, who)]
    if not who.lost and any(held.burns for held in who.quirks):
        found.append("metal burns")
    if not who.lost and not table.fight:
        if any(held.owed for held in who.quirks):
            found.append("duty")
        if derived.level_due(table, who):
            found.append("level up")
        elif who.level and choices.still_open(table, who):
            found.append("choices")
        if who.pc and spellbook.spell_levels_to_spend(table.rules, who):
            found.append("spell levels")
    if who.player and who.level == 0:
        found.append(f"({who.player})")
    return found


def _harm_flags(who: Adventurer) -> list[str]:
    """Flag each lowered score by its initial, as in T-2."""
    found = []
    for ability in SAVES:
        change = who.current(ability) - who.unharmed_score(ability)
        if change < 0:
            found.append(f"{ability[0].upper()}{change}")
    return found


def _status_flag(rules: Rules, who: Adventurer) -> str:
    if who.status == "incapacitated":
        return "down"
    if who.status == "critical":
        failed = max(crisis.failures for crisis in who.crises.values())
        return "CRIT " + "✗" * failed + "○" * (rules.failures - failed)
    return who.status


def card_of(scene: EmpressScene, who: Adventurer) -> Card[Adventurer]:
    about = []
    if who.pc:
        about = [derived.classes_of(who).capitalize(), who.player]
    pools = [score_of(who, "luck")] if _is_worth_showing(who, "luck") else []
    pools.append(Figure("Move, ft", "Move", _feet_a_round(scene.table.rules, who)))
    if who.block and who.block.shock:
        pools.append(Figure("Shock DC", "Shock DC", who.block.shock))
    return Card(
        about=", ".join(filter(None, about)),
        scores=[score_of(who, ability) for ability in SAVES if _is_worth_showing(who, ability)],
        pools=pools,
        moves=moves_of(scene, who),
        remarks=[*temper_remarks(who), *_remarks(who)],
    )


def score_of(who: Adventurer, ability: Ability) -> Figure:
    return Figure(
        ability.title(), SHORT_NAMES[ability], who.current(ability), who.unharmed_score(ability), "pool"
    )


def _is_worth_showing(who: Adventurer, ability: Ability) -> bool:
    """For someone from a bestiary, only the scores that have changed are shown."""
    return who.pc or who.current(ability) != who.unharmed_score(ability)


def _remarks(who: Adventurer) -> list[str]:
    remarks = []
    for focus in who.foci:
        stored = ", ".join(spell.name for spell in focus.stored)
        remarks.append(f"{focus.name}: {stored or 'empty'}")
    if who.unclean:
        remarks.append("Needs cleansing")
    if who.works:
        remarks.append(f"Busy {who.works[0].title}")
    if who.quirks:
        remarks.append(", ".join(held.quirk.name for held in who.quirks))
    return remarks
