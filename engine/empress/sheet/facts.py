"""The numbers of a content entry, in a line."""

from engine.empress.content import Ailment, EmpressMonster, Gear, Quirk, Spell
from engine.words import counted, listed


def facts(entry: object) -> str:
    """Sum up gear, a spell, an ailment, a foe or a quirk. Any other entry has no facts."""
    match entry:
        case Gear():
            parts = _gear_facts(entry)
        case Spell():
            parts = spell_facts(entry)
        case Ailment():
            parts = _ailment_facts(entry)
        case EmpressMonster():
            parts = _foe_facts(entry)
        case Quirk():
            parts = _quirk_facts(entry)
        case _:
            parts = []
    return ", ".join(parts)


def _gear_facts(gear: Gear) -> list[str]:
    if gear.kind == "armor":
        return [f"AC +{gear.ac}"]
    if gear.kind == "shield":
        return [f"AC +{gear.ac}", f"up to AC {gear.ceiling}"]
    parts = []
    if gear.damage:
        parts.append(gear.damage)
    if gear.ranges:
        short, medium, long = gear.ranges
        parts.append(f"{short}/{medium}/{long} ft")
    if gear.in_sight:
        parts.append("any range")
    if gear.piercing != "plain":
        parts.append(gear.piercing.title())
    if gear.two_handed:
        parts.append("two hands")
    if gear.reach:
        parts.append("second rank")
    if gear.backstab:
        parts.append("backstabs")
    if gear.load:
        parts.append(f"loads in {counted(gear.load, 'round')}")
    if gear.shots > 1:
        parts.append(counted(gear.shots, "shot"))
    return parts


def spell_facts(spell: Spell) -> list[str]:
    """List a spell's numbers. Its level is always first."""
    per_level = " a level" if spell.per_level else ""
    parts = [f"level {spell.level}"]
    if spell.save:
        for_half = " for half" if spell.half else ""
        parts.append(f"{spell.save.title()} save{for_half}")
    if spell.damage:
        parts.append(f"{spell.damage} damage{per_level}")
    if spell.heals:
        parts.append(f"heals {spell.heals}")
    if spell.lasts:
        parts.append(f"lasts {spell.lasts}{per_level}")
    return parts


def _ailment_facts(ailment: Ailment) -> list[str]:
    abilities = listed(ability.title() for ability in ailment.abilities)
    harm = f"{ailment.amount} {abilities}"
    if ailment.kind == "disease":
        harm += f" every {ailment.every or '1d'}"
    elif ailment.onset:
        harm += f" over {ailment.onset}"

    parts = [f"{ailment.kind}, DC {ailment.dc}"]
    if harm.strip():
        parts.append(harm.strip())
    if ailment.kind == "disease":
        parts.append(f"beaten by {counted(ailment.saves, 'save')}" if ailment.saves else "incurable")
    if ailment.side_effect:
        parts.append(f"{ailment.side_effect} for {ailment.lasts}")
    return parts


def _foe_facts(foe: EmpressMonster) -> list[str]:
    parts = [f"{foe.hp} hp"]
    if foe.gear:
        parts += [f"HC {foe.hc} before gear", f"{foe.attack:+} with {listed(foe.gear)}"]
    else:
        times = f" x{foe.attacks}" if foe.attacks != 1 else ""
        parts += [f"HC {foe.hc}", f"{foe.attack:+}{times} for {foe.damage}"]
    if foe.piercing != "plain":
        parts.append(foe.piercing.title())
    if foe.venom:
        parts.append(foe.venom.replace("-", " "))
    if foe.spells:
        spells = listed(name.replace("-", " ") for name in dict.fromkeys(foe.spells))
        parts.append(f"casts {spells} as a level {max(1, foe.caster_level)} {foe.casts_as}")
    if foe.shock:
        parts.append(f"shock DC {foe.shock}")
    return parts


def _quirk_facts(quirk: Quirk) -> list[str]:
    parts = [f"level {quirk.level}"]
    if quirk.code:
        parts.append("a code to keep")
    if quirk.judged:
        parts.append("the GM judges it")
    return parts
