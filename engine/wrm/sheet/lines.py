"""The whole sheet, and this game's additions to its Effects and Gear sections."""

from collections.abc import Iterator

from engine.core.commands.offer import Offer
from engine.tracker.roster.belongings import things_of
from engine.tracker.views.sheet import (
    bestiary_lines,
    closing_lines,
    effect_lines,
    kind_or_side,
    thing_line,
    thrown_lines,
    title_line,
)
from engine.tracker.views.sheet_line import SheetLine
from engine.wrm.character.derived import attribute_title, level
from engine.wrm.character.gear import is_made_for_another
from engine.wrm.content import ATTRIBUTES, SILVER
from engine.wrm.sheet.abilities import ability_lines
from engine.wrm.sheet.facts import facts
from engine.wrm.sheet.numbers import armor_penalty_line, number_lines, silver_line
from engine.wrm.state import Belonging, Hero, Mark, WrmScene, WrmTable

_MARK_NOTES: dict[Mark, str] = {
    "absorbs": "It absorbs {} more.",
    "enchant": "+{} to hit and damage.",
    "rage": "{} damage is held.",
}


def sheet_lines(scene: WrmScene, who: Hero) -> list[SheetLine]:
    table = scene.table
    return [
        title_line(who, _calling(table, who)),
        *number_lines(scene, who),
        *ability_lines(scene, who),
        *(_with_marks(who, line) for line in effect_lines(table, who)),
        *_gear_lines(table, who),
        *bestiary_lines(scene, who),
        *closing_lines(scene, who),
    ]


def _calling(table: WrmTable, who: Hero) -> str:
    """Call a player's character by their race and their best attribute, as in "Halfling rogue"."""
    if who.pc:
        best = max(ATTRIBUTES, key=lambda attribute: level(who, attribute))
        calling = f"{who.race} {attribute_title(table, best)}".strip().capitalize()
    else:
        calling = kind_or_side(who)
    return f"{calling}, dead" if who.is_dead else calling


def _with_marks(who: Hero, line: SheetLine) -> SheetLine:
    """Add to an effect's line what its marks mean, and the offer to sustain it."""
    effect = next(effect for effect in who.effects.values() if effect.name == line.label)
    marks = effect.marks
    notes = [note.format(marks[mark]) for mark, note in _MARK_NOTES.items() if mark in marks]
    if "enchant" in marks and effect.source:
        notes.append(f"It is on the {effect.source.replace('-', ' ')}.")
    offers = list(line.offers)
    if "upkeep" in marks:
        given = {"who": who.name, "spell": line.label}
        if marks["sustained"]:
            offers.insert(0, Offer("Let it run out", "sustain", given | {"keep": "no"}))
        else:
            offers.insert(0, Offer("Sustain it", "sustain", given | {"keep": "yes"}))
    return line._replace(about="\n".join([line.about, *notes]), offers=tuple(offers))


def _gear_lines(table: WrmTable, who: Hero) -> Iterator[SheetLine]:
    for thing in things_of(who):
        # Silver has a line of its own.
        if thing.name == SILVER:
            continue
        if isinstance(thing, Belonging):
            yield _item_line(table, who, thing)
        else:
            yield thing_line(who, thing)
    yield from thrown_lines(who)
    yield armor_penalty_line(who)
    yield silver_line(who)
    buy = Offer("Buy", "buy", {"who": who.name}, asks=("thing",))
    yield SheetLine(
        "Gear", "Buy…", about=f"{who.silver} silver to spend.", offers=(buy,), printed=False, place="minor"
    )


def _item_line(table: WrmTable, who: Hero, item: Belonging) -> SheetLine:
    line = thing_line(who, item)
    value = line.value
    if item.gear and item.gear.level:
        value = "stowed" if item.stowed else f"{item.mana} mana"
    shared_offers = list(line.offers)
    if item.is_consumable:
        shared_offers = [offer for offer in shared_offers if offer.verb not in ("equip", "stow", "count")]
    sell = Offer("Sell it", "sell", {"who": who.name, "thing": item.name}, asks=("count", "price"))
    offers = (*_item_offers(who, item), *shared_offers, sell)
    caption = facts(item.gear, table.rules, priced=False) if item.gear else ""
    return line._replace(value=value, about=_about_item(table, who, item), offers=offers, caption=caption)


def _about_item(table: WrmTable, who: Hero, item: Belonging) -> str:
    paragraphs = []
    if entry := item.gear or item.spell:
        paragraphs += [entry.about, facts(entry, table.rules)]
    if item.gear and item.gear.level:
        capacity = item.gear.level * table.rules.implement_mana
        stored = ", ".join(key.replace("-", " ").title() for key in item.stored) or "no spells"
        paragraphs.append(f"It holds {item.mana} of {capacity} mana, and stores {stored}.")
    if is_made_for_another(who, item):
        paragraphs.append("It was made for another.")
    return "\n".join(paragraphs)


def _item_offers(who: Hero, item: Belonging) -> Iterator[Offer]:
    given = {"who": who.name, "thing": item.name}
    if item.is_consumable:
        yield Offer("Copy it into the book" if item.spell else "Drink it", "use", given)
        yield Offer("Use it for another", "use", given, asks=("on",))
    if item.unloaded:
        yield Offer("Reload", "reload", {"who": who.name})
    if item.gear and item.gear.level:
        in_implement = {"who": who.name, "in_": item.name}
        yield Offer("Charge it", "charge", in_implement, asks=("mana",))
        yield Offer("Store spells in it", "store", in_implement, asks=("spells",))
    if is_made_for_another(who, item):
        yield Offer("Have it fitted", "fit", given)
