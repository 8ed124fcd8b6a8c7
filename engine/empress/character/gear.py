"""Getting, wearing and wielding things."""

from difflib import get_close_matches
from typing import Annotated, NamedTuple

from engine.core.commands.kinds import Listed, Name
from engine.core.lookup import entry_called, find
from engine.core.text import folded, hyphenated
from engine.empress.arguments import Who, all_spells
from engine.empress.content import COINS, Gear, Rules, Spell
from engine.empress.magic import spellbook
from engine.empress.state import Adventurer, Belonging, EmpressContext, EmpressScene, EmpressTable
from engine.refusal import Ambiguous, Illegal, Unknown
from engine.tracker.roster.belongings import in_words, receive, store
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.words import cited, listed

verb = SceneVerbs()


class Arm(NamedTuple):
    """A way to attack. One that is part of the body has no `item`."""

    name: str
    gear: Gear
    item: Belonging | None = None


def arms(rules: Rules, who: Adventurer) -> list[Arm]:
    """The likeliest first."""
    held = [Arm(item.name, gear, item) for item, gear in who.in_use("weapon")]
    own = [one.quirk.weapon for one in who.quirks if one.quirk.weapon]
    if block := who.block:
        own.insert(
            0, Gear(name=block.weapon, damage=str(block.damage), piercing=block.piercing, metal=block.metal)
        )
    stowed = [
        Arm(item.name, item.gear, item)
        for _, item in sorted(who.items.items())
        if item.stowed and item.gear and item.gear.kind == "weapon"
    ]
    body = [Arm(one.name, one) for one in (*own, rules.unarmed)]
    return list({one.name: one for one in (*held, *body, *stowed)}.values())


def arm_called(rules: Rules, who: Adventurer, name: str) -> Arm:
    return find(
        name, [(one.name, hyphenated(one.name), one) for one in arms(rules, who)], f"weapon of {who.name}'s"
    )


def equip(scene: EmpressScene, who: Adventurer, item: Belonging) -> None:
    """One weapon, one armor and one shield at a time. A second weapon is taken up with `dual`."""
    if item.gear and item.gear.kind != "thing":
        scene.ctx.require(
            item.gear.kind != "armor" or not who.perk("no_armor"), f"{who.name}'s mark allows no armor."
        )
        in_the_way = scene[who].in_use(item.gear.kind)
        if item.gear.kind == "shield":
            in_the_way += [pair for pair in scene[who].in_use("weapon") if pair[0].off_hand]
        for other, _ in in_the_way:
            twin = item.gear.kind == "shield" and len(scene[who].in_use("weapon")) == 1 and other.off_hand
            store(scene, who, other.but(stowed=not twin, off_hand=False))
    store(scene, who, item.but(stowed=False, off_hand=False))


def hand_over(scene: EmpressScene, who: Adventurer, gear: Gear, count: int = 1, stow: bool = False) -> None:
    """What must be loaded beforehand comes loaded."""
    shots = gear.shots if gear.load else 0
    receive(
        scene,
        who,
        Belonging(name=gear.name, gear=gear, shots=shots, loaded_at=scene.table.clock * bool(shots)),
        count,
    )
    if not stow and (item := scene[who].items.get(hyphenated(gear.name))):
        equip(scene, scene[who], item)


def wares(table: EmpressTable, ctx: EmpressContext) -> dict[str, Gear | Spell]:
    return {**all_spells(table, ctx.content), **ctx.content.goods()}


def _ware(scene: EmpressScene, name: str) -> tuple[str, Gear | Spell] | None:
    """None for a thing of the GM's own. A near miss is taken for a slip, unless it is forced."""
    known = wares(scene.table, scene.ctx)
    try:
        found: tuple[str, Gear | Spell] = entry_called(name, known, "thing")
    except Ambiguous as ambiguous:
        scene.ctx.require(False, str(ambiguous))
    except Unknown:
        near = get_close_matches(folded(name), {folded(one.name) for one in known.values()}, cutoff=0.8)
        scene.ctx.require(not near, f"Nothing is called {cited(name)}. Did you mean {listed(near, 'or')}?")
    else:
        return found if folded(name) in (found[0], folded(found[1].name)) or not scene.ctx.force else None
    return None


def give(scene: EmpressScene, who: Adventurer, name: str, count: int, stow: bool) -> None:
    if folded(name) in COINS or hyphenated(name) in who.counters:
        receive(scene, who, Counter(folded(name) if folded(name) in COINS else name, 0), count)
        scene.say("gets", who, thing=f"{name} x{count}")
        return
    key, ware = _ware(scene, name) or ("", Gear(name=name, kind="thing"))
    if isinstance(ware, Spell):
        alike = [
            one.name for one in scene.ctx.content.goods().values() if folded(ware.name) in folded(one.name)
        ]
        if alike and not spellbook.traditions(scene.table.rules, who):
            raise Illegal(
                f"{ware.name} is a spell, and {who.name} is no magician. Did you mean {listed(alike, 'or')}?"
            )
        spellbook.teach(scene, who, key, ware)
    else:
        hand_over(scene, who, ware, count, stow)
        scene.say("gets", who, thing=in_words(Belonging(name=ware.name), count))


@verb("Improvise a weapon", rule="E33")
def improvise(
    scene: EmpressScene,
    who: Who,
    name: Annotated[str, Name(), "What they snatch up"],
    *,
    like: Annotated[
        tuple[str, Gear] | None, Listed(lambda scope: scope.content.weapons, "weapon"), "Does damage like"
    ] = None,
) -> None:
    """Wield something as a weapon. After each round of use a Luck test breaks it or wears it down."""
    if hyphenated(name) in who.counters:
        raise Illegal(f"{who.name} has a counter of that name.")
    plain = scene.ctx.content.weapons["improvised-weapon"]
    gear = plain.but(name=name, damage=like[1].damage if like else plain.damage)
    equip(scene, who, who.items.get(hyphenated(name), Belonging(name=name)).but(gear=gear))
    scene.say("equips", who, thing=f"{name}, as a weapon of {gear.damage}")
