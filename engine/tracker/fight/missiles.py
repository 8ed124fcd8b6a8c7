"""What shooting and throwing use up. Each game says which weapons are thrown, and what each shoots."""

from collections.abc import Iterable

from engine.core.commands.power import Power
from engine.core.text import folded, hyphenated
from engine.refusal import Illegal
from engine.tracker.arguments import Whom
from engine.tracker.roster.belongings import MAX_THINGS, describe_thing, receive, store
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Counter, Item
from engine.words import listed

verb = SceneVerbs()


def shots_counted(who: Combatant, ammunition: str) -> Counter | None:
    """Return someone's count of the ammunition with this id, or None if they keep none.

    A single item of that name is a quiver or a pouch, whose contents nobody counts.
    """
    if ammunition in who.counters:
        return who.counters[ammunition]
    item = who.items.get(ammunition)
    if item and item.count > 1:
        return Counter(item.name, item.count)
    return None


def why_no_shot(who: Combatant, ammunition: str) -> str:
    """Say in a few words that someone has run out, or return "" if they can shoot."""
    shots = shots_counted(who, ammunition)
    return f"no {shots.name} left" if shots and not shots.count else ""


def spend_shot(scene: Scene, who: Combatant, ammunition: str) -> None:
    """Use up one shot of anyone who counts them, or refuse if none is left."""
    who = scene[who]
    shots = shots_counted(who, ammunition)
    if shots is None:
        return
    scene.ctx.require(shots.count, f"{who.name} has no {shots.name} left.")
    if ammunition not in who.counters:
        # As a counter it stays at 0, where an item would be gone and the count with it.
        store(scene, who, who.items[ammunition].but(count=0))
    store(scene, who, shots.but(count=max(0, shots.count - 1)))
    if shots.count == 1:
        scene.ctx.remark(f"That was the last of {who.name}'s {shots.name}.")


def let_fly(scene: Scene, who: Combatant, name: str) -> None:
    """Move one of a weapon from what someone carries to what they have thrown."""
    who = scene[who]
    key = hyphenated(name)
    weapon = who.items.get(key)
    if weapon is None:
        return
    if key not in who.thrown and len(who.thrown) >= MAX_THINGS:
        raise Illegal(f"{who.name} has thrown {MAX_THINGS} kinds of weapon. Retrieve them first.")
    earlier = who.thrown[key].count if key in who.thrown else 0
    scene.change(who, thrown=who.thrown | {key: weapon.but(count=earlier + 1)})
    store(scene, who, weapon.but(count=weapon.count - 1))
    scene.say("counter", who, name=weapon.name, before=weapon.count, after=weapon.count - 1)
    if weapon.count == 1:
        scene.ctx.remark(f"That was {who.name}'s last {weapon.name}. Their sheet can retrieve it.")


def fetch_if_meant(scene: Scene, who: Combatant, name: str | None, at_hand: Iterable[str]) -> None:
    """Let an attack go on, with a warning, when it calls for a weapon of which the last has been thrown.

    With no `name`, that is the weapon that left their hands empty. `at_hand` names those that they have.
    """
    who = scene[who]
    gone = [weapon for key, weapon in sorted(who.thrown.items()) if key not in who.items]
    if name is None:
        is_armed = scene.game.gear.is_armed(who)
        meant = [weapon for weapon in gone if not weapon.stowed and not is_armed]
    elif any(_is_called(other, name) for other in at_hand):
        meant = []
    else:
        meant = [weapon for weapon in gone if _is_called(weapon.name, name)]
    for weapon in meant[:1]:
        _pick_up(scene, who, weapon, 1)
        scene.ctx.remark(f"{who.name} had thrown their last {weapon.name}, and is taken to have fetched it.")


def _is_called(name: str, typed: str) -> bool:
    return folded(name).startswith(folded(typed)) or hyphenated(name) == folded(typed)


def _pick_up(scene: Scene, who: Combatant, weapon: Item, count: int) -> None:
    """Take back some of a thrown weapon. One that was thrown from the hand goes back to an empty hand."""
    key = hyphenated(weapon.name)
    lying = scene[who].thrown | {key: weapon.but(count=weapon.count - count)}
    scene.change(who, thrown={other: item for other, item in lying.items() if item.count})
    receive(scene, who, weapon, count)
    scene.say("gets", who, thing=describe_thing(weapon, count))
    carried = scene[who].items.get(key)
    if carried and not weapon.stowed and not scene.game.gear.is_armed(scene[who]):
        scene.game.gear.equip(scene, who, carried)


def thrown_in_words(who: Combatant) -> str:
    return listed(describe_thing(weapon) for _, weapon in sorted(who.thrown.items()))


def remind_of_thrown(scene: Scene) -> None:
    """Tell the GM, as a fight ends, who in the party has weapons to retrieve."""
    throwers = [who.name for who in scene.table.present("party") if who.thrown]
    if throwers:
        scene.ctx.remark(f"Weapons thrown by {listed(throwers)} can be retrieved, from the sheet.")


@verb("Retrieve thrown weapons", seats=Power(actor="who"))
def retrieve(scene: Scene, who: Whom) -> None:
    """Each picks up all the weapons that they have thrown."""
    if not any(thrower.thrown for thrower in who):
        raise Illegal("There is no thrown weapon to retrieve.")
    for thrower in who:
        for _, weapon in sorted(thrower.thrown.items()):
            _pick_up(scene, thrower, weapon, weapon.count)
