"""The numbers of the sheet: attributes, hit points, mana, Fate, Defense and silver."""

from functools import partial

from engine.core.check import Check, Side, Term, total
from engine.core.commands.offer import Offer
from engine.tracker.views.sheet import hit_points_line, overrule_offer
from engine.tracker.views.sheet_line import Gauge, Odds, SheetLine, Working
from engine.tracker.views.sheet_odds import odds_by_foe
from engine.wrm.character.advancement import Gain
from engine.wrm.character.derived import armor_penalty, attribute_title, defense, level, perk_terms
from engine.wrm.checks.rolls import attribute_side
from engine.wrm.combat.attacks import Strike, attack_check, weapons
from engine.wrm.content import ATTRIBUTES, Attribute
from engine.wrm.state import Hero, WrmScene, WrmTable

_SECTION = "Numbers"

USUAL_DL = 7
"""The difficulty at which the sheet shows a chance beside a roll. It is an example, and no rule."""


def number_lines(scene: WrmScene, who: Hero) -> list[SheetLine]:
    table = scene.table
    return [
        *(_attribute_line(scene, who, attribute) for attribute in ATTRIBUTES),
        _hit_points_line(scene, who),
        _mana_line(table, who),
        _defense_line(scene, who),
        _fate_line(table, who),
    ]


def odds_by_difficulty(table: WrmTable, side: Side) -> list[Odds]:
    """List a roll's chance at each difficulty that has a name."""
    chances = [
        (f"{name} {dl}", Check(side, dl).known_chance) for name, dl in table.rules.difficulties.items()
    ]
    return [Odds("A check passes at", chances, printed=True)]


def _advance_offer(who: Hero, gain: Gain) -> Offer:
    return Offer(f"Advance: more {gain}", "advance", {"who": who.name, "gain": gain})


def _explain_maximum(at_creation: list[Term], maximum: int) -> Working:
    since = Term("advances and changes since creation", maximum - total(at_creation))
    return Working([*at_creation, since], "At most")


def _attribute_line(scene: WrmScene, who: Hero, attribute: Attribute) -> SheetLine:
    table = scene.table
    side = attribute_side(scene, who, "check", attribute, [])
    points = level(who, attribute)
    skills = sorted(skill.name for skill in who.skills.values() if skill.attribute == attribute)
    offers = (
        Offer("Roll a check", "check", {"who": [who.name], "attribute": attribute}, asks=("dl",)),
        _advance_offer(who, attribute),
        overrule_offer(who, attribute),
    )
    return SheetLine(
        _SECTION,
        attribute_title(table, attribute),
        str(points),
        offers=offers,
        workings=[Working(side.terms, "A check", str(side.dice))],
        odds=partial(odds_by_difficulty, table, side),
        place="tile",
        figure=str(points),
        remarks=[f"at DL {USUAL_DL}", ", ".join(skills)],
        gauge=Gauge("level", points, max(points, table.rules.highest)),
        chance=Check(side, USUAL_DL).known_chance,
    )


def _hit_points_line(scene: WrmScene, who: Hero) -> SheetLine:
    table = scene.table
    line = hit_points_line(scene, who)
    if who.pc:
        terms = [Term("base", table.rules.base_hp), Term("Warrior", who.warrior)]
        maximum = _explain_maximum(terms + perk_terms(who, "starting_hp"), who.max_hp)
        line = line._replace(origin="", workings=[maximum])
    offers = [
        *line.offers,
        _advance_offer(who, "hp"),
        Offer("Hazard or poison", "hazard", {"who": [who.name]}, asks=("what", "yards")),
    ]
    if not who.hp:
        offers.append(Offer("Declare dead", "die", {"who": who.name}))
    return line._replace(offers=tuple(offers))


def _mana_line(table: WrmTable, who: Hero) -> SheetLine:
    workings = []
    if who.pc:
        per_level = table.rules.mana_per_mage
        from_mage = Term(f"{per_level} x {attribute_title(table, 'mage')}", per_level * who.mage)
        workings.append(_explain_maximum([from_mage], who.max_mana))
    offers = (
        Offer("Meditate", "meditate", {"who": [who.name]}, asks=("time",)),
        _advance_offer(who, "mana"),
        overrule_offer(who, "mana", "max_mana"),
    )
    return SheetLine(
        _SECTION,
        "Mana",
        f"{who.mana}/{who.max_mana}",
        "It pays for spells.",
        offers,
        origin="" if who.pc else "As listed.",
        workings=workings,
        place="headline",
        figure=str(who.mana),
        caption=f"of {who.max_mana}",
        gauge=Gauge("magic", who.mana, who.max_mana),
    )


def _fate_line(table: WrmTable, who: Hero) -> SheetLine:
    bonus = table.rules.fate_bonus
    offers = (
        Offer("Award a point", "award", {"who": [who.name]}),
        Offer(f"Spend: +{bonus} on the last check", "fate", {"who": who.name, "way": "plus"}),
        Offer("Spend: reroll it", "fate", {"who": who.name, "way": "reroll"}),
        Offer("Spend: ignore a killing blow", "fate", {"who": who.name, "way": "ignore"}),
        Offer("Spend: change a detail", "fate", {"who": who.name, "way": "detail"}, asks=("text",)),
        overrule_offer(who, "fate"),
    )
    value = str(who.fate)
    origin = "It starts at Rogue, or at 1. Only the GM gives more."
    return SheetLine(
        _SECTION,
        "Fate",
        value,
        offers=offers,
        origin=origin,
        place="headline",
        figure=value,
        caption="to spend",
    )


def _defense_line(scene: WrmScene, who: Hero) -> SheetLine:
    table = scene.table

    def attack_by(foe: Hero) -> Check:
        return attack_check(scene, foe, who, Strike(weapons(table, foe)[0]))

    terms = defense(table, who)
    value = str(total(terms))
    return SheetLine(
        _SECTION,
        "Defense",
        value,
        "An attack must reach it.",
        (overrule_offer(who, "defense"),),
        workings=[Working(terms)],
        odds=lambda: odds_by_foe(scene, who, "They are hit by", attack_by),
        place="headline",
        figure=value,
        caption="to hit them",
    )


def armor_penalty_line(who: Hero) -> SheetLine:
    terms = armor_penalty(who)
    value = str(total(terms))
    about = "Added to each spell's cost."
    return SheetLine("Gear", "Armor penalty", value, about, workings=[Working(terms)], figure=value)


def silver_line(who: Hero) -> SheetLine:
    offers = (
        Offer("Buy something", "buy", {"who": who.name}, asks=("thing",)),
        overrule_offer(who, "silver"),
    )
    return SheetLine("Gear", "Silver", str(who.silver), offers=offers, figure=str(who.silver))
