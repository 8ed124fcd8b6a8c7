"""The steps of getting and wearing things that all games share. What displaces what is each game's rule."""

from collections.abc import Iterable

from engine.core.text import hyphenated
from engine.tracker.roster.belongings import Thing, describe_thing, receive, store
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Item


def supply(scene: Scene, who: Combatant, thing: Thing, count: int, stow: bool) -> None:
    """Give someone a thing without logging it. Unless stowed, an item is equipped by the game's rules."""
    receive(scene, who, thing, count)
    # It is no item if a counter of the same name took it in.
    item = scene[who].items.get(hyphenated(thing.name))
    if item and not stow:
        scene.game.gear.equip(scene, who, item)


def grant(scene: Scene, who: Combatant, thing: Thing, count: int, stow: bool = True) -> None:
    """Supply a thing, and log it."""
    supply(scene, who, thing, count, stow)
    scene.say("gets", who, thing=describe_thing(thing, count))


def put_in_use(scene: Scene, who: Combatant, item: Item, displacing: Iterable[Item] = ()) -> None:
    """Wear or wield an item, and stow those that it displaces."""
    for displaced in displacing:
        store(scene, who, displaced.but(stowed=True))
    store(scene, who, item.but(stowed=False))
