"""What follows from a character's sheet. A number is given as the terms that make it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.check import Term, nonzero_terms, total
from engine.tracker.builds import by_build
from engine.tracker.state import Team
from engine.wrm.content import Attribute, Perk, Rules
from engine.wrm.state import Belonging, Hero, WrmContext, WrmTable


def attribute_title(table: WrmTable, attribute: Attribute) -> str:
    """Return what an attribute is called at this table."""
    if attribute == "mage" and table.plays_with("scholar"):
        return "Scholar"
    return attribute.title()


def level(who: Hero, attribute: Attribute) -> int:
    """Return an attribute as it now counts. A rage raises Warrior, and puts Mage at 0."""
    if attribute == "warrior" and who.marked("rage"):
        return who.warrior + who.perk("berserk")
    if attribute == "mage" and who.marked("rage"):
        return 0
    return who.base_level(attribute)


def attribute_term(table: WrmTable, who: Hero, attribute: Attribute) -> Term:
    return Term(attribute_title(table, attribute), level(who, attribute))


def perk_terms(who: Hero, perk: Perk) -> list[Term]:
    return [Term(name, value) for name, value in who.sources(perk)]


def has_skill(who: Hero, skill: str) -> bool:
    """Say whether someone can use the skill with this id. It is of no use while its attribute is 0."""
    return skill in who.skills and level(who, who.skills[skill].attribute) > 0


def side_has_skill(table: WrmTable, side: Team, skill: str) -> bool:
    """Say whether anyone of a side is there and able to use a skill."""
    return any(is_able(who) and has_skill(who, skill) for who in table.present(side))


def defense(table: WrmTable, who: Hero, armored: bool = True) -> list[Term]:
    return list(_defense(table.rules, who, armored))


@by_build
def _defense(rules: Rules, who: Hero, armored: bool) -> Sequence[Term]:
    if who.listed_defense is None:
        half = (level(who, "warrior") + level(who, "rogue")) // 2
        terms = [Term("base", rules.base_defense), Term("half of Warrior + Rogue", half)]
    else:
        terms = [Term("listed", who.listed_defense)]
    if armored:
        terms += _armor(who)
    return nonzero_terms(*terms, *who.modifiers("defense"))


def _armor(who: Hero) -> list[Term]:
    terms = [Term("hide", who.listed_armor)]
    protective = [gear for _, gear in who.in_use() if gear.defense]
    terms += [Term(gear.name, gear.defense) for gear in protective]
    if not any(gear.kind == "armor" for gear in protective):
        terms += perk_terms(who, "natural_armor")
    return terms


def armor_penalty(who: Hero) -> list[Term]:
    """Return the mana that worn gear adds to every spell. Talents lower it, but never below 0."""
    terms = [Term(gear.name, gear.penalty) for _, gear in who.in_use() if gear.penalty]
    for relief in perk_terms(who, "armor_penalty"):
        change = max(relief.value, -total(terms))
        if change:
            terms.append(relief.but(value=change))
    return terms


def is_seriously_wounded(table: WrmTable, who: Hero) -> bool:
    return 2 * who.hp < who.max_hp and table.plays_with("serious-wounds")


def hindrances(table: WrmTable, who: Hero) -> list[Term]:
    """List the modifiers that apply to every check that someone makes."""
    terms = who.modifiers("rolls")
    if is_seriously_wounded(table, who):
        terms.append(Term("seriously wounded", table.rules.wounded))
    for item, gear in who.in_use("armor"):
        if gear.fitted and item.owner != who.id:
            terms.append(Term(f"unfitted {gear.name}", table.rules.unfitted))
    return terms


class Implement(NamedTuple):
    item: Belonging
    level: int


def implements(who: Hero) -> list[Implement]:
    """List the implements that someone has in use and that answer to them, the best first."""
    own = [Implement(item, gear.level) for item, gear in who.in_use("implement") if item.owner == who.id]
    return sorted(own, key=lambda implement: implement.level, reverse=True)


def highest_circle(table: WrmTable, who: Hero) -> int:
    """Return the highest circle of spells that someone may cast, or 0 if they may cast none."""
    if table.plays_with("no-magic") or who.mage < 1:
        return 0
    # A stat block's own spells stand in the low-magic game too.
    if table.plays_with("scholar") and who.pc:
        return max((circle for _, circle in who.sources("circles")), default=0)
    return len(table.rules.circles)


def is_able(who: Hero) -> bool:
    """Say whether someone can act."""
    if not who.effects:
        return who.hp > 0
    return who.hp > 0 and not who.marked("stasis") and not who.marked("senseless")


def why_unable(who: Hero) -> str:
    """Give the refusal for someone who cannot act."""
    if who.is_dead:
        return f"{who.name} is dead."
    if not who.hp:
        return f"{who.name} is down."
    if who.marked("stasis"):
        return f"{who.name} is in stasis."
    return f"{who.name} is unconscious."


def require_able(ctx: WrmContext, who: Hero) -> None:
    if not is_able(who):
        ctx.require(False, why_unable(who))
