"""From a stat block to a character, and back."""

from typing import Any

from msgspec.structs import asdict

from engine.core.lookup import entry_called
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.roster.belongings import Thing
from engine.tracker.state import Combatant
from engine.wrm.character import gear as goods
from engine.wrm.content import ATTRIBUTES, Beast, Gear, WrmContent
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmTable

_BLOW = Gear(name="blow", damage="d6")


def improvised(name: str) -> Beast:
    return Beast(name=name, attacks=(_BLOW,))


def worn_defense(beast: Beast, content: WrmContent) -> int:
    return beast.armor + sum(content.goods()[key].defense for key, _ in beast.gear if key in content.goods())


def overridden(beast: Beast, values: dict[str, Any], ctx: WrmContext) -> Beast:
    if "init_bonus" in values:
        raise Illegal("Initiative is rolled by side in this game, so nobody has a bonus of their own.")
    changes: dict[str, Any] = {key: values[key] for key in ("hp", "attack") if key in values}
    if "defense" in values:
        changes["defense"] = values["defense"] - worn_defense(beast, ctx.content)
    if "save" in values:
        changes |= dict.fromkeys(ATTRIBUTES, values["save"])
    if "damage" in values or "attacks" in values:
        blow = (*beast.attacks, _BLOW)[0]
        changes["attacks"] = (
            blow.but(damage=values.get("damage", blow.damage), times=values.get("attacks", blow.times)),
        )
        changes["gear"] = tuple(pair for pair in beast.gear if pair[0] not in ctx.content.weapons)
    return beast.but(**changes)


def hero_from(scene: WrmScene, plain: Combatant, beast: Beast) -> Hero:
    content: WrmContent = scene.ctx.content
    who = Hero(
        **asdict(plain),
        warrior=beast.warrior,
        rogue=beast.rogue,
        mage=beast.mage,
        mana=beast.mana,
        max_mana=beast.mana,
        listed_defense=beast.defense,
        listed_armor=beast.armor,
        listed_attack=beast.attack,
        attacks=beast.attacks,
        skills=dict(entry_called(one, content.skills, "skill") for one in beast.skills),
        spells=dict(entry_called(one, content.spells, "spell") for one in beast.spells),
        talents=tuple(entry_called(one, content.talents, "talent")[1] for one in beast.talents),
        venoms={
            one.poison: entry_called(one.poison, content.hazards, "hazard")[1]
            for one in beast.attacks
            if one.poison
        },
    )
    kit = scene.outfitting(who)
    for name, count in reversed(beast.gear):
        number = max(1, kit.throw(None, name, parse(str(count))).total)
        if ware := content.goods().get(name):
            # A stat block counts single shots, where a shop sells bundles.
            goods.hand_over(kit, who, ware.but(bundle=1), number, stow=False)
        else:
            goods.give(kit, who, name, number, stow=False)
    return kit[who]


def beast_from(table: WrmTable, who: Hero) -> Beast:
    half = (who.warrior + who.rogue) // 2
    things: list[Thing] = [*sorted(who.items.values(), key=lambda item: item.stowed), *who.counters.values()]
    return Beast(
        name=who.kind,
        hp=who.max_hp,
        warrior=who.warrior,
        rogue=who.rogue,
        mage=who.mage,
        mana=who.max_mana,
        defense=table.rules.base_defense + half if who.listed_defense is None else who.listed_defense,
        armor=who.listed_armor,
        attack=who.listed_attack,
        attacks=who.attacks,
        skills=tuple(who.skills),
        talents=tuple(one.name for one in who.talents),
        spells=tuple(who.spells),
        gear=tuple(
            (hyphenated(one.name) if getattr(one, "gear", True) else one.name, one.count)
            for one in things
            if one.count
        ),
    )
