"""A character at a glance: their numbers for programs, their row's flags and their card."""

from typing import Any

from engine.core.check import total
from engine.empress.character import choices
from engine.empress.character.derived import (
    armor_class,
    attack_modifier,
    classes_of,
    hit_class,
    initiative,
    level_due,
    movement,
    notable_skills,
    skill_level,
    xp,
    xp_needed,
)
from engine.empress.combat.attack_roll import attack_check, usual_damage, with_bonus
from engine.empress.combat.attacks import declared
from engine.empress.content import ABILITIES, HARMS, Ability
from engine.empress.state import Adventurer, EmpressContext, EmpressTable
from engine.tracker.scene import Scene
from engine.tracker.views.chances import hits

SHORT: dict[Ability, str] = {
    "toughness": "Tou",
    "dexterity": "Dex",
    "mind": "Mind",
    "spirit": "Spi",
    "luck": "Luck",
}


def fields(table: EmpressTable, who: Adventurer) -> dict[str, Any]:
    rules = table.rules
    return {
        "level": who.level,
        "classes": {one.calling: who.levels_in(one.calling) for one in who.levels},
        "xp": xp(who),
        "next_xp": xp_needed(table, who, who.level + 1),
        **{one: who.current(one) for one in ABILITIES},
        "abilities": {
            one: {part: getattr(who.abilities[one], part) for part in ("score", *HARMS)} for one in ABILITIES
        },
        "hc": total(hit_class(rules, who)),
        "ac": total(armor_class(who)),
        "power": total(attack_modifier(rules, who, "toughness")),
        "aim": total(attack_modifier(rules, who, "dexterity")),
        "initiative": total(initiative(rules, who)),
        "move": max(0, total(movement(rules, who))),
        "focus_free": sum(one.free for one in who.foci),
        "status": who.status,
        "player": who.player,
        "skills": {key: skill_level(rules, who, key) for key in notable_skills(rules, who)},
        "proficiencies": list(who.proficiencies),
        **{
            f"{sort}s": [one.title for one in who.quirks if one.sort == sort]
            for sort in ("trait", "mark", "disorder")
        },
        "spells": sorted({one.spell.name for one in who.spells}),
        "stored": [one.name for focus in who.foci for one in focus.stored],
        "choices": list(choices.still_open(table, who).values()),
    }


def standing(table: EmpressTable, who: Adventurer) -> str:
    if who.status != "critical":
        return {"ok": "", "incapacitated": "down"}.get(who.status, who.status)
    failed = max(one.failures for one in who.crises.values())
    return f"CRIT {'✗' * failed}{'○' * (table.rules.failures - failed)}"


def _pending(table: EmpressTable, who: Adventurer) -> str:
    return (
        "level up"
        if level_due(table, who)
        else "choices" * bool(who.level and choices.still_open(table, who))
    )


def flags(table: EmpressTable, who: Adventurer) -> list[str]:
    harmed = [one for one in ABILITIES[:4] if who.current(one) < who.whole(one) and who.able]
    found = [
        standing(table, who),
        *(f"{one[0].upper()}{who.current(one) - who.whole(one)}" for one in harmed),
    ]
    found += [
        _pending(table, who) * (not who.lost and not table.fight),
        f"({who.player})" * bool(who.player and not who.level),
    ]
    return list(filter(None, found))


def card(table: EmpressTable, ctx: EmpressContext, who: Adventurer) -> list[str]:
    def score(ability: Ability) -> str:
        now, whole = who.current(ability), who.whole(ability)
        return f"{SHORT[ability]} {now}{f'/{whole}' * (now != whole)}"

    scene, rules, strike = Scene(table, ctx), table.rules, declared(table, who)
    dice, terms = usual_damage(scene, who, strike)
    damage = strike.arm.gear.damage if strike.arm.item is None and who.block else dice
    lines = [f"{classes_of(who).capitalize()}{f', {who.player}' * bool(who.player)}" * who.pc]
    # A harmed score is wider, and would push Luck's number onto a line of its own.
    wide = any(who.current(one) != who.whole(one) for one in ABILITIES[2:])
    for row in (ABILITIES[:2], *([ABILITIES[2:4], ABILITIES[4:]] if wide else [ABILITIES[2:]])):
        lines.append(" ".join(score(one) for one in row if who.pc or who.current(one) != who.whole(one)))
    lines.append(f"HC {total(hit_class(rules, who))}  Move {max(0, total(movement(rules, who)))} ft")
    times = f" x{who.block.attacks}" if who.block and who.block.attacks > 1 else ""
    empty = " (empty)" * bool(strike.arm.item and strike.arm.gear.load and not strike.arm.item.shots)
    lines.append(f"{strike.name} {with_bonus(damage, terms)}{times}{empty}")
    lines += hits(scene, who, lambda foe: attack_check(scene, who, foe, strike))
    lines += [f"{one.name}: {', '.join(held.name for held in one.stored) or 'empty'}" for one in who.foci]
    lines.append(f"Shock DC {who.block.shock}" if who.block and who.block.shock else "")
    lines.append("Needs cleansing" * bool(who.unclean))
    lines += [f"Busy {one.title}" for one in who.works[:1]]
    lines.append(", ".join(one.quirk.name for one in who.quirks))
    return list(filter(None, lines))
