"""The numbers of a content entry, in a line."""

from msgspec import Struct

from engine.words import listed
from engine.wrm.content import Follower, Gear, Race, Rules, Skill, Spell, Talent, WrmMonster
from engine.wrm.magic.spells import Casting


def facts(entry: Struct, rules: Rules, priced: bool = True) -> str:
    """Describe an entry in one line, or return "" for a kind of entry that has no numbers here."""
    match entry:
        case Gear():
            parts = _gear_facts(entry, priced)
        case Spell():
            parts = _spell_facts(entry, rules, priced)
        case WrmMonster():
            parts = _monster_facts(entry)
        case Skill():
            parts = [f"A {entry.attribute.title()} skill"]
        case Race():
            parts = [key.replace("-", " ").title() for key in entry.talents]
        case Talent():
            parts = _talent_facts(entry)
        case Follower():
            parts = [listed(entry.kinds, "or"), f"at most {entry.most}" if entry.most else ""]
        case _:
            parts = []
    return ", ".join(part for part in parts if part)


def _gear_facts(gear: Gear, priced: bool) -> list[str]:
    parts = []
    if gear.damage:
        parts.append(f"{gear.damage} damage")
    if gear.skill:
        parts.append(gear.skill.title())
    if gear.range:
        parts.append(f"range {gear.range} yd" if gear.ranged else f"thrown {gear.range} yd")
    if gear.long:
        parts.append(f"harder from {gear.long} yd")
    if gear.reloads:
        parts.append("reloads")
    if gear.two_handed:
        parts.append("two hands")
    if gear.kind in ("armor", "shield"):
        parts.append(f"Defense +{gear.defense}, armor penalty {gear.penalty}")
    if priced and gear.price is not None:
        parts.append(f"{gear.price} silver")
    return parts


def _spell_facts(spell: Spell, rules: Rules, priced: bool) -> list[str]:
    circle = rules.circle_of(spell)
    parts = [f"circle {spell.circle}", f"{circle.mana} mana", f"DL {circle.dl}", str(Casting(spell))]
    if spell.burns:
        gains = [burn if per_level == 1 else f"{burn} +{per_level}" for burn, per_level in spell.burns]
        parts.append(f"extra mana adds {listed(gains, 'or')}")
    if spell.upkeep:
        parts.append(f"sustained for 1 mana every {spell.upkeep}")
    if priced:
        parts.append(f"{circle.price} silver")
    return parts


def _monster_facts(monster: WrmMonster) -> list[str]:
    defense = f"Defense {monster.defense + monster.armor}"
    if monster.armor:
        defense += f" ({monster.armor} from armor)"
    if monster.gear:
        defense += " before gear"
    parts = [f"{monster.hp} hp", defense, f"W/R/M {monster.warrior}/{monster.rogue}/{monster.mage}"]
    for attack in monster.attacks:
        times = f"{attack.times}x " if attack.times > 1 else ""
        parts.append(f"{times}{attack.name} {attack.damage}")
    gear = [key for key, _ in monster.gear]
    for key in (*gear, *monster.skills, *monster.talents, *monster.spells):
        parts.append(key.replace("-", " "))
    return parts


def _talent_facts(talent: Talent) -> list[str]:
    parts = []
    if talent.repeatable:
        parts.append("may be taken again")
    if talent.judged:
        parts.append("the GM judges it")
    return parts
