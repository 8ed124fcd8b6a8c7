"""The numbers of a content entry, in a line."""

from typing import Any

from engine.empress.content import Ailment, Foe, Gear, Quirk, Spell
from engine.words import counted, listed


def gear_facts(gear: Gear) -> list[str]:
    if gear.kind in ("armor", "shield"):
        return [f"AC +{gear.ac}", *[f"up to AC {gear.ceiling}"] * (gear.kind == "shield")]
    return [
        gear.damage,
        f"{'/'.join(map(str, gear.ranges or ()))} ft" * bool(gear.ranges),
        "any range" * gear.in_sight,
        gear.piercing.title() * (gear.piercing != "plain"),
        "two hands" * gear.two_handed,
        "second rank" * gear.reach,
        "backstabs" * gear.backstab,
        f"loads in {counted(gear.load, 'round')}" * bool(gear.load),
        counted(gear.shots, "shot") * (gear.shots > 1),
    ]


def spell_facts(spell: Spell) -> list[str]:
    each = " a level" * spell.per_level
    return [
        f"level {spell.level}",
        f"{(spell.save or '').title()} save{' for half' * spell.half}" * bool(spell.save),
        f"{spell.damage} damage{each}" * bool(spell.damage),
        f"heals {spell.heals}" * bool(spell.heals),
        f"lasts {spell.lasts}{each}" * bool(spell.lasts),
    ]


def _ailment(one: Ailment) -> list[str]:
    course = f"every {one.every or '1d'}" if one.kind == "disease" else f"over {one.onset}" * bool(one.onset)
    cure = f"beaten by {counted(one.saves, 'save')}" if one.saves else "incurable"
    return [
        f"{one.kind}, DC {one.dc}",
        f"{one.amount} {listed(name.title() for name in one.abilities)} {course}".strip(),
        cure * (one.kind == "disease"),
        f"{one.side_effect} for {one.lasts}" * bool(one.side_effect),
    ]


def _foe(one: Foe) -> list[str]:
    return [
        f"{one.hp} hp",
        f"HC {one.hc}{' before gear' * bool(one.gear)}",
        f"{one.attack:+}{f' x{one.attacks}' * (one.attacks != 1)} for {one.damage}"
        if not one.gear
        else f"{one.attack:+} with {listed(one.gear)}",
        one.piercing.title() * (one.piercing != "plain"),
        one.venom.replace("-", " "),
        f"shock DC {one.shock}" * bool(one.shock),
    ]


def facts(entry: Any) -> str:
    match entry:
        case Gear():
            parts = gear_facts(entry)
        case Spell():
            parts = spell_facts(entry)
        case Ailment():
            parts = _ailment(entry)
        case Foe():
            parts = _foe(entry)
        case Quirk():
            parts = [f"level {entry.level}", "a code to keep" * entry.code, "the GM judges it" * entry.judged]
        case _:
            parts = []
    return ", ".join(filter(None, parts))
