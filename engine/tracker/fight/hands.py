"""Two hands: a shield never goes with a weapon that takes both. Each game says which things those are."""

from collections.abc import Iterable

from engine.tracker.roster.belongings import store
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Item


def make_room(scene: Scene, who: Combatant, item: Item, in_the_way: Iterable[Item]) -> None:
    """Stow what cannot be held along with an item, and say so."""
    for other in in_the_way:
        store(scene, who, other.but(stowed=True))
        scene.say("stows", who, thing=other.name)
        scene.ctx.remark(f"{who.name} stows the {other.name}, having too few hands for the {item.name} too.")


def make_room_unless_forced(scene: Scene, who: Combatant, item: Item, in_the_way: Iterable[Item]) -> None:
    """Make room for an item that is being equipped. By forcing the command, the GM has both held."""
    if not scene.ctx.force:
        make_room(scene, who, item, in_the_way)
        return
    for other in in_the_way:
        scene.ctx.require(False, _too_few_hands(who, item, other))


def has_room_for_shield(scene: Scene, who: Combatant, shield: Item, in_the_way: Iterable[Item]) -> bool:
    """Say whether a shield that is just come by can be taken up. It never costs anyone their weapon."""
    weapon = next(iter(in_the_way), None)
    if weapon is None or scene.ctx.force:
        return True
    scene.ctx.remark(f"The {shield.name} is stowed, since {who.name}'s {weapon.name} takes both hands.")
    return False


def warn_of_full_hands(scene: Scene, who: Combatant, weapon: Item, in_the_way: Iterable[Item]) -> None:
    """Warn of an attack that would take a third hand, and let it go on."""
    for other in in_the_way:
        scene.ctx.remark(_too_few_hands(who, weapon, other))


def _too_few_hands(who: Combatant, item: Item, other: Item) -> str:
    return f"{who.name} has too few hands for both the {item.name} and the {other.name}."


def draw(scene: Scene, who: Combatant, weapon: Item, in_the_way: Iterable[Item]) -> None:
    """Take a stowed weapon in hand to attack with it, and log that."""
    make_room(scene, who, weapon, in_the_way)
    scene.game.gear.equip(scene, who, weapon)
    scene.say("equips", who, thing=weapon.name)
