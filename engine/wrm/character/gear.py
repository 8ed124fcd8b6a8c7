"""Getting, wearing, buying, selling and using things."""

from difflib import get_close_matches
from typing import Annotated, Literal, TypeAlias

from engine.core.commands.kinds import Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.lookup import entry_called
from engine.core.text import folded, hyphenated
from engine.dice.printed import parse_points
from engine.refusal import Illegal, Unknown
from engine.tracker.fight import hands
from engine.tracker.roster import belongings
from engine.tracker.roster.belongings import Thing, ThingName, describe_thing
from engine.tracker.roster.equipment import grant, put_in_use
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.wrm.arguments import WARE, Who
from engine.wrm.character.derived import require_able
from engine.wrm.combat.actions import take_action
from engine.wrm.content import SILVER, Gear, GearKind, Spell
from engine.wrm.magic import spells
from engine.wrm.magic.casting import why_spell_barred
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import Belonging, Hero, WrmScene, WrmTable

verb = SceneVerbs()

Ware: TypeAlias = Gear | Spell
"""Anything that can be bought or given."""

Count = Annotated[int, Whole(1), "How many"]
Price = Annotated[int | None, Whole(0), "Price, if not the usual"]

_ONE_AT_A_TIME: tuple[GearKind, ...] = ("weapon", "armor", "shield")


def price_of(table: WrmTable, ware: Ware) -> int | None:
    """Return the usual price in silver, or None for something that is not usually sold."""
    if isinstance(ware, Spell):
        return table.rules.circle_of(ware).price
    return ware.price


def give(scene: WrmScene, who: Hero, name: str, count: int, stow: bool) -> None:
    """Give something by name. A name that no entry has is loot of the GM's own, unless it is a near miss."""
    if hyphenated(name) == SILVER:
        grant(scene, who, Counter(SILVER, 0), count)
        return
    if implement := scene.ctx.content.unlisted_implement(name):
        give_ware(scene, who, implement, count, stow)
        return
    wares = scene.ctx.content.wares()
    try:
        _, ware = entry_called(name, wares, "thing")
    except Unknown as unknown:
        near = get_close_matches(folded(name), [folded(known.name) for known in wares.values()], cutoff=0.8)
        # Once it is overruled, the log has no use for the names that might have been meant.
        why = (
            f"{name} is loot of your own."
            if scene.ctx.force
            else f"{unknown} Overrule this for loot of your own."
        )
        scene.ctx.require(not near, why)
        grant(scene, who, Belonging(name=name), count)
    else:
        give_ware(scene, who, ware, count, stow)


def give_ware(scene: WrmScene, who: Hero, ware: Ware, count: int, stow: bool) -> None:
    if isinstance(ware, Spell):
        _give_spell(scene, who, ware, count, stow)
    elif ware.kind == "ammunition":
        grant(scene, who, Counter(ware.name, 0), count * ware.bundle)
    else:
        _give_item(scene, who, ware, count, stow)


def _give_spell(scene: WrmScene, who: Hero, spell: Spell, count: int, stow: bool) -> None:
    """A spell goes into the spell book, but a stowed one is a scroll that is still to be copied."""
    if stow:
        grant(scene, who, Belonging(name=f"Scroll of {spell.name}", spell=spell), count)
    elif count > 1:
        raise Illegal("A spell book takes one copy of a spell. For scrolls, add stow=yes.")
    else:
        _learn_spell(scene, who, spell)


def _give_item(scene: WrmScene, who: Hero, gear: Gear, count: int, stow: bool) -> None:
    if gear.kind == "implement" and (count > 1 or hyphenated(gear.name) in scene[who].items):
        raise Illegal(f"One {gear.name} is all that anyone can use.")
    item = Belonging(name=gear.name, gear=gear, owner=who.id)
    if gear.kind == "shield" and not stow:
        stow = not hands.has_room_for_shield(scene, who, item, in_the_way_of(scene[who], gear))
    grant(scene, who, item, count, stow)


def _learn_spell(scene: WrmScene, who: Hero, spell: Spell) -> None:
    who = scene[who]
    key = hyphenated(spell.name)
    if key in who.spells:
        raise Illegal(f"{spell.name} is in {who.name}'s spell book already.")
    barred = why_spell_barred(scene.table, who, spell)
    scene.ctx.require(not barred, barred)
    scene.change(who, spells=who.spells | {key: spell})
    scene.say("learns", who, name=spell.name)


def displaced_by(who: Hero, gear: Gear) -> list[Belonging]:
    """List what must be stowed to use this gear. One weapon, armor and shield are in use at a time."""
    if gear.kind not in _ONE_AT_A_TIME:
        return []
    return [item for item, _ in who.in_use(gear.kind)]


def in_the_way_of(who: Hero, gear: Gear) -> list[Belonging]:
    """List the shield that leaves no hand for a two-handed weapon, or such a weapon for a shield."""
    if gear.two_handed:
        return [item for item, _ in who.in_use("shield")]
    if gear.kind == "shield":
        return [item for item, weapon in who.in_use("weapon") if weapon.two_handed]
    return []


def equip(scene: WrmScene, who: Hero, item: Belonging) -> None:
    displaced = []
    if item.gear:
        hands.make_room_unless_forced(scene, who, item, in_the_way_of(scene[who], item.gear))
        displaced = displaced_by(scene[who], item.gear)
    put_in_use(scene, who, item, displaced)


def purchase(
    scene: WrmScene, who: Hero, ware: Ware, count: int = 1, stow: bool = False, price: int | None = None
) -> None:
    """Buy something. A `price` is for the whole lot."""
    who = scene[who]
    if price is None:
        price = _usual_price(scene.table, ware, ware.name) * count
    scene.ctx.require(
        price <= who.silver, f"{ware.name} costs {price} silver, and {who.name} has {who.silver}."
    )
    # The log tells of the purchase, and not also of a gift.
    logged = len(scene.events)
    give_ware(scene, who, ware, count, stow)
    del scene.events[logged:]
    bought = f"{ware.name} x{count}" if count > 1 else ware.name
    paid = min(price, who.silver)
    _trade(scene, who, "buys", bought, -paid)


def _usual_price(table: WrmTable, ware: Ware | None, name: str) -> int:
    price = price_of(table, ware) if ware else None
    if price is None:
        raise Illegal(f"{name} has no usual price. Name one with price=.")
    return price


def _resale_price(scene: WrmScene, thing: Thing, count: int) -> int:
    ware: Ware | None
    if isinstance(thing, Belonging):
        ware = thing.gear or thing.spell
    else:
        ware = scene.ctx.content.gear.get(hyphenated(thing.name))
    bundle = ware.bundle if isinstance(ware, Gear) else 1
    return _usual_price(scene.table, ware, thing.name) * count // (2 * bundle)


def _trade(
    scene: WrmScene, who: Hero, deal: Literal["buys", "sells"], thing: str, silver_gained: int
) -> None:
    belongings.receive(scene, who, Counter(SILVER, 0), silver_gained)
    scene.say("silver", who, deal=deal, thing=thing, price=abs(silver_gained), left=scene[who].silver)


@verb("Buy", rule="W3, W5")
def buy(
    scene: WrmScene,
    who: Who,
    thing: Annotated[tuple[str, Ware], WARE, "Thing"],
    *,
    count: Count = 1,
    stow: Annotated[bool, YesNo(), "Stow it"] = False,
    price: Price = None,
) -> None:
    """Buy an item or a spell. It is worn or wielded at once, unless stowed."""
    _, ware = thing
    purchase(scene, who, ware, count, stow, price)


@verb("Sell")
def sell(scene: WrmScene, who: Who, thing: ThingName, *, count: Count = 1, price: Price = None) -> None:
    """Sell an item, for half its usual price (a house rule) unless you name one."""
    held = belongings.find_thing(who, thing)
    belongings.take(scene, who, held, count)
    if price is None:
        price = _resale_price(scene, held, count)
    _trade(scene, who, "sells", describe_thing(held, count), price)


@verb("Use a potion or scroll", seats=Power(actor="who", options=("on",)))
def use(
    scene: WrmScene,
    who: Who,
    thing: ThingName,
    *,
    on: Annotated[Hero | None, Someone(), "For someone else"] = None,
) -> None:
    """Drink or give a potion, or copy a scroll into the spell book."""
    item = belongings.find_item(who, thing)
    if not item.is_consumable:
        raise Illegal(f"{item.name} is neither a potion nor a scroll.")
    require_able(scene.ctx, who)
    take_action(scene, who)
    belongings.store(scene, who, item.but(count=item.count - 1))
    scene.say("uses", who, thing=item.name)
    target = on or who
    if item.spell:
        _learn_spell(scene, target, item.spell)
    if item.gear:
        _apply_potion(scene, who, target, item.gear)


def _apply_potion(scene: WrmScene, roller: Hero, drinker: Hero, potion: Gear) -> None:
    if potion.hp:
        spells.heal(scene, drinker, scene.throw(roller, "healing", parse_points(potion.hp)))
    if potion.mana:
        roll = scene.throw(roller, "mana", parse_points(potion.mana))
        if spells.magic_reaches(scene, drinker):
            set_mana(scene, drinker, scene[drinker].mana + roll.total, str(roll))


@verb("Fit plate, or bind an implement")
def fit(scene: WrmScene, who: Who, thing: ThingName) -> None:
    """Have another's plate fitted to its new wearer. An implement answers only to its owner, unless
    forced.
    """
    item = belongings.find_item(who, thing)
    if item.gear is None or not is_made_for_another(who, item):
        raise Illegal(f"{item.name} needs no fitting.")
    scene.ctx.require(item.gear.fitted, "An implement answers only to its owner (a house rule).")
    belongings.store(scene, who, item.but(owner=who.id))
    scene.say("fitted", who, thing=item.name)


def is_made_for_another(who: Hero, item: Belonging) -> bool:
    """Say whether an item is plate or an implement whose owner is someone else."""
    if item.gear is None or item.owner == who.id:
        return False
    return item.gear.fitted or item.gear.level > 0


@verb("Forage")
def forage(scene: WrmScene, who: Who) -> None:
    """A Hunter finds a day's food for four. How long that takes is the GM's to say."""
    require_able(scene.ctx, who)
    scene.ctx.require(who.perk("forage"), f"{who.name} is no Hunter.")
    rations = max(1, who.perk("forage"))
    give(scene, who, "day's ration", rations, stow=True)
