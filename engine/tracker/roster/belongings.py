"""Counters and items. Both can be passed on and split."""

from collections.abc import Iterable
from typing import Annotated

from engine.core.commands.kinds import MAX_NUMBER, Kind, Someone, Whole, YesNo
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd, Suggested, TrackerScope, Who, Whom
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Counter, Item

verb = SceneVerbs()

Thing = Item | Counter

MAX_THINGS = 500


class Change(Kind[tuple[int, bool]]):
    """With a sign it is a change, and without one the new number."""

    shape = "N|+N|-N"

    def value(self, text: str, scope: Scope) -> tuple[int, bool]:
        return Whole().value(text, scope), text.startswith(("+", "-"))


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


def store(scene: Scene, who: Combatant, thing: Thing) -> None:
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


def receive(scene: Scene, who: Combatant, thing: Thing, count: int) -> None:
    key, who = hyphenated(thing.name), scene[who]
    had: Thing | None = who.counters.get(key) or who.items.get(key)
    fresh = Counter(thing.name, 0) if isinstance(thing, Counter) else thing.but(count=0, stowed=True)
    store(scene, who, (had or fresh).but(count=(had or fresh).count + count))


def set_counter(scene: Scene, who: Combatant, counter: Counter) -> None:
    before = scene[who].counters.get(hyphenated(counter.name))
    store(scene, who, counter)
    scene.say("counter", who, name=counter.name, before=before.count if before else 0, after=counter.count)


def _take(scene: Scene, who: Combatant, thing: Thing, count: int) -> None:
    if count > thing.count:
        raise Illegal(f"{who.name} has only {in_words(thing)}.")
    store(scene, who, thing.but(count=thing.count - count))


def _hand(scene: Scene, who: Combatant, thing: Thing, to: Combatant, count: int) -> None:
    _take(scene, who, thing, count)
    receive(scene, to, thing, count)
    scene.say("passes", to, who, thing=in_words(thing, count))


def _anyones(scope: TrackerScope) -> Iterable[str]:
    return (thing.name for one in scope.table.characters.values() for thing in things_of(one))


def _counted(scope: TrackerScope) -> Iterable[str]:
    return (counter.name for one in scope.table.characters.values() for counter in one.counters.values())


Held = Annotated[str, Suggested(_anyones), "Thing"]
HowMany = Annotated[int | None, Whole(1), "How many, if not all"]


@verb("Counter")
def count(
    scene: Scene,
    who: Whom,
    name: Annotated[str, Suggested(_counted), "What to count"],
    n: Annotated[tuple[int, bool], Change(), "Number, or +N or -N"],
    *,
    max_: Annotated[int | None, Whole(0), "Sleep refills it to"] = None,
) -> None:
    """Set or change a named counter, such as arrows, torches or spell slots."""
    (number, relative) = n
    key = hyphenated(name)
    for one in who:
        known = (
            held(one, name)
            if relative and number < 0
            else one.counters.get(key) or one.items.get(key) or Counter(name, 0)
        )
        if max_ is not None and isinstance(known, Item):
            raise Illegal(f"{one.name}'s {known.name} is an item, and sleep refills only a counter.")
        after = known.count + number if relative else number
        scene.ctx.require(after >= 0, f"{one.name} has only {in_words(known)}.")
        if isinstance(known, Counter):
            set_counter(scene, one, known.but(count=max(0, after), most=known.most if max_ is None else max_))
        else:
            store(scene, one, known.but(count=max(0, after)))
            scene.say("counter", one, name=known.name, before=known.count, after=max(0, after))


@verb("Give something")
def give(
    scene: Scene,
    who: Whom,
    thing: Annotated[str, Suggested(lambda scope: scope.content.gift_names()), "Thing"],
    *,
    count: Annotated[int, Whole(1), "How many"] = 1,
    stow: Annotated[bool, YesNo(), "Stow it"] = False,
) -> None:
    """Give something at no cost. It is worn or wielded at once, unless stowed."""
    for one in who:
        scene.game.gear.give(scene, one, thing, count, stow)


@verb("Stow an item")
def stow(scene: Scene, who: Who, thing: Held) -> None:
    """Put an item away, so that it is neither worn nor wielded."""
    item = held_item(who, thing)
    if item.stowed:
        raise Illegal(f"{item.name} is stowed already.")
    store(scene, who, item.but(stowed=True))
    scene.say("stows", who, thing=item.name)


@verb("Wear or wield an item")
def equip(scene: Scene, who: Who, thing: Held) -> None:
    """Wear or wield a stowed item."""
    item = held_item(who, thing)
    if not item.stowed:
        raise Illegal(f"{item.name} is in use already.")
    scene.game.gear.equip(scene, who, item)
    scene.say("equips", who, thing=item.name)


@verb("Drop something")
def drop(scene: Scene, who: Who, thing: Held, *, count: HowMany = None) -> None:
    """Be rid of an item, or stop counting a counter."""
    found = held(who, thing)
    if isinstance(found, Counter) and count is None:
        scene.change(who, counters={key: one for key, one in who.counters.items() if one is not found})
        scene.say("counter gone", who, name=found.name)
    else:
        _take(scene, who, found, count or found.count)
        scene.say("drops", who, thing=in_words(found, count))


@verb("Pass something on")
def pass_(
    scene: Scene,
    who: Who,
    thing: Held,
    to: Annotated[Combatant, Someone(), "To"],
    *,
    count: HowMany = None,
) -> None:
    """Hand over an item or some of a counter. An item arrives stowed."""
    if to.id == who.id:
        raise Illegal(f"{who.name} has it already.")
    found = held(who, thing)
    _hand(scene, who, found, to, count or found.count)


@verb("Loot")
def loot(scene: Scene, who: Whom, to: Annotated[Combatant, Someone(), "Into the hands of"]) -> None:
    """Take all that they carry, stowed."""
    for one in who:
        for thing in things_of(one) if one.id != to.id else ():
            # A counter that sleep refills is an ability, not loot.
            if thing.count and (isinstance(thing, Item) or thing.most is None):
                _hand(scene, one, thing, to, thing.count)
    if not scene.events:
        raise Illegal("There is nothing to take.")


@verb("Split loot")
def split(
    scene: Scene,
    thing: Held,
    *,
    count: HowMany = None,
    from_: Annotated[Combatant | None, Someone(), "Held by, unless just found"] = None,
    among: Annotated[list[Combatant] | None, Crowd(), "Among, if not the party"] = None,
) -> None:
    """Share something evenly. What is left over stays with its holder, or goes to the first in the list."""
    table = scene.table
    sharers = among or table.present("party")
    if not sharers:
        raise Illegal("There is no party to share it among.")
    if from_ is None:
        if count is None:
            raise Malformed("Give count= for loot just found, or from= for what someone holds.")
        for place, one in enumerate(sharers[:count]):
            scene.game.gear.give(
                scene, one, thing, count // len(sharers) + (place < count % len(sharers)), True
            )
        return
    found = held(from_, thing)
    share = (count or found.count) // len(sharers)
    if (count or 0) > found.count or not share:
        raise Illegal(f"{from_.name}'s {in_words(found)} is too little to split so.")
    for one in sharers:
        if one.id != from_.id:
            _hand(scene, from_, held(scene[from_], found.name), one, share)
    if not scene.events:
        raise Illegal(f"There is nobody but {from_.name} to share it among.")
