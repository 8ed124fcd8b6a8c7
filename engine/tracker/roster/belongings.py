"""Counters and items. Both can be passed on and split."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from engine.core.commands.kinds import MAX_NUMBER, Kind, Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.table import Character
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd, Suggested, TrackerScope, Who, Whom
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Counter, GmTable, Item, ItemT
from engine.words import plain_minus

verb = SceneVerbs()

Thing = Item | Counter

MAX_THINGS = 500


class NewCount(NamedTuple):
    """A number to set a count to, or to add to it if it is `relative`."""

    number: int
    relative: bool


class NumberOrChange(Kind[NewCount]):
    """A number that is a change if it has a sign, and otherwise the new count."""

    shape = "N|+N|-N"

    def value(self, text: str, scope: Scope) -> NewCount:
        return NewCount(Whole().value(text, scope), relative=plain_minus(text).startswith(("+", "-")))


class Sharers(Crowd):
    """A crowd in which a group leaves out its hidden members, whom the size of a share would betray."""

    def read_item(self, raw: str, scope: Scope[GmTable]) -> list[Character]:
        members = super().read_item(raw, scope)
        in_view = [who for who in members if not scope.table.characters[who.id].hidden]
        return in_view or members


def describe_thing(thing: Thing, count: int | None = None) -> str:
    """Name so many of a thing, or all there is of it, as in "Torch x3"."""
    if count is None:
        count = thing.count
    if count == 1 and isinstance(thing, Item):
        return thing.name
    return f"{thing.name} x{count}"


def things_of(who: Combatant) -> list[Thing]:
    """List someone's items and then their counters, each in alphabetical order."""
    items = [item for _, item in sorted(who.items.items())]
    counters = [counter for _, counter in sorted(who.counters.items())]
    return [*items, *counters]


def find_thing(who: Combatant, name: str) -> Thing:
    """Find the item or counter of someone's that a typed name means, or refuse."""
    # A file may hold an item and a counter of one name. The counter answers until it is dropped.
    things = {hyphenated(thing.name): thing for thing in things_of(who)}
    candidates = [(thing.name, key, thing) for key, thing in things.items()]
    return find(name, candidates, f"thing of {who.name}'s")


def find_item(who: Combatant[ItemT], name: str) -> ItemT:
    """Find the item of someone's that a typed name means, or refuse."""
    candidates = [(item.name, key, item) for key, item in sorted(who.items.items())]
    return find(name, candidates, f"item of {who.name}'s")


def store(scene: Scene, who: Combatant, thing: Thing) -> None:
    """Set what someone has of a thing, without logging it. At 0 an item is gone, but a counter stays."""
    if thing.count > MAX_NUMBER:
        raise Illegal(f"{who.name} can hold at most {MAX_NUMBER:,} of {thing.name}.")
    who = scene[who]
    key = hyphenated(thing.name)
    is_new = key not in who.items and key not in who.counters
    if is_new and len(who.items) + len(who.counters) >= MAX_THINGS:
        raise Illegal(f"A character has at most {MAX_THINGS} items and counters.")
    if isinstance(thing, Counter):
        scene.change(who, counters=who.counters | {key: thing})
    else:
        items = who.items | {key: thing}
        scene.change(who, items={item_key: item for item_key, item in items.items() if item.count})


def _held_exactly(who: Combatant, name: str) -> Thing | None:
    key = hyphenated(name)
    return who.counters.get(key) or who.items.get(key)


def receive(scene: Scene, who: Combatant, thing: Thing, count: int) -> None:
    """Add to what someone has of a thing, without logging it. An item that is new to them is stowed."""
    owned = _held_exactly(scene[who], thing.name)
    if owned:
        store(scene, who, owned.but(count=owned.count + count))
    elif isinstance(thing, Counter):
        store(scene, who, Counter(thing.name, count))
    else:
        store(scene, who, thing.but(count=count, stowed=True))


def set_counter(scene: Scene, who: Combatant, counter: Counter) -> None:
    before = scene[who].counters.get(hyphenated(counter.name))
    store(scene, who, counter)
    scene.say("counter", who, name=counter.name, before=before.count if before else 0, after=counter.count)


def take(scene: Scene, who: Combatant, thing: Thing, count: int) -> None:
    """Take so many of a thing from someone without logging it, or refuse if they have fewer."""
    if count > thing.count:
        raise Illegal(f"{who.name} has only {describe_thing(thing)}.")
    store(scene, who, thing.but(count=thing.count - count))


def _hand_over(scene: Scene, who: Combatant, thing: Thing, to: Combatant, count: int) -> None:
    take(scene, who, thing, count)
    receive(scene, to, thing, count)
    scene.say("passes", to, who, thing=describe_thing(thing, count))
    scene.game.gear.handed_over(scene, scene[who], thing.name, scene[to])


def _thing_names(scope: TrackerScope) -> Iterable[str]:
    for who in scope.table.characters.values():
        for thing in things_of(who):
            yield thing.name


def _counter_names(scope: TrackerScope) -> Iterable[str]:
    for who in scope.table.characters.values():
        for counter in who.counters.values():
            yield counter.name


def _gift_names(scope: TrackerScope) -> Iterable[str]:
    return [gift.name for gift in scope.content.gifts()]


ThingName = Annotated[str, Suggested(_thing_names), "Thing"]
HowMany = Annotated[int | None, Whole(1), "How many, if not all"]


@verb("Counter")
def count(
    scene: Scene,
    who: Whom,
    name: Annotated[str, Suggested(_counter_names), "What to count"],
    n: Annotated[NewCount, NumberOrChange(), "Number, or +N or -N"],
    *,
    max_: Annotated[int | None, Whole(0), "Sleep refills it to"] = None,
) -> None:
    """Set or change a named counter, such as arrows, torches or spell slots."""
    for owner in who:
        _recount(scene, owner, name, n, refills_to=max_)


def _recount(scene: Scene, who: Combatant, name: str, new: NewCount, refills_to: int | None) -> None:
    if new.relative and new.number < 0:
        # Only what they have can be used up, so part of its name is enough.
        thing = find_thing(who, name)
    else:
        thing = _held_exactly(who, name) or Counter(name, 0)
    if refills_to is not None and isinstance(thing, Item):
        raise Illegal(f"{who.name}'s {thing.name} is an item, and sleep refills only a counter.")
    after = thing.count + new.number if new.relative else new.number
    scene.ctx.require(after >= 0, f"{who.name} has only {describe_thing(thing)}.")
    after = max(0, after)
    if isinstance(thing, Counter):
        most = thing.most if refills_to is None else refills_to
        set_counter(scene, who, thing.but(count=after, most=most))
        if most is not None and after > most:
            scene.ctx.remark(f"That puts {who.name}'s {thing.name} past its maximum of {most}.")
    else:
        store(scene, who, thing.but(count=after))
        scene.say("counter", who, name=thing.name, before=thing.count, after=after)


@verb("Give something")
def give(
    scene: Scene,
    who: Whom,
    thing: Annotated[str, Suggested(_gift_names), "Thing"],
    *,
    count: Annotated[int, Whole(1), "How many"] = 1,
    stow: Annotated[bool, YesNo(), "Stow it"] = False,
) -> None:
    """Give something at no cost. It is worn or wielded at once, unless stowed."""
    for receiver in who:
        scene.game.gear.give(scene, receiver, thing, count, stow)


@verb("Stow an item", seats=Power(actor="who"))
def stow(scene: Scene, who: Who, thing: ThingName) -> None:
    """Put an item away, so that it is neither worn nor wielded."""
    item = find_item(who, thing)
    if item.stowed:
        raise Illegal(f"{item.name} is stowed already.")
    store(scene, who, item.but(stowed=True))
    scene.say("stows", who, thing=item.name)


@verb("Wear or wield an item", seats=Power(actor="who"))
def equip(scene: Scene, who: Who, thing: ThingName) -> None:
    """Wear or wield a stowed item."""
    item = find_item(who, thing)
    if not item.stowed:
        raise Illegal(f"{item.name} is in use already.")
    scene.game.gear.equip(scene, who, item)
    scene.say("equips", who, thing=item.name)


@verb("Drop something")
def drop(scene: Scene, who: Who, thing: ThingName, *, count: HowMany = None) -> None:
    """Throw away an item, or remove a counter."""
    found = find_thing(who, thing)
    if isinstance(found, Counter) and count is None:
        others = {key: counter for key, counter in who.counters.items() if counter is not found}
        scene.change(who, counters=others)
        scene.say("counter gone", who, name=found.name)
    else:
        take(scene, who, found, count or found.count)
        scene.say("drops", who, thing=describe_thing(found, count))


@verb("Pass something on", seats=Power(actor="who", options=("count",)))
def pass_(
    scene: Scene,
    who: Who,
    thing: ThingName,
    to: Annotated[Combatant, Someone(), "To"],
    *,
    count: HowMany = None,
) -> None:
    """Hand over an item or some of a counter. An item arrives stowed."""
    if to.id == who.id:
        raise Illegal(f"{who.name} has it already.")
    found = find_thing(who, thing)
    _hand_over(scene, who, found, to, count or found.count)


@verb("Loot")
def loot(scene: Scene, who: Whom, to: Annotated[Combatant, Someone(), "Into the hands of"]) -> None:
    """Move all that they carry to another character, who stows it."""
    for owner in who:
        if owner.id == to.id:
            continue
        for thing in things_of(owner):
            # A counter that sleep refills is an ability, not loot.
            is_ability = isinstance(thing, Counter) and thing.most is not None
            if thing.count and not is_ability:
                _hand_over(scene, owner, thing, to, thing.count)
    if not scene.events:
        raise Illegal("There is nothing to take.")


@verb("Split loot")
def split(
    scene: Scene,
    thing: ThingName,
    *,
    count: HowMany = None,
    from_: Annotated[Combatant | None, Someone(), "Held by, unless just found"] = None,
    among: Annotated[list[Combatant] | None, Sharers(), "Among, if not the party"] = None,
) -> None:
    """Share something evenly. What is left over stays with its holder, or goes to the first in the list."""
    party = scene.table.present("party")
    sharers = among or [who for who in party if not who.hidden]
    if not sharers and scene.ctx.seat is None:
        # A share would give one hidden member away, but the GM may mean a party that is all in hiding.
        sharers = list(party)
    if not sharers:
        raise Illegal("There is no party to share it among.")
    if from_:
        _split_held(scene, from_, find_thing(from_, thing), count, sharers)
    elif count:
        _split_found(scene, thing, count, sharers)
    else:
        raise Malformed("Give count= for loot just found, or from= for what someone holds.")


def _split_found(scene: Scene, name: str, count: int, sharers: list[Combatant]) -> None:
    even_share, left_over = divmod(count, len(sharers))
    for place, sharer in enumerate(sharers):
        share = even_share + 1 if place < left_over else even_share
        if share:
            scene.game.gear.give(scene, sharer, name, share, stow=True)


def _split_held(
    scene: Scene, holder: Combatant, thing: Thing, count: int | None, sharers: list[Combatant]
) -> None:
    if count is None:
        count = thing.count
    share = count // len(sharers)
    if count > thing.count or share == 0:
        raise Illegal(f"{holder.name}'s {describe_thing(thing)} is too little to split so.")
    for sharer in sharers:
        if sharer.id != holder.id:
            remaining = find_thing(scene[holder], thing.name)
            _hand_over(scene, holder, remaining, sharer, share)
    if not scene.events:
        raise Illegal(f"There is nobody but {holder.name} to share it among.")
