"""From a stat block of the bestiary to a character, and back."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from engine.core.lookup import entry_called
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.state import Combatant
from engine.wrm.character import gear
from engine.wrm.content import SILVER, Gear, Hazard, WrmContent, WrmMonster
from engine.wrm.state import Hero, WrmScene

_PLAIN_ATTACK = Gear(name="blow", damage="d6")


def improvise(name: str) -> WrmMonster:
    return WrmMonster(name=name, attacks=(_PLAIN_ATTACK,))


def with_values(monster: WrmMonster, values: Mapping[str, Any], content: WrmContent) -> WrmMonster:
    """Return a stat block with the options typed after `add` in place of its own numbers."""
    if "init_bonus" in values:
        raise Illegal("Initiative is rolled by side in this game, so nobody has a bonus of their own.")
    changes = {key: values[key] for key in ("hp", "attack", "temper") if key in values}
    if "defense" in values:
        # The GM types the whole Defense, and a stat block lists it before armor.
        changes["defense"] = values["defense"] - _armor_defense(monster, content)
    if "save" in values:
        changes |= {"warrior": values["save"], "rogue": values["save"], "mage": values["save"]}
    if "damage" in values or "attacks" in values:
        attack = monster.attacks[0] if monster.attacks else _PLAIN_ATTACK
        damage = values.get("damage", attack.damage)
        times = values.get("attacks", attack.times)
        changes["attacks"] = (attack.but(damage=damage, times=times),)
        # A weapon in hand would be used in place of that attack.
        changes["gear"] = tuple((key, count) for key, count in monster.gear if key not in content.weapons)
    return monster.but(**changes)


def _armor_defense(monster: WrmMonster, content: WrmContent) -> int:
    all_gear = content.all_gear()
    return monster.armor + sum(all_gear[key].defense for key, _ in monster.gear if key in all_gear)


def from_monster(scene: WrmScene, plain: Combatant, monster: WrmMonster) -> Hero:
    """Make the character of a stat block, with its gear. `plain` has its id, name, side and hit points."""
    content = scene.ctx.content
    skills = dict(entry_called(name, content.skills, "skill") for name in monster.skills)
    spells = dict(entry_called(name, content.spells, "spell") for name in monster.spells)
    talents = [entry_called(name, content.talents, "talent") for name in monster.talents]
    who = Hero(
        **asdict(plain),
        warrior=monster.warrior,
        rogue=monster.rogue,
        mage=monster.mage,
        mana=monster.mana,
        max_mana=monster.mana,
        listed_defense=monster.defense,
        listed_armor=monster.armor,
        listed_attack=monster.attack,
        attacks=monster.attacks,
        skills=skills,
        spells=spells,
        talents=tuple(talent for _, talent in talents),
        venoms=_venoms(monster, content),
    )
    return _with_listed_gear(scene, who, monster)


def _venoms(monster: WrmMonster, content: WrmContent) -> dict[str, Hazard]:
    venoms = {}
    for attack in monster.attacks:
        if attack.poison:
            _, hazard = entry_called(attack.poison, content.hazards, "hazard")
            venoms[attack.poison] = hazard
    return venoms


def _with_listed_gear(scene: WrmScene, who: Hero, monster: WrmMonster) -> Hero:
    aside = scene.outfitting(who)
    all_gear = scene.ctx.content.all_gear()
    # Each weapon displaces the one before, so the first listed is given last.
    for name, dice in reversed(monster.gear):
        count = max(1, aside.throw(None, name, parse(str(dice))).total)
        if name in all_gear:
            # A stat block counts single shots, where a shop sells bundles.
            gear.give_ware(aside, who, all_gear[name].but(bundle=1), count, stow=False)
        else:
            gear.give(aside, who, name, count, stow=False)
    return aside[who]


def to_monster(scene: WrmScene, who: Hero) -> WrmMonster:
    """Make the stat block from which more like this character, unhurt, could be added."""
    defense = who.listed_defense
    if defense is None:
        defense = scene.table.rules.base_defense + (who.warrior + who.rogue) // 2
    return WrmMonster(
        name=who.kind,
        hp=who.max_hp,
        temper=who.temper,
        warrior=who.warrior,
        rogue=who.rogue,
        mage=who.mage,
        mana=who.max_mana,
        defense=defense,
        armor=who.listed_armor,
        attack=who.listed_attack,
        attacks=who.attacks,
        skills=tuple(who.skills),
        talents=tuple(talent.name for talent in who.talents),
        spells=tuple(who.spells),
        gear=_gear_list(who, scene.ctx.content),
    )


def _gear_list(who: Hero, content: WrmContent) -> tuple[tuple[str, int], ...]:
    """List what someone carries, with what is in use first. Scrolls and loot have no id, and go by name."""
    carried = []
    for item in sorted(who.items.values(), key=lambda item: item.stowed):
        name = hyphenated(item.name) if item.gear else item.name
        carried.append((name, item.count))
    all_gear = content.all_gear()
    for key, counter in who.counters.items():
        if key == SILVER or (key in all_gear and all_gear[key].kind == "ammunition"):
            carried.append((key, counter.count))
    return tuple((name, count) for name, count in carried if count)
