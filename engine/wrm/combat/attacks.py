"""Attacks with weapons, fists and claws."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from engine.core.check import Check, Term
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import Someone, Whole, YesNo
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.dice.expression import Expression, Pool, Sum, parse
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.roster import belongings
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Timer
from engine.tracker.time.durations import MINUTE, spelled
from engine.tracker.time.verbs import MAX_TIMERS
from engine.wrm.arguments import DlMod, Who, Whom
from engine.wrm.character.derived import able, defense, hindrances, level, perk_terms, title, unable
from engine.wrm.checks.attributes import D6, against, explosions, resolve, side_of
from engine.wrm.combat import initiative as sides
from engine.wrm.content import Attribute, Gear, Perk
from engine.wrm.health import damage as harm
from engine.wrm.health import hazards
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmScope, WrmTable

verb = SceneVerbs()

ALL = "all"


@dataclass(frozen=True)
class Strike:
    """One attack, as the GM describes it."""

    weapon: Gear
    yards: int = 0
    off_hand: bool = False
    champion: bool = False
    surge: bool = False
    mod: int = 0
    dl_mod: int = 0
    ruling: bool | None = None
    thrown: bool = False

    @property
    def ranged(self) -> bool:
        return self.weapon.ranged or self.thrown


def weapons(table: WrmTable, who: Hero) -> list[Gear]:
    """All that they could strike with, the one in hand first."""
    carried = sorted(
        who.items.values(),
        key=lambda item: (not (item.gear and item.gear.kind == "weapon"), item.stowed, item.name),
    )
    arms = [item.gear for item in carried if item.gear and item.gear.damage]
    in_hand = [gear for _, gear in who.in_use("weapon")]
    fists = table.rules.unarmed
    if dice := who.perk("fist_dice"):
        fists = fists.but(damage=f"{dice}d6")
    return [
        *in_hand,
        *who.attacks,
        *([] if who.attacks else [fists]),
        *(gear for gear in arms if gear not in in_hand),
    ]


def full_attack(table: WrmTable, who: Hero) -> list[tuple[Gear, bool]]:
    """Each weapon of all their attacks, and whether it is in the off hand."""
    main, *others = weapons(table, who)
    if main in who.attacks:
        return [(one, False) for one in who.attacks for _ in range(one.times)]
    second = [main] * (_count(who, main) > 1) + [
        one for one in others if one.kind == "weapon" and _count(who, one)
    ]
    fitting = [one for one in second if one.ranged == main.ranged and not (one.two_handed or main.two_handed)]
    return [(main, False), *((one, True) for one in fitting[: who.perk("double_attack")])]


def _count(who: Hero, weapon: Gear) -> int:
    item = who.items.get(hyphenated(weapon.name))
    return item.count if item else 0


def _enchantment(table: WrmTable, who: Hero, weapon: Gear) -> list[Term]:
    """It is recorded on whoever held the weapon, and goes with the weapon if they have parted with it."""
    key = hyphenated(weapon.name)
    for holder in (who, *table.characters.values()):
        spell = holder.marked("enchant")
        if spell and (
            spell.source in ("", key) if holder is who else spell.source == key and key not in holder.items
        ):
            return [Term(spell.name, spell.marks["enchant"])]
    return []


def attack_check(scene: WrmScene, who: Hero, target: Hero, strike: Strike) -> Check:
    table, weapon = scene.table, strike.weapon
    more = [
        *_enchantment(table, who, weapon),
        *perk_terms(who, "champion")[: strike.champion],
        *who.modifiers("attack"),
    ]
    more += [
        Term("off hand", table.rules.off_hand * (strike.off_hand and not who.perk("dual_wielding"))),
        Term("modifier", strike.mod),
    ]
    more += perk_terms(who, "devices") * weapon.device
    if who.listed_attack is not None:
        terms = [
            Term("attack", who.listed_attack),
            *(one for one in (*hindrances(table, who), *more) if one.value),
        ]
        side = scene.side(who, "attack", D6, terms)
    else:
        attribute: Attribute = "rogue" if strike.thrown else weapon.attribute or "warrior"
        side = side_of(scene, who, "attack", attribute, ["thrown" if strike.thrown else weapon.skill], more)
    far = Term("long range", table.rules.long_range * (0 < weapon.long <= strike.yards))
    return against(
        side,
        [*defense(table, target, not weapon.ignores_armor), far, Term("modifier", strike.dl_mod)],
        strike.ruling,
    )


def _surge(strike: Strike) -> tuple[Perk, Attribute]:
    return ("ranged_surge", "rogue") if strike.ranged else ("melee_surge", "warrior")


def damage_of(table: WrmTable, who: Hero, strike: Strike) -> tuple[Expression, list[Term]]:
    weapon = strike.weapon
    dice = harm.damage_dice(weapon.damage) if weapon.explodes else parse(weapon.damage)
    if weapon.kind == "weapon" and (extra := who.perk("weapon_dice")):
        dice = Sum((dice, Pool(extra, 6, explodes=True)))
    terms = [
        *_enchantment(table, who, weapon),
        *perk_terms(who, "champion")[: strike.champion],
        *who.modifiers("damage"),
    ]
    if strike.surge:
        terms.append(Term(title(table, _surge(strike)[1]), level(who, _surge(strike)[1])))
    return dice, terms


def require_once(ctx: WrmContext, who: Hero, perk: Perk, what: str) -> None:
    ctx.require(who.perk(perk), f"{who.name} has no talent for {what}.")
    ctx.require(perk not in who.used, f"{who.name} has used {what} in this fight already.")


def _ready(scene: WrmScene, who: Hero, strike: Strike) -> None:
    """Checks that the weapon can be used so, draws it, and spends its shot."""
    ctx, weapon, item = scene.ctx, strike.weapon, who.items.get(hyphenated(strike.weapon.name))
    ctx.require(
        not strike.thrown or (weapon.range and not weapon.ranged), f"The {weapon.name} is not for throwing."
    )
    reach = weapon.range if strike.ranged else 2
    ctx.require(strike.yards <= reach, f"The {weapon.name} reaches {reach} yards, not {strike.yards}.")
    ctx.require(
        not (strike.ranged and who.marked("rage")), f"{who.name} is raging, and fights only in melee."
    )
    ctx.require(not (strike.off_hand and weapon.two_handed), f"The {weapon.name} takes both hands.")
    ctx.require(not (weapon.on_foot and "mounted" in who.effects), f"The {weapon.name} is no use on a mount.")
    ctx.require(not strike.champion or who.perk("champion"), f"{who.name} is no Champion.")
    if strike.surge:
        require_once(
            ctx, who, _surge(strike)[0], f"a {'precise shot' if strike.ranged else 'massive attack'}"
        )
    if item and item.gear:
        ctx.require(item.unloaded < item.count, f"{who.name}'s {weapon.name} must be reloaded first.")
        item = item.but(
            unloaded=min(item.count, item.unloaded + (weapon.reloads and bool(scene.table.fight)))
        )
        belongings.store(scene, who, item)
        if item.stowed and not strike.off_hand and weapon.kind == "weapon":
            scene.game.gear.equip(scene, who, item)
    # Shots are counted only for those who keep count of them.
    if shots := who.counters.get(weapon.ammunition):
        ctx.require(shots.count, f"{who.name} has no {shots.name} left.")
        belongings.store(scene, who, shots.but(count=max(0, shots.count - 1)))


def make(scene: WrmScene, who: Hero, target: Hero, strike: Strike) -> None:
    _ready(scene, who, strike)
    check, weapon = attack_check(scene, who, target, strike), strike.weapon
    result = resolve(scene, who, check)
    scene.say(
        "attack", who, target, result=result, weapon=weapon.name, outcome="Hit" if result.success else "Miss"
    )
    if not result.success:
        return
    dice, terms = damage_of(scene.table, who, strike)
    if (extra := explosions(check, result)) and "no-extra-damage" not in scene.table.options:
        terms.append(Term("explosions", extra))
    if strike.surge:
        scene.change(who, used=(*who.used, _surge(strike)[0]))
    roll = scene.throw(who, "damage", dice, terms)
    if (short := weapon.least_damage - roll.natural) > 0 and weapon.least_damage:
        roll = roll.but(terms=(Term("to its minimum", short), *roll.terms), total=roll.total + short)
    brittle = (
        perk_terms(target, "halves_weapons") if weapon.skill not in ("", *scene.table.rules.crushing) else []
    )
    landed = harm.wound(scene, target, roll, halved=brittle[0].name if brittle else "")
    if target not in scene:
        return
    if landed and weapon.poison in who.venoms:
        hazards.suffer(scene, scene[target], who.venoms[weapon.poison], venom=True)
    if target.hp and target in scene and not scene[target].hp and who.perk("raises_dead"):
        wait = scene.throw(who, "minutes until it rises", D6).total * MINUTE
        text = f"{target.name} rises as a {who.kind}, if dead"
        if len(scene.table.timers) < MAX_TIMERS:
            timer = Timer(text, scene.table.clock + wait, scene.next_serial())
            scene.alter(timers=scene.table.timers | {str(timer.serial): timer})
        else:
            # A full list of reminders is no reason to refuse the blow.
            scene.say("no timer", secret=True, text=text, span=spelled(wait))


def _arms(scope: WrmScope) -> Iterable[str]:
    return [
        ALL,
        *(gear.name for who in scope.table.characters.values() for gear in weapons(scope.table, who)),
    ]


def weapon_called(table: WrmTable, who: Hero, name: str) -> Gear:
    return find(
        name,
        [(one.name, hyphenated(one.name), one) for one in weapons(table, who)],
        f"weapon of {who.name}'s",
    )


@verb("Attack", rule="W6, W17, W18, W26 to W28")
def attack(
    scene: WrmScene,
    who: Whom,
    target: Annotated[Hero, Someone(), "Target"],
    *,
    with_: Annotated[str | None, Suggested(_arms), "Weapon, or all"] = None,
    range_: Annotated[int, Whole(0), "Distance in yards"] = 0,
    thrown: Annotated[bool, YesNo(), "Thrown"] = False,
    off_hand: Annotated[bool, YesNo(), "With the off hand"] = False,
    champion: Annotated[bool, YesNo(), "Against their cause's foe"] = False,
    surge: Annotated[bool, YesNo(), "A once-a-fight talent"] = False,
    mod: Mod = 0,
    dl_mod: DlMod = 0,
    result: Ruled = None,
) -> None:
    """Each makes one attack against the target's Defense, or with=all makes all theirs, until the
    target is down.
    """
    table = scene.table
    scene.ctx.require(not target.marked("stasis"), f"{target.name} is in stasis, and cannot be attacked.")
    for one in who:
        scene.ctx.require(able(one), unable(one))
        if with_ and with_.lower() == ALL:
            arms = full_attack(table, one)
        else:
            arms = [(weapon_called(table, one, with_) if with_ else weapons(table, one)[0], off_hand)]
        if not arms:
            raise Illegal(f"{one.name} has no attack.")
        for place, (weapon, second) in enumerate(arms):
            if one not in scene or target not in scene or (target.hp and not scene[target].hp):
                return
            sides.take_action(scene, scene[one])
            sides.exert(scene, one)
            hurled = thrown or (range_ > 2 and weapon.range > 0 and not weapon.ranged)
            strike = Strike(
                weapon, range_, second or off_hand, champion, surge and not place, mod, dl_mod, result, hurled
            )
            make(scene, scene[one], scene[target], strike)


@verb("Reload")
def reload(scene: WrmScene, who: Who) -> None:
    """Spend a turn reloading a crossbow or firearm, the one in hand first."""
    empty = sorted(
        (item for item in who.items.values() if item.unloaded), key=lambda item: (item.stowed, item.name)
    )
    if not empty:
        raise Illegal(f"{who.name} has nothing to reload.")
    scene.ctx.require(able(who), unable(who))
    sides.take_action(scene, who)
    belongings.store(scene, who, empty[0].but(unloaded=empty[0].unloaded - 1))
    scene.say("reloads", who, weapon=empty[0].name)
