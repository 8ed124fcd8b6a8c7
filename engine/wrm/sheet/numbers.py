"""The Numbers section of the sheet: attributes, hit points, mana, Fate, Defense and silver."""

from engine.core.check import Side, Term, total
from engine.core.commands.offer import Offer
from engine.tracker.views.chances import format_chance
from engine.tracker.views.sheet import health_lines, overrule_offer, terms_column
from engine.tracker.views.sheet_line import SheetLine
from engine.wrm.character.advancement import Gain
from engine.wrm.character.derived import armor_penalty, attribute_title, defense, level, perk_terms
from engine.wrm.checks.rolls import attribute_side, check_against
from engine.wrm.content import ATTRIBUTES, Attribute
from engine.wrm.state import Hero, WrmScene, WrmTable

_SECTION = "Numbers"


def number_lines(scene: WrmScene, who: Hero) -> list[SheetLine]:
    table = scene.table
    return [
        *(_attribute_line(scene, who, attribute) for attribute in ATTRIBUTES),
        _hit_points_line(table, who),
        _mana_line(table, who),
        _fate_line(table, who),
        _defense_line(table, who),
        _armor_penalty_line(who),
        _silver_line(who),
    ]


def chances_by_difficulty(table: WrmTable, side: Side) -> str:
    """Show a roll, and under it its chance at each difficulty that has a name."""
    rows = [str(side)]
    for name, dl in table.rules.difficulties.items():
        chance = format_chance(check_against(side, [Term("", dl)]), aligned=True)
        rows.append(f"{chance:>8}  {name} {dl}")
    return "\n".join(rows)


def _advance_offer(who: Hero, gain: Gain) -> Offer:
    return Offer(f"Advance: more {gain}", "advance", {"who": who.name, "gain": gain})


def _explain_maximum(at_creation: list[Term], maximum: int) -> str:
    since = Term("advances and changes since creation", maximum - total(at_creation))
    return terms_column([*at_creation, since])


def _attribute_line(scene: WrmScene, who: Hero, attribute: Attribute) -> SheetLine:
    about = chances_by_difficulty(scene.table, attribute_side(scene, who, "check", attribute, []))
    offers = (
        Offer("Roll a check", "check", {"who": [who.name], "attribute": attribute}, asks=("dl",)),
        _advance_offer(who, attribute),
        overrule_offer(who, attribute),
    )
    return SheetLine(
        _SECTION, attribute_title(scene.table, attribute), str(level(who, attribute)), about, offers
    )


def _hit_points_line(table: WrmTable, who: Hero) -> SheetLine:
    about = ""
    if who.pc:
        terms = [Term("base", table.rules.base_hp), Term("Warrior", who.warrior)]
        about = _explain_maximum(terms + perk_terms(who, "starting_hp"), who.max_hp)
    # Initiative belongs to a side in this game, so the sheet has no line for it.
    line, _initiative = health_lines(table, who, about)
    offers = [
        *line.offers,
        _advance_offer(who, "hp"),
        Offer("Hazard or poison", "hazard", {"who": [who.name]}, asks=("what", "yards")),
    ]
    if not who.hp:
        offers.append(Offer("Declare dead", "die", {"who": who.name}))
    return line._replace(offers=tuple(offers))


def _mana_line(table: WrmTable, who: Hero) -> SheetLine:
    about = "As listed."
    if who.pc:
        per_level = table.rules.mana_per_mage
        from_mage = Term(f"{per_level} x {attribute_title(table, 'mage')}", per_level * who.mage)
        about = _explain_maximum([from_mage], who.max_mana)
    offers = (
        Offer("Meditate", "meditate", {"who": [who.name]}, asks=("time",)),
        _advance_offer(who, "mana"),
        overrule_offer(who, "mana", "max_mana"),
    )
    return SheetLine(_SECTION, "Mana", f"{who.mana}/{who.max_mana}", about, offers)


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
    about = "It starts at Rogue, or at 1. Only the GM gives more."
    return SheetLine(_SECTION, "Fate", str(who.fate), about, offers)


def _defense_line(table: WrmTable, who: Hero) -> SheetLine:
    terms = defense(table, who)
    return SheetLine(
        _SECTION, "Defense", str(total(terms)), terms_column(terms), (overrule_offer(who, "defense"),)
    )


def _armor_penalty_line(who: Hero) -> SheetLine:
    terms = armor_penalty(who)
    about = f"Added to each spell's cost.\n{terms_column(terms)}".strip()
    return SheetLine(_SECTION, "Armor penalty", str(total(terms)), about)


def _silver_line(who: Hero) -> SheetLine:
    offers = (
        Offer("Buy something", "buy", {"who": who.name}, asks=("thing",)),
        overrule_offer(who, "silver"),
    )
    return SheetLine(_SECTION, "Silver", str(who.silver), offers=offers)
