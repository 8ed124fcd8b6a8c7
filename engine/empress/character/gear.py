"""Getting, wearing and wielding gear."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Annotated

from msgspec import Struct

from engine.core.commands.kinds import Listed, Name
from engine.core.lookup import entry_called, find
from engine.core.text import folded, hyphenated
from engine.empress.arguments import Who, all_spells
from engine.empress.content import COINS, Gear, Rules, Spell
from engine.empress.magic import spellbook
from engine.empress.state import Adventurer, Belonging, EmpressScene, EmpressScope
from engine.refusal import Ambiguous, Illegal, Unknown
from engine.tracker.builds import by_build
from engine.tracker.fight import hands
from engine.tracker.roster.belongings import describe_thing, receive, store
from engine.tracker.roster.equipment import put_in_use, supply
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.tracker.time import effects
from engine.words import cited, listed

verb = SceneVerbs()


class Arm(Struct, frozen=True):
    """A way to attack. One that is part of the body has no `item`."""

    name: str
    gear: Gear
    item: Belonging | None = None


@by_build
def arms(rules: Rules, who: Adventurer) -> Sequence[Arm]:
    """List their ways to attack, the likeliest first: weapons in hand, their body, then stowed weapons."""
    found = [Arm(item.name, gear, item) for item, gear in who.in_use("weapon")]
    found += [Arm(gear.name, gear) for gear in _natural_weapons(rules, who)]
    for _, item in sorted(who.items.items()):
        if item.stowed and item.gear and item.gear.kind == "weapon":
            found.append(Arm(item.name, item.gear, item))
    by_name = {arm.name: arm for arm in found}
    if "disarmed" in who.effects:
        return sorted(by_name.values(), key=lambda arm: has_dropped(who, arm))
    return list(by_name.values())


def droppable_arms(who: Adventurer) -> list[str]:
    """Name what someone loses on being disarmed: the weapons in hand, or with none a stat block's own."""
    in_hand = [item.name for item, _ in who.in_use("weapon")]
    if in_hand or who.block is None:
        return in_hand
    return [who.block.weapon]


def has_dropped(who: Adventurer, arm: Arm) -> bool:
    return "disarmed" in who.effects and arm.name in droppable_arms(who)


def _natural_weapons(rules: Rules, who: Adventurer) -> list[Gear]:
    weapons = []
    block = who.block
    if block:
        weapons.append(
            Gear(name=block.weapon, damage=str(block.damage), piercing=block.piercing, metal=block.metal)
        )
    weapons += [held.quirk.weapon for held in who.quirks if held.quirk.weapon]
    return [*weapons, rules.unarmed]


@by_build
def arm_called(rules: Rules, who: Adventurer, name: str) -> Arm:
    candidates = [(arm.name, hyphenated(arm.name), arm) for arm in arms(rules, who)]
    return find(name, candidates, f"weapon of {who.name}'s")


def equip(scene: EmpressScene, who: Adventurer, item: Belonging) -> None:
    """Use an item in place of the weapon, armor or shield in use. A second weapon takes the `dual` verb."""
    kind = item.gear.kind if item.gear else "thing"
    if kind == "armor":
        scene.ctx.require(not who.perk("no_armor"), f"{who.name}'s mark allows no armor.")
    if kind == "shield":
        _free_off_hand(scene, who)
    if item.gear:
        hands.make_room_unless_forced(scene, who, item, in_the_way_of(scene[who], item.gear))
    displaced = []
    if kind != "thing":
        displaced = [used.but(off_hand=False) for used, _ in scene[who].in_use(kind)]
    put_in_use(scene, who, item.but(off_hand=False), displaced)
    if kind == "weapon" and "disarmed" in who.effects:
        effects.take_off(scene, who, who.effects["disarmed"])


def in_the_way_of(who: Adventurer, gear: Gear) -> list[Belonging]:
    """List the shield that leaves no hand for a two-handed weapon, or such a weapon for a shield."""
    if gear.two_handed:
        return [item for item, _ in who.in_use("shield")]
    if gear.kind == "shield":
        return [item for item, weapon in who.in_use("weapon") if weapon.two_handed]
    return []


def _free_off_hand(scene: EmpressScene, who: Adventurer) -> None:
    for item, _ in scene[who].in_use("weapon"):
        if item.off_hand:
            # Two of the same weapon are one item, which stays in the main hand.
            in_both_hands = len(scene[who].in_use("weapon")) == 1
            store(scene, who, item.but(stowed=not in_both_hands, off_hand=False))


def hand_over(scene: EmpressScene, who: Adventurer, gear: Gear, count: int = 1, stow: bool = False) -> None:
    """Give someone gear without logging it. A weapon that must be loaded beforehand comes loaded."""
    item = Belonging(name=gear.name, gear=gear)
    if gear.load:
        item = item.but(shots=gear.shots, loaded_at=scene.table.clock)
    if gear.kind == "shield" and not stow:
        stow = not hands.has_room_for_shield(scene, who, item, in_the_way_of(scene[who], gear))
    supply(scene, who, item, count, stow)


def give(scene: EmpressScene, who: Adventurer, name: str, count: int, stow: bool) -> None:
    """Give someone coins, more of a counter, a spell or gear, whichever the name stands for, and log it."""
    is_coin = folded(name) in COINS
    if is_coin or hyphenated(name) in who.counters:
        counter_name = folded(name) if is_coin else name
        receive(scene, who, Counter(counter_name, 0), count)
        scene.say("gets", who, thing=f"{name} x{count}")
        return
    key, entry = _look_up_gift(scene, name)
    if isinstance(entry, Spell):
        _give_spell(scene, who, key, entry)
    else:
        hand_over(scene, who, entry, count, stow)
        scene.say("gets", who, thing=describe_thing(Belonging(name=entry.name), count))


def _look_up_gift(scene: EmpressScene, name: str) -> tuple[str, Gear | Spell]:
    """Find gear or a spell with its id, or else make a plain thing of the GM's own, which has none.

    A near miss is taken for a slip. Forcing the command takes the name exactly as it was typed.
    """
    content = scene.ctx.content
    entries: dict[str, Gear | Spell] = {**all_spells(scene.table, content), **content.all_gear()}
    try:
        key, entry = entry_called(name, entries, "thing")
    except Ambiguous as ambiguous:
        scene.ctx.require(False, str(ambiguous))
    except Unknown:
        names = {folded(known.name) for known in entries.values()}
        near = get_close_matches(folded(name), names, cutoff=0.8)
        scene.ctx.require(not near, f"Nothing is called {cited(name)}. Did you mean {listed(near, 'or')}?")
    else:
        if not scene.ctx.force or folded(name) in (key, folded(entry.name)):
            return key, entry
    return "", Gear(name=name, kind="thing")


def _give_spell(scene: EmpressScene, who: Adventurer, key: str, spell: Spell) -> None:
    all_gear = scene.ctx.content.all_gear().values()
    alike = [gear.name for gear in all_gear if folded(spell.name) in folded(gear.name)]
    if alike and not spellbook.magician_classes(scene.table.rules, who):
        raise Illegal(
            f"{spell.name} is a spell, and {who.name} is no magician. Did you mean {listed(alike, 'or')}?"
        )
    spellbook.teach(scene, who, key, spell)


def _weapons(scope: EmpressScope) -> Mapping[str, Gear]:
    return scope.content.weapons


@verb("Improvise a weapon", rule="E33")
def improvise(
    scene: EmpressScene,
    who: Who,
    name: Annotated[str, Name(), "What they snatch up"],
    *,
    like: Annotated[tuple[str, Gear] | None, Listed(_weapons, "weapon"), "Does damage like"] = None,
) -> None:
    """Wield something as a weapon. After each round of use a Luck test breaks it or wears it down."""
    key = hyphenated(name)
    if key in who.counters:
        raise Illegal(f"{who.name} has a counter of that name.")
    gear = scene.ctx.content.weapons["improvised-weapon"].but(name=name)
    if like:
        _, weapon = like
        gear = gear.but(damage=weapon.damage)
    item = who.items.get(key, Belonging(name=name))
    equip(scene, who, item.but(gear=gear))
    scene.say("equips", who, thing=f"{name}, as a weapon of {gear.damage}")
