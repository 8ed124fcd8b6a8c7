"""Counters and items. Both can be passed on and split."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from engine.core.commands.kinds import MAX_NUMBER, Someone, Whole, YesNo
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.table import Table
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd, Known, Who, Whom
from engine.tracker.scene import Done, Scene, game_of
from engine.tracker.state import AnyTable, Combatant, Counter, Item

verb = Verbs()

Thing = Item | Counter

MAX_THINGS = 500


class Change(Whole):
    """With a sign it is a change, and without one the new number."""

    shape = "N|+N|-N"

    def read(self, raw: str, table: Table[Any], ctx: Context) -> tuple[int, bool]:
        return super().read(raw, table, ctx), bool(re.match(r'"?[+-]', raw))


def in_words(thing: Thing, count: int | None = None) -> str:
    count = thing.count if count is None else count
    return thing.name if count == 1 and isinstance(thing, Item) else f"{thing.name} x{count}"


def things_of(who: Combatant) -> list[Thing]:
    return [*(one for _, one in sorted(who.items.items())), *(one for _, one in sorted(who.counters.items()))]


def held(who: Combatant, name: str) -> Thing:
    # A file may hold an item and a counter of one name. The counter answers until it is dropped.
    things = {hyphenated(one.name): one for one in things_of(who)}
    return find(name, [(one.name, key, one) for key, one in things.items()], f"thing of {who.name}'s")


def held_item(who: Combatant, name: str) -> Item:
    return find(
        name, [(one.name, key, one) for key, one in sorted(who.items.items())], f"item of {who.name}'s"
    )


def store(scene: Scene[Any], who: Combatant, thing: Thing) -> None:
    """Sets what they have of it. An item is gone at 0, and a counter stays."""
    if thing.count > MAX_NUMBER:
        raise Illegal(f"{who.name} can hold at most {MAX_NUMBER:,} of {thing.name}.")
    key, who = hyphenated(thing.name), scene[who]
    if key not in who.items and key not in who.counters and len(who.items) + len(who.counters) >= MAX_THINGS:
        raise Illegal(f"A character has at most {MAX_THINGS} items and counters.")
    if isinstance(thing, Counter):
        scene.change(who, counters=who.counters | {key: thing})
    else:
        scene.change(
            who, items={other: one for other, one in (who.items | {key: thing}).items() if one.count}
        )


def receive(scene: Scene[Any], who: Combatant, thing: Thing, count: int) -> None:
    key, who = hyphenated(thing.name), scene[who]
    had: Thing | None = who.counters.get(key) or who.items.get(key)
    fresh = Counter(thing.name, 0) if isinstance(thing, Counter) else thing.but(count=0, stowed=True)
    store(scene, who, (had or fresh).but(count=(had or fresh).count + count))


def set_counter(scene: Scene[Any], who: Combatant, counter: Counter) -> None:
    before = scene[who].counters.get(hyphenated(counter.name))
    store(scene, who, counter)
    scene.say("counter", who, name=counter.name, before=before.count if before else 0, after=counter.count)


def _take(scene: Scene[Any], who: Combatant, thing: Thing, count: int) -> None:
    if count > thing.count:
        raise Illegal(f"{who.name} has only {in_words(thing)}.")
    store(scene, who, thing.but(count=thing.count - count))


def _hand(scene: Scene[Any], who: Combatant, thing: Thing, to: Combatant, count: int) -> None:
    _take(scene, who, thing, count)
    receive(scene, to, thing, count)
    scene.say("passes", to, who, thing=in_words(thing, count))


def _anyones(table: AnyTable, ctx: Context) -> Iterable[str]:
    return (thing.name for one in table.characters.values() for thing in things_of(one))


def _counted(table: AnyTable, ctx: Context) -> Iterable[str]:
    return (counter.name for one in table.characters.values() for counter in one.counters.values())


Held = Annotated[str, Known(_anyones), "Thing"]
HowMany = Annotated[int | None, Whole(1), "How many, if not all"]


@verb("Counter")
def count(
    table: AnyTable,
    ctx: Context,
    who: Whom,
    name: Annotated[str, Known(_counted), "What to count"],
    n: Annotated[tuple[int, bool], Change(), "Number, or +N or -N"],
    *,
    max_: Annotated[int | None, Whole(0), "Sleep refills it to"] = None,
) -> Done:
    """Set or change a named counter, such as arrows, torches or spell slots."""
    scene, (number, relative), key = Scene(table, ctx), n, hyphenated(name)
    for one in who:
        known = (
            held(one, name)
            if relative and number < 0
            else one.counters.get(key) or one.items.get(key) or Counter(name, 0)
        )
        if max_ is not None and isinstance(known, Item):
            raise Illegal(f"{one.name}'s {known.name} is an item, and sleep refills only a counter.")
        after = known.count + number if relative else number
        ctx.require(after >= 0, f"{one.name} has only {in_words(known)}.")
        if isinstance(known, Counter):
            set_counter(scene, one, known.but(count=max(0, after), most=known.most if max_ is None else max_))
        else:
            store(scene, one, known.but(count=max(0, after)))
            scene.say("counter", one, name=known.name, before=known.count, after=max(0, after))
    return scene.done


@verb("Give something")
def give(
    table: AnyTable,
    ctx: Context,
    who: Whom,
    thing: Annotated[str, Known(lambda table, ctx: game_of(ctx).wares(ctx)), "Thing"],
    *,
    count: Annotated[int, Whole(1), "How many"] = 1,
    stow: Annotated[bool, YesNo(), "Stow it"] = False,
) -> Done:
    """Give something at no cost. It is worn or wielded at once, unless stowed."""
    scene = Scene(table, ctx)
    for one in who:
        scene.game.give(scene, one, thing, count, stow)
    return scene.done


@verb("Stow an item")
def stow(table: AnyTable, ctx: Context, who: Who, thing: Held) -> Done:
    """Put an item away, so that it is neither worn nor wielded."""
    scene, item = Scene(table, ctx), held_item(who, thing)
    if item.stowed:
        raise Illegal(f"{item.name} is stowed already.")
    store(scene, who, item.but(stowed=True))
    scene.say("stows", who, thing=item.name)
    return scene.done


@verb("Wear or wield an item")
def equip(table: AnyTable, ctx: Context, who: Who, thing: Held) -> Done:
    """Wear or wield a stowed item."""
    scene, item = Scene(table, ctx), held_item(who, thing)
    if not item.stowed:
        raise Illegal(f"{item.name} is in use already.")
    scene.game.equip(scene, who, item)
    scene.say("equips", who, thing=item.name)
    return scene.done


@verb("Drop something")
def drop(table: AnyTable, ctx: Context, who: Who, thing: Held, *, count: HowMany = None) -> Done:
    """Be rid of an item, or stop counting a counter."""
    scene, found = Scene(table, ctx), held(who, thing)
    if isinstance(found, Counter) and count is None:
        scene.change(who, counters={key: one for key, one in who.counters.items() if one is not found})
        scene.say("counter gone", who, name=found.name)
    else:
        _take(scene, who, found, count or found.count)
        scene.say("drops", who, thing=in_words(found, count))
    return scene.done


@verb("Pass something on")
def pass_(
    table: AnyTable,
    ctx: Context,
    who: Who,
    thing: Held,
    to: Annotated[Combatant, Someone(), "To"],
    *,
    count: HowMany = None,
) -> Done:
    """Hand over an item or some of a counter. An item arrives stowed."""
    if to.id == who.id:
        raise Illegal(f"{who.name} has it already.")
    scene, found = Scene(table, ctx), held(who, thing)
    _hand(scene, who, found, to, count or found.count)
    return scene.done


@verb("Loot")
def loot(
    table: AnyTable, ctx: Context, who: Whom, to: Annotated[Combatant, Someone(), "Into the hands of"]
) -> Done:
    """Take all that they carry, stowed."""
    scene = Scene(table, ctx)
    for one in who:
        for thing in things_of(one) if one.id != to.id else ():
            # A counter that sleep refills is an ability, not loot.
            if thing.count and (isinstance(thing, Item) or thing.most is None):
                _hand(scene, one, thing, to, thing.count)
    if not scene.events:
        raise Illegal("There is nothing to take.")
    return scene.done


@verb("Split loot")
def split(
    table: AnyTable,
    ctx: Context,
    thing: Held,
    *,
    count: HowMany = None,
    from_: Annotated[Combatant | None, Someone(), "Held by, unless just found"] = None,
    among: Annotated[list[Combatant] | None, Crowd(), "Among, if not the party"] = None,
) -> Done:
    """Share something evenly. What is left over stays with its holder, or goes to the first in the list."""
    scene, sharers = Scene(table, ctx), among or table.present("party")
    if not sharers:
        raise Illegal("There is no party to share it among.")
    if from_ is None:
        if count is None:
            raise Malformed("Give count= for loot just found, or from= for what someone holds.")
        for place, one in enumerate(sharers[:count]):
            scene.game.give(scene, one, thing, count // len(sharers) + (place < count % len(sharers)), True)
        return scene.done
    found = held(from_, thing)
    share = (count or found.count) // len(sharers)
    if (count or 0) > found.count or not share:
        raise Illegal(f"{from_.name}'s {in_words(found)} is too little to split so.")
    for one in sharers:
        if one.id != from_.id:
            _hand(scene, from_, held(scene[from_], found.name), one, share)
    if not scene.events:
        raise Illegal(f"There is nobody but {from_.name} to share it among.")
    return scene.done
