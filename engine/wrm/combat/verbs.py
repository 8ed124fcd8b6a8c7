"""Attacking with weapons, fists and claws, and reloading."""

from typing import Annotated

from engine.core.check import Term, Throw
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.fight import hands, missiles
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.fight.sides import provoke
from engine.tracker.roster import belongings
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import MINUTE, format_duration
from engine.tracker.time.stored import Timer
from engine.tracker.time.verbs import MAX_TIMERS
from engine.wrm.arguments import DlMod, Who, Whom
from engine.wrm.character.derived import perk_terms, require_able
from engine.wrm.character.gear import in_the_way_of
from engine.wrm.checks.rolls import D6, count_explosions, resolve
from engine.wrm.combat.actions import mark_active, require_unused_perk, take_action, use_perk
from engine.wrm.combat.attacks import (
    ALL,
    MELEE_YARDS,
    Strike,
    attack_check,
    blows,
    chosen_weapons,
    damage_of,
    full_attack,
    weapons,
)
from engine.wrm.content import Gear
from engine.wrm.health import hazards
from engine.wrm.health.damage import deal_damage
from engine.wrm.state import Belonging, Hero, WrmContext, WrmScene, WrmScope, WrmTable

verb = SceneVerbs()


def _weapon_names(scope: WrmScope) -> list[str]:
    names = [ALL]
    for who in scope.table.characters.values():
        names += [weapon.name for weapon in weapons(scope.table, who)]
    return names


@verb(
    "Attack",
    rule="W6, W17, W18, W26 to W28",
    seats=Power(actor="who", options=("with", "range", "thrown", "off-hand", "surge")),
)
def attack(
    scene: WrmScene,
    who: Whom,
    target: Annotated[Hero, Someone(), "Target"],
    *,
    with_: Annotated[str | None, Suggested(_weapon_names), "Weapon, or all"] = None,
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
    if target.marked("stasis"):
        scene.ctx.require(False, f"{target.name} is in stasis, and cannot be attacked.")
    for attacker in who:
        if attacker not in scene:
            return
        require_able(scene.ctx, attacker)
        if scene[attacker].thrown:
            at_hand = [ALL, *(weapon.name for weapon in weapons(scene.table, attacker))]
            missiles.fetch_if_meant(scene, attacker, with_, at_hand)
        wielded = chosen_weapons(scene.table, scene[attacker], with_)
        goes_on = _goes_on_with_action(scene.table, scene[attacker], len(wielded))
        declared = Strike(
            wielded[0].weapon,
            yards=range_,
            off_hand=off_hand,
            champion=champion,
            surge=surge,
            mod=mod,
            dl_mod=dl_mod,
            ruling=result,
            thrown=thrown,
        )
        for place, strike in enumerate(blows(wielded, declared)):
            if attacker not in scene or target not in scene or _has_fallen(scene, target):
                return
            take_action(scene, scene[attacker], is_part=goes_on or place > 0)
            mark_active(scene, attacker)
            _make_attack(scene, scene[attacker], scene[target], strike)
            provoke(scene, attacker, [target])
            if strike.leaves_hand and attacker in scene:
                missiles.let_fly(scene, attacker, strike.weapon.name)


def _goes_on_with_action(table: WrmTable, who: Hero, blow_count: int) -> bool:
    """Say whether so many blows may be the rest of an action that someone has begun in this round."""
    return has_spent_action(table, who) and blow_count < len(full_attack(table, who))


def _has_fallen(scene: WrmScene, before: Hero) -> bool:
    """Say whether someone who was standing, as `before` has them, is now down."""
    return before.hp != 0 and scene[before].hp == 0


def _make_attack(scene: WrmScene, who: Hero, target: Hero, strike: Strike) -> None:
    weapon = strike.weapon
    _require_legal_strike(scene.ctx, who, strike)
    _ready_weapon(scene, who, strike)
    if weapon.ammunition:
        missiles.spend_shot(scene, who, weapon.ammunition)
    who = scene[who]

    check = attack_check(scene, who, target, strike)
    result = resolve(scene, who, check)
    outcome = "Hit" if result.success else "Miss"
    scene.say("attack", who, target, result=result, weapon=weapon.name, outcome=outcome)
    if not result.success:
        return

    if strike.surge:
        use_perk(scene, who, strike.surge_perk)
    roll = _roll_damage(scene, who, strike, count_explosions(check, result))
    is_wounded = deal_damage(scene, target, roll, halved_by=what_halves(scene.table, target, weapon))
    # A summoned creature leaves the table as it dies.
    if target in scene and is_wounded and weapon.poison in who.venoms:
        hazards.suffer(scene, scene[target], who.venoms[weapon.poison])
    if target in scene and _has_fallen(scene, target) and who.perk("raises_dead"):
        _remind_of_rising(scene, who, target)


def _require_legal_strike(ctx: WrmContext, who: Hero, strike: Strike) -> None:
    weapon = strike.weapon
    if strike.thrown:
        ctx.require(weapon.range and not weapon.ranged, f"The {weapon.name} is not for throwing.")
    reach = weapon.range if strike.ranged else MELEE_YARDS
    if strike.yards > reach:
        ctx.require(False, f"The {weapon.name} reaches {reach} yards, not {strike.yards}.")
    if who.effects and strike.ranged:
        ctx.require(not who.marked("rage"), f"{who.name} is raging, and fights only in melee.")
    if strike.off_hand:
        ctx.require(not weapon.two_handed, f"The {weapon.name} takes both hands.")
    if weapon.on_foot:
        ctx.require("mounted" not in who.effects, f"The {weapon.name} is no use on a mount.")
    if strike.champion:
        ctx.require(who.perk("champion"), f"{who.name} is no Champion.")
    if strike.surge:
        feat = "a precise shot" if strike.ranged else "a massive attack"
        require_unused_perk(ctx, who, strike.surge_perk, feat)


def _ready_weapon(scene: WrmScene, who: Hero, strike: Strike) -> None:
    """Draw the weapon if it is stowed. In a fight, one that needs reloading is left unloaded."""
    weapon = strike.weapon
    item = who.items.get(hyphenated(weapon.name))
    if item is None or item.gear is None:
        return
    if item.unloaded >= item.count:
        scene.ctx.require(False, f"{who.name}'s {weapon.name} must be reloaded first.")
    if weapon.reloads and scene.table.fight:
        item = item.but(unloaded=min(item.count, item.unloaded + 1))
        belongings.store(scene, who, item)
    if strike.off_hand:
        hands.warn_of_full_hands(scene, who, item, _filling_off_hand(who))
    elif item.stowed and weapon.kind == "weapon":
        hands.draw(scene, who, item, in_the_way_of(who, weapon))
    elif not scene.ctx.unlogged:
        hands.warn_of_full_hands(scene, who, item, in_the_way_of(who, weapon))


def _filling_off_hand(who: Hero) -> list[Belonging]:
    return [item for item, gear in who.in_use("shield", "weapon") if gear.kind == "shield" or gear.two_handed]


def _roll_damage(scene: WrmScene, who: Hero, strike: Strike, explosions: int) -> Throw:
    dice, terms = damage_of(scene.table, who, strike)
    if explosions and not scene.table.plays_with("no-extra-damage"):
        terms.append(Term("explosions", explosions))
    roll = scene.throw(who, "damage", dice, terms)
    least = strike.weapon.least_damage
    if least and roll.natural < least:
        top_up = Term("to its minimum", least - roll.natural)
        return roll.but(terms=(top_up, *roll.terms), total=roll.total + top_up.value)
    return roll


def what_halves(table: WrmTable, target: Hero, weapon: Gear) -> str:
    """Name the target's talent that halves the damage of any weapon but a crushing one, if it applies."""
    if not weapon.skill or weapon.skill in table.rules.crushing:
        return ""
    sources = perk_terms(target, "halves_weapons")
    return sources[0].name if sources else ""


def _remind_of_rising(scene: WrmScene, killer: Hero, victim: Hero) -> None:
    """Set a timer for when the victim would rise as one of the killer's kind."""
    wait = scene.throw(killer, "minutes until it rises", D6).total * MINUTE
    text = f"{victim.name} rises as a {killer.kind}, if dead"
    if len(scene.table.timers) >= MAX_TIMERS:
        # A full list of reminders is no reason to refuse the blow.
        scene.say("no timer", secret=True, text=text, span=format_duration(wait))
        return
    timer = Timer(text, scene.table.clock + wait, scene.next_serial())
    scene.alter(timers=scene.table.timers | {str(timer.serial): timer})


@verb("Reload", seats=Power(actor="who"))
def reload(scene: WrmScene, who: Who) -> None:
    """Spend a turn reloading a crossbow or firearm, the one in hand first."""
    unloaded = [item for item in who.items.values() if item.unloaded]
    if not unloaded:
        raise Illegal(f"{who.name} has nothing to reload.")
    weapon = min(unloaded, key=lambda item: (item.stowed, item.name))
    require_able(scene.ctx, who)
    take_action(scene, who)
    belongings.store(scene, who, weapon.but(unloaded=weapon.unloaded - 1))
    scene.say("reloads", who, weapon=weapon.name)
