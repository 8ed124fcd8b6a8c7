"""The exact chances that an attack or a spell lands, and that it leaves its target unable to act."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import ceil

from engine.core.check import total
from engine.dice.odds import spread_of
from engine.dice.spread import TooLarge
from engine.empress.arguments import NO_ADJUSTMENTS
from engine.empress.checks import rolls
from engine.empress.checks.kinds import CRITICAL_MARGIN, Natural
from engine.empress.checks.modifiers import roll_modifiers
from engine.empress.combat.attack_roll import Strike, attack_check, damage_of, proficient_in_pair, top_damage
from engine.empress.combat.resolution import chance_to_dare
from engine.empress.health.abilities import with_harm
from engine.empress.lasting import guards, reading
from engine.empress.lasting.harm_odds import warded_reach
from engine.empress.magic.release.chances import chances
from engine.empress.magic.release.moment import Release
from engine.empress.magic.release.outcomes import damage_dice, damage_situations
from engine.empress.magic.release.reach import chances_to_reach
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.scene import Scene
from engine.tracker.views.card import Odds
from engine.tracker.views.chances import MOST_PAIRS, Reach, amounts, at_least_once, if_known


def attack_odds(
    scene: EmpressScene, who: Adventurer, strike: Strike, attacks: int, target: Adventurer
) -> Odds:
    """Give the chances that any of one action's attacks hits, and that together they fell the target."""
    if strike.arm.item and strike.arm.item.misloaded:
        return Odds(Fraction(0), Fraction(0))
    if guards.turned_away_by(who, target):
        return Odds(Fraction(0), Fraction(0))
    dares = chance_to_dare(scene, who)
    if attacks > 1 and (dares < 1 or _a_miss_may_matter(who, target)):
        return Odds(None, None)
    dares *= guards.chance_past_sanctuary(scene, who, target) * guards.chance_past_doubles(target)
    first_check = attack_check(scene, who, target, strike)
    lands = dares * at_least_once(first_check.chance, attacks)
    if _has_instant_venom(who, strike) or (attacks > 1 and reading.would_change(target, "hurt")):
        return Odds(lands, None)

    def reach_in(harmed: EmpressScene) -> Reach:
        check = first_check if harmed is scene else attack_check(harmed, who, target, strike)
        rolled = _attack_reach(harmed, who, harmed[target], strike, check)
        return warded_reach(rolled, target, strike.situations(scene, who), attacker=who)

    return Odds(lands, if_known(lambda: dares * _chance_to_fell(scene, target, reach_in, attacks)))


def _a_miss_may_matter(who: Adventurer, target: Adventurer) -> bool:
    """Say whether the first of several blows may change the chances of the next, though it draws no blood."""
    if reading.declared_terms(who) or guards.doubles_of(target):
        return True
    return reading.would_change(who, "attacks") or reading.would_change(who, "hostile")


def _has_instant_venom(who: Adventurer, strike: Strike) -> bool:
    venom = who.venom
    return venom is not None and strike.arm.item is None and venom.kind != "disease" and not venom.onset


def _attack_reach(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, check: Natural
) -> Reach:
    critical = check.chance_of(check.needs + CRITICAL_MARGIN)
    ordinary = check.chance - critical
    arms = [strike.arm]
    if strike.second and proficient_in_pair(who, strike.arm.gear, strike.second.gear):
        arms.append(strike.second)
    damages = [damage_of(scene, who, target, strike, arm) for arm in arms]
    top = max(top_damage(dice) + total(terms) for dice, terms in damages)

    def reach(points: int) -> Fraction:
        # A hit deals at least 1.
        if points == 1:
            return critical + ordinary
        all_fall_short = Fraction(1)
        for dice, terms in damages:
            all_fall_short *= 1 - spread_of(dice).at_least(points - total(terms))
        chance = ordinary * (1 - all_fall_short)
        return chance + critical if top >= points else chance

    return reach


def spell_odds(scene: EmpressScene, who: Adventurer, known: KnownSpell, target: Adventurer) -> Odds:
    """Give the chances that the target fails any save against a spell, and that its damage fells them."""
    spell = known.spell
    release = Release(scene, who, Casting(known, (target.id,)))
    lands = chances(release)[0].chance
    if spell.kills or not spell.damage:
        return Odds(lands, lands if spell.kills else Fraction(0))
    reached = chances_to_reach(release)[target.id]
    dice = damage_dice(spell, spell, release.level)
    bonus = total(roll_modifiers(scene, who, "damage"))

    def reach(points: int) -> Fraction:
        chance = lands * spread_of(dice).at_least(points - bonus)
        if spell.half:
            # Half is rounded up.
            chance += (reached - lands) * spread_of(dice).at_least(2 * points - 1 - bonus)
        return chance

    def reach_in(_: EmpressScene) -> Reach:
        return warded_reach(reach, target, damage_situations(release))

    return Odds(lands, if_known(lambda: _chance_to_fell(scene, target, reach_in, blows=1)))


def _chance_to_fell(
    scene: EmpressScene, target: Adventurer, reach_in: Callable[[EmpressScene], Reach], blows: int
) -> Fraction:
    """Follow some blows through a target's hit points, and then through their saves and Toughness.

    `reach_in` describes a blow, given the scene as the harm done so far has left it.
    """
    points = target.hp + target.temp_hp
    toughness = target.current("toughness") if target.full_rules else 0
    if blows > 1 and blows * (points + toughness) > MOST_PAIRS // 10:
        raise TooLarge

    @cache
    def harmed(harm: int) -> EmpressScene:
        worse = with_harm(target, "toughness", "damage", harm, scene.table.clock)
        return Scene(scene.table.put(worse), scene.ctx)

    first_reach = reach_in(scene)
    if points and blows and first_reach(ceil(points / blows)) == 0:
        # Even the heaviest blows leave some hit points, as is usual, and that is quick to see.
        return Fraction(0)

    @cache
    def damages(harm: int) -> dict[int, Fraction]:
        return amounts(reach_in(harmed(harm)) if harm else first_reach, points + toughness)

    @cache
    def stays_up(harm: int) -> Fraction:
        asked = NO_ADJUSTMENTS.during("no hit points left")
        return rolls.save_check(harmed(harm), target, "toughness", scene.table.rules.blow_dc, asked).chance

    @cache
    def survives(dealt: int, blows_left: int) -> Fraction:
        if dealt >= points + toughness:
            return Fraction(0)
        if blows_left == 0:
            return Fraction(1)
        harm = max(0, dealt - points)
        chance = Fraction(0)
        for damage, its_chance in damages(harm).items():
            share = its_chance * survives(dealt + damage, blows_left - 1)
            if share and damage and dealt + damage > points:
                share *= stays_up(harm)
            chance += share
        return chance

    return 1 - survives(0, blows)
