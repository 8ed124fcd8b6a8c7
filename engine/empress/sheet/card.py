"""A character at a glance: their numbers for programs, their row's flags and their card."""

from collections.abc import Iterator

from engine.core.check import total
from engine.empress.character import choices, derived
from engine.empress.combat.attack_roll import Strike, attack_check, dice_with_bonus, usual_damage
from engine.empress.combat.attacks import declare_strike
from engine.empress.content import ABILITIES, SAVES, Ability, Rules
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, QuirkSort, Score
from engine.tracker.views.chances import hit_chance_lines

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
    if not who.lost and not table.fight:
        if derived.level_due(table, who):
            found.append("level up")
        elif who.level and choices.still_open(table, who):
            found.append("choices")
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


def card(scene: EmpressScene, who: Adventurer) -> list[str]:
    """List the few lines that matter most in play."""
    rules = scene.table.rules
    lines = []
    if who.pc:
        classes = derived.classes_of(who).capitalize()
        lines.append(f"{classes}, {who.player}" if who.player else classes)
    lines += _score_lines(who)
    lines.append(f"HC {total(derived.hit_class(rules, who))}  Move {_feet_a_round(rules, who)} ft")

    strike = declare_strike(scene.table, who)
    lines.append(_attack_line(scene, who, strike))
    lines += hit_chance_lines(scene, who, lambda foe: attack_check(scene, who, foe, strike))

    for focus in who.foci:
        stored = ", ".join(spell.name for spell in focus.stored)
        lines.append(f"{focus.name}: {stored or 'empty'}")
    if who.block and who.block.shock:
        lines.append(f"Shock DC {who.block.shock}")
    if who.unclean:
        lines.append("Needs cleansing")
    if who.works:
        lines.append(f"Busy {who.works[0].title}")
    quirks = ", ".join(held.quirk.name for held in who.quirks)
    if quirks:
        lines.append(quirks)
    return lines


def _score_lines(who: Adventurer) -> Iterator[str]:
    """Lay out the scores. For someone from a bestiary, only those that have changed are shown."""
    changed = {ability for ability in ABILITIES if who.current(ability) != who.unharmed_score(ability)}
    rows: list[list[Ability]]
    if changed & {"mind", "spirit", "luck"}:
        # A changed score is wider, and would push Luck's number onto a line of its own.
        rows = [["toughness", "dexterity"], ["mind", "spirit"], ["luck"]]
    else:
        rows = [["toughness", "dexterity"], ["mind", "spirit", "luck"]]
    for row in rows:
        cells = []
        for ability in row:
            if ability in changed:
                cells.append(f"{SHORT_NAMES[ability]} {who.current(ability)}/{who.unharmed_score(ability)}")
            elif who.pc:
                cells.append(f"{SHORT_NAMES[ability]} {who.current(ability)}")
        if cells:
            yield " ".join(cells)


def _attack_line(scene: EmpressScene, who: Adventurer, strike: Strike) -> str:
    arm = strike.arm
    dice, terms = usual_damage(scene, who, strike)
    as_in_bestiary = who.block is not None and arm.item is None
    damage = arm.gear.damage if as_in_bestiary else dice
    line = f"{strike.name} {dice_with_bonus(damage, terms)}"
    if who.block and who.block.attacks > 1:
        line += f" x{who.block.attacks}"
    if arm.item and arm.gear.load and not arm.item.shots:
        line += " (empty)"
    return line
