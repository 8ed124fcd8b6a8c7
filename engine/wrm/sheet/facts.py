"""The numbers of a content entry, in a line."""

from typing import Any

from engine.words import listed
from engine.wrm.content import Beast, Gear, Race, Rules, Skill, Spell, Talent
from engine.wrm.magic.spells import Casting


def _gear(gear: Gear) -> list[str]:
    return [
        *[f"{gear.damage} damage"] * bool(gear.damage),
        *[gear.skill.title()] * bool(gear.skill),
        *[f"{'range' if gear.ranged else 'thrown'} {gear.range} yd"] * bool(gear.range),
        *[f"harder from {gear.long} yd"] * bool(gear.long),
        *["reloads"] * gear.reloads,
        *["two hands"] * gear.two_handed,
        *[f"Defense +{gear.defense}, armor penalty {gear.penalty}"] * (gear.kind in ("armor", "shield")),
    ]


def _beast(beast: Beast) -> list[str]:
    attacks = (f"{f'{one.times}x ' * (one.times > 1)}{one.name} {one.damage}" for one in beast.attacks)
    kit = (
        name.replace("-", " ")
        for name in (*(name for name, _ in beast.gear), *beast.skills, *beast.talents, *beast.spells)
    )
    armor = f" +{beast.armor}" * bool(beast.armor)
    return [
        f"{beast.hp} hp",
        f"Defense {beast.defense}{armor}{' before gear' * bool(beast.gear)}",
        f"W/R/M {beast.warrior}/{beast.rogue}/{beast.mage}",
        *attacks,
        *kit,
    ]


def facts(entry: Any, rules: Rules, priced: bool = True) -> str:
    match entry:
        case Gear():
            parts = _gear(entry) + [f"{entry.price} silver"] * (priced and entry.price is not None)
        case Spell():
            circle = rules.circles[entry.circle - 1]
            parts = [f"circle {entry.circle}", f"{circle.mana} mana", f"DL {circle.dl}", str(Casting(entry))]
            burns = (name if step == 1 else f"{name} +{step}" for name, step in entry.burns)
            parts += [f"extra mana adds {listed(burns, 'or')}"] * bool(entry.burns)
            parts += [f"sustained for 1 mana every {entry.upkeep}"] * bool(entry.upkeep) + [
                f"{circle.price} silver"
            ] * priced
        case Beast():
            parts = _beast(entry)
        case Skill():
            parts = [f"A {entry.attribute.title()} skill"]
        case Race():
            parts = [one.replace("-", " ").title() for one in entry.talents]
        case Talent():
            parts = ["may be taken again"] * entry.repeatable + ["the GM judges it"] * entry.judged
        case _:
            parts = []
    return ", ".join(filter(None, parts))
