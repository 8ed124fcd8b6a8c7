"""A character at a glance."""

from engine.core.check import Check, total
from engine.tracker.views.chances import hit_chance_lines
from engine.wrm.character.derived import attribute_title, defense, level
from engine.wrm.combat.attacks import Strike, Wielded, attack_check, full_attack
from engine.wrm.content import ATTRIBUTES, Gear
from engine.wrm.state import Hero, WrmScene, WrmTable


def card_lines(scene: WrmScene, who: Hero) -> list[str]:
    lines = ["Dead"] if who.is_dead else []
    lines.append(_attributes_and_defense(scene.table, who))
    if pools := _pools(who):
        lines.append(pools)
    if attacks := full_attack(scene.table, who):
        lines.append(_weapons(who, attacks))
        lines += _chances_to_hit(scene, who, attacks[0].weapon)
    if bubble := who.marked("absorbs"):
        lines.append(f"Bubble {bubble.marks['absorbs']}")
    return lines


def _attributes_and_defense(table: WrmTable, who: Hero) -> str:
    parts = []
    for attribute in ATTRIBUTES:
        initial = attribute_title(table, attribute)[0]
        parts.append(f"{initial} {level(who, attribute)}")
    parts.append(f"Def {total(defense(table, who))}")
    return "  ".join(parts)


def _pools(who: Hero) -> str:
    parts = []
    if who.max_mana:
        parts.append(f"Mana {who.mana}/{who.max_mana}")
    if who.pc or who.fate > 0:
        parts.append(f"Fate {who.fate}")
    return "  ".join(parts)


def _weapons(who: Hero, attacks: list[Wielded]) -> str:
    unloaded = {item.name for item in who.items.values() if item.unloaded >= item.count}
    parts = []
    for weapon, _ in attacks:
        damage = "(unloaded)" if weapon.name in unloaded else weapon.damage
        part = f"{weapon.name} {damage}"
        if part not in parts:
            parts.append(part)
    return ", ".join(parts)


def _chances_to_hit(scene: WrmScene, who: Hero, weapon: Gear) -> list[str]:
    def attack_on(foe: Hero) -> Check:
        return attack_check(scene, who, foe, Strike(weapon))

    return hit_chance_lines(scene, who, attack_on)
