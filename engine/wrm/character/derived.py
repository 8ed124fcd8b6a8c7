"""Numbers that follow from a character, each as the terms that make it."""

from engine.core.check import Term, counting, total
from engine.wrm.content import Attribute, Perk
from engine.wrm.state import Belonging, Hero, WrmTable


def title(table: WrmTable, attribute: Attribute) -> str:
    return "Scholar" if attribute == "mage" and "scholar" in table.options else attribute.title()


def perk_terms(who: Hero, perk: Perk) -> list[Term]:
    return [Term(name, value) for name, value in who.sources(perk)]


def level(who: Hero, attribute: Attribute) -> int:
    base: int = getattr(who, attribute)
    if who.marked("rage"):
        return {"warrior": base + who.perk("berserk"), "mage": 0}.get(attribute, base)
    return base


def has_skill(who: Hero, skill: str) -> bool:
    """A skill is of no use while its own attribute is 0."""
    return skill in who.skills and level(who, who.skills[skill].attribute) > 0


def defense(table: WrmTable, who: Hero, armored: bool = True) -> list[Term]:
    if who.listed_defense is None:
        half = (level(who, "warrior") + level(who, "rogue")) // 2
        terms = [Term("base", table.rules.base_defense), Term("half of Warrior + Rogue", half)]
    else:
        terms = [Term("listed", who.listed_defense)]
    if armored:
        terms += [
            Term("hide", who.listed_armor),
            *(Term(gear.name, gear.defense) for _, gear in who.in_use()),
        ]
        if not any(gear.defense for _, gear in who.in_use("armor")):
            terms += perk_terms(who, "natural_armor")
    return counting(*terms, *who.modifiers("defense"))


def armor_penalty(who: Hero) -> list[Term]:
    terms = [Term(gear.name, gear.penalty) for _, gear in who.in_use() if gear.penalty]
    for term in perk_terms(who, "armor_penalty"):
        if eased := max(term.value, -total(terms)):
            terms.append(term.but(value=eased))
    return terms


def hindrances(table: WrmTable, who: Hero) -> list[Term]:
    """What weighs on every check."""
    terms = who.modifiers("rolls")
    if "serious-wounds" in table.options and 2 * who.hp < who.max_hp:
        terms.append(Term("seriously wounded", table.rules.wounded))
    unfitted = (gear for item, gear in who.in_use("armor") if gear.fitted and item.owner != who.id)
    return terms + [Term(f"unfitted {gear.name}", table.rules.unfitted) for gear in unfitted]


def implements(who: Hero) -> list[tuple[Belonging, int]]:
    """Their own, in use, with their levels, the best first."""
    held = [(item, gear.level) for item, gear in who.in_use("implement") if item.owner == who.id]
    return sorted(held, key=lambda pair: -pair[1])


def highest_circle(table: WrmTable, who: Hero) -> int:
    if "no-magic" in table.options or who.mage < 1:
        return 0
    # A stat block's own spells stand in the low-magic game too.
    if "scholar" in table.options and who.pc:
        return max((value for _, value in who.sources("circles")), default=0)
    return len(table.rules.circles)


def able(who: Hero) -> bool:
    return who.hp > 0 and not (who.marked("stasis") or who.marked("senseless"))


def unable(who: Hero) -> str:
    state = (
        "dead"
        if who.died is not None
        else "down"
        if not who.hp
        else "in stasis"
        if who.marked("stasis")
        else "unconscious"
    )
    return f"{who.name} is {state}."
