"""Getting, wearing, buying, selling and using things."""

from typing import Annotated

from engine.core.commands.kinds import Listed, Someone, Whole, YesNo
from engine.core.lookup import entry_called
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.refusal import Illegal, Unknown
from engine.tracker.roster import belongings
from engine.tracker.roster.belongings import Held, in_words
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.wrm.arguments import Who
from engine.wrm.character.derived import able, unable
from engine.wrm.combat import initiative as sides
from engine.wrm.content import SILVER, Gear, Spell
from engine.wrm.magic import spells
from engine.wrm.magic.casting import spell_barred
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import Belonging, Hero, WrmScene, WrmTable

verb = SceneVerbs()

Ware = Gear | Spell
Count = Annotated[int, Whole(1), "How many"]
Price = Annotated[int | None, Whole(0), "Price, if not the usual"]


def price_of(table: WrmTable, ware: Ware) -> int | None:
    return table.rules.circles[ware.circle - 1].price if isinstance(ware, Spell) else ware.price


def learn(scene: WrmScene, who: Hero, spell: Spell) -> None:
    who, key = scene[who], hyphenated(spell.name)
    if key in who.spells:
        raise Illegal(f"{spell.name} is in {who.name}'s spell book already.")
    barred = spell_barred(scene.table, who, spell)
    scene.ctx.require(not barred, barred)
    scene.change(who, spells=who.spells | {key: spell})
    scene.say("learns", who, name=spell.name)


def give(scene: WrmScene, who: Hero, name: str, count: int, stow: bool) -> None:
    """A name that no entry has is likely a slip, so loot of the GM's own must be forced."""
    if hyphenated(name) == SILVER:
        _receive(scene, who, Counter(SILVER, 0), count)
        return
    try:
        ware = entry_called(name, scene.ctx.content.wares(), "thing")[1]
    except Unknown as unknown:
        scene.ctx.require(False, f"{unknown} Overrule this for loot of your own.")
        _receive(scene, who, Belonging(name=name), count)
    else:
        hand_over(scene, who, ware, count, stow)


def _receive(scene: WrmScene, who: Hero, thing: Belonging | Counter, count: int) -> None:
    belongings.receive(scene, who, thing, count)
    scene.say("gets", who, thing=in_words(thing, count))


def hand_over(scene: WrmScene, who: Hero, ware: Ware, count: int, stow: bool) -> None:
    """A stowed spell is a scroll, still to be copied."""
    if isinstance(ware, Spell) and stow:
        _receive(scene, who, Belonging(name=f"Scroll of {ware.name}", spell=ware), count)
    elif isinstance(ware, Spell):
        if count > 1:
            raise Illegal("A spell book takes one copy of a spell. For scrolls, add stow=yes.")
        learn(scene, who, ware)
    elif ware.kind == "ammunition":
        _receive(scene, who, Counter(ware.name, 0), count * ware.bundle)
    else:
        if ware.kind == "implement" and (count > 1 or hyphenated(ware.name) in scene[who].items):
            raise Illegal(f"One {ware.name} is all that anyone can use.")
        _receive(scene, who, Belonging(name=ware.name, gear=ware, owner=who.id), count)
        if not stow and (item := scene[who].items.get(hyphenated(ware.name))):
            equip(scene, who, item)


def equip(scene: WrmScene, who: Hero, item: Belonging) -> None:
    """One weapon, one armor and one shield are in use at a time."""
    if item.gear and item.gear.kind in ("weapon", "armor", "shield"):
        for other, _ in scene[who].in_use(item.gear.kind):
            belongings.store(scene, who, other.but(stowed=True))
    belongings.store(scene, who, item.but(stowed=False))


def purchase(
    scene: WrmScene, who: Hero, ware: Ware, count: int = 1, stow: bool = False, price: int | None = None
) -> None:
    usual, who = price_of(scene.table, ware), scene[who]
    if price is None and usual is None:
        raise Illegal(f"{ware.name} has no usual price. Name one with price=.")
    price = (usual or 0) * count if price is None else price
    scene.ctx.require(
        price <= who.silver, f"{ware.name} costs {price} silver, and {who.name} has {who.silver}."
    )
    said = len(scene.events)
    hand_over(scene, who, ware, count, stow)
    del scene.events[said:]
    _trade(scene, who, "buys", ware.name + f" x{count}" * (count > 1), -min(price, who.silver))


def _trade(scene: WrmScene, who: Hero, deal: str, thing: str, change: int) -> None:
    belongings.receive(scene, who, Counter(SILVER, 0), change)
    scene.say("silver", who, deal=deal, thing=thing, price=abs(change), left=scene[who].silver)


@verb("Buy", rule="W3, W5")
def buy(
    scene: WrmScene,
    who: Who,
    thing: Annotated[tuple[str, Ware], Listed(lambda scope: scope.content.wares(), "thing"), "Thing"],
    *,
    count: Count = 1,
    stow: Annotated[bool, YesNo(), "Stow it"] = False,
    price: Price = None,
) -> None:
    """Buy an item or a spell. It is worn or wielded at once, unless stowed."""
    purchase(scene, who, thing[1], count, stow, price)


@verb("Sell")
def sell(scene: WrmScene, who: Who, thing: Held, *, count: Count = 1, price: Price = None) -> None:
    """Sell an item, for half its usual price (a house rule) unless you name one."""
    table = scene.table
    held = belongings.held(who, thing)
    if count > held.count:
        raise Illegal(f"{who.name} has only {in_words(held)}.")
    ware = (
        (held.gear or held.spell)
        if isinstance(held, Belonging)
        else scene.ctx.content.gear.get(hyphenated(held.name))
    )
    usual = price_of(table, ware) if ware else None
    if price is None:
        if usual is None:
            raise Illegal(f"{held.name} has no usual price. Name one with price=.")
        price = usual * count // (2 * (ware.bundle if isinstance(ware, Gear) else 1))
    belongings.store(scene, who, held.but(count=held.count - count))
    _trade(scene, who, "sells", in_words(held, count), price)


@verb("Use a potion or scroll")
def use(
    scene: WrmScene,
    who: Who,
    thing: Held,
    *,
    on: Annotated[Hero | None, Someone(), "For someone else"] = None,
) -> None:
    """Drink or give a potion, or copy a scroll into the spell book."""
    item, target = who.items[hyphenated(belongings.held_item(who, thing).name)], on or who
    if not (item.spell or (item.gear and item.gear.kind == "potion")):
        raise Illegal(f"{item.name} is neither a potion nor a scroll.")
    scene.ctx.require(able(who), unable(who))
    sides.take_action(scene, who)
    belongings.store(scene, who, item.but(count=item.count - 1))
    scene.say("uses", who, thing=item.name)
    if item.spell:
        learn(scene, target, item.spell)
    if item.gear and item.gear.hp:
        spells.heal(scene, target, scene.throw(who, "healing", parse(item.gear.hp)))
    if item.gear and item.gear.mana:
        roll = scene.throw(who, "mana", parse(item.gear.mana))
        set_mana(scene, target, target.mana + roll.total, str(roll))


@verb("Fit plate, or bind an implement")
def fit(scene: WrmScene, who: Who, thing: Held) -> None:
    """Have another's plate fitted to its new wearer. An implement answers only to its owner, unless
    forced.
    """
    item = who.items[hyphenated(belongings.held_item(who, thing).name)]
    if item.owner == who.id or not (item.gear and (item.gear.fitted or item.gear.level)):
        raise Illegal(f"{item.name} needs no fitting.")
    scene.ctx.require(item.gear.fitted, "An implement answers only to its owner (a house rule).")
    belongings.store(scene, who, item.but(owner=who.id))
    scene.say("fitted", who, thing=item.name)


@verb("Forage")
def forage(scene: WrmScene, who: Who) -> None:
    """A Hunter finds a day's food for four. How long that takes is the GM's to say."""
    scene.ctx.require(able(who), unable(who))
    scene.ctx.require(who.perk("forage"), f"{who.name} is no Hunter.")
    give(scene, who, "day's ration", max(1, who.perk("forage")), True)
