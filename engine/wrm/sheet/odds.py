"""The exact chances that one attack or spell lands, and that it takes a target's last hit point."""

from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from engine.core.check import Check, Term, total
from engine.dice.expression import Expression, Pool
from engine.dice.odds import spread_of
from engine.dice.spread import TooLarge
from engine.tracker.views.card import Odds
from engine.tracker.views.chances import MOST_POINTS, Reach, amounts, if_known
from engine.wrm.character.derived import perk_terms
from engine.wrm.combat.attacks import Strike, attack_check, damage_of
from engine.wrm.combat.verbs import what_halves
from engine.wrm.content import Spell
from engine.wrm.health.damage import damage_dice
from engine.wrm.health.hazards import first_damage
from engine.wrm.magic.casting import cast_check, difficulty
from engine.wrm.magic.spells import Casting
from engine.wrm.magic.verbs import total_to_hit
from engine.wrm.state import Hero, WrmScene

_NEVER = Fraction(0)


class _Damage(NamedTuple):
    """A weapon's damage roll. Its dice count as `least` if they fall lower."""

    dice: Expression
    bonus: int
    least: int

    def reaches(self, points: int) -> Fraction:
        natural = points - self.bonus
        if self.least and natural <= self.least:
            return Fraction(1)
        return spread_of(self.dice).at_least(natural)


def attack_odds(scene: WrmScene, who: Hero, strike: Strike, target: Hero) -> Odds:
    if target.marked("stasis"):
        return Odds(_NEVER, _NEVER)
    check = attack_check(scene, who, target, strike)
    if _is_shielded(target):
        return Odds(check.known_chance, _NEVER)
    rolls = _weapon_reach(scene, who, strike, check)
    is_halved = bool(what_halves(scene.table, target, strike.weapon))

    def deals(points: int) -> Fraction:
        return rolls(_roll_needed(target, points, is_halved))

    def fells() -> Fraction:
        needed = target.hp + target.temp_hp
        venom = who.venoms.get(strike.weapon.poison)
        if venom is None or not venom.damage:
            return deals(needed)
        # Venom strikes at once, but only through a wound.
        dose = spread_of(first_damage(venom, yards=0))
        wounds = amounts(deals, needed)
        chance = wounds.pop(needed, _NEVER)
        wounds.pop(0, None)
        return sum((odds * dose.at_least(needed - points) for points, odds in wounds.items()), chance)

    return Odds(check.known_chance, if_known(fells))


def _weapon_reach(scene: WrmScene, who: Hero, strike: Strike, check: Check) -> Reach:
    """Make the function for the chance to hit and roll so much damage, before the target lessens it."""
    dice, terms = damage_of(scene.table, who, strike)
    damage = _Damage(dice, total(terms), strike.weapon.least_damage)
    die = check.side.dice
    explodes = isinstance(die, Pool) and (die.explodes or die.kept_explodes)
    if not explodes or scene.table.plays_with("no-extra-damage"):
        return lambda points: check.chance * damage.reaches(points)
    assert isinstance(check.against, int)
    return partial(_reach_with_explosions, die, check.against - check.side.bonus, damage)


# It depends on numbers alone, which come up again for each foe of a kind and in each round.
@lru_cache(maxsize=1_024)
def _reach_with_explosions(die: Expression, needed_to_hit: int, damage: _Damage, points: int) -> Fraction:
    """Return the chance to hit and deal so many points, when each explosion of the attack's die adds one."""

    def hits_with(explosions: int) -> Fraction:
        """Return the chance of a hit whose die has exploded this often or more."""
        return spread_of(die).at_least(max(needed_to_hit, 6 * explosions))

    # After enough explosions any damage roll will do.
    chance = _NEVER
    for explosions in range(MOST_POINTS):
        enough = damage.reaches(points - explosions)
        if enough == 1:
            return chance + hits_with(explosions)
        chance += enough * (hits_with(explosions) - hits_with(explosions + 1))
    raise TooLarge


def spell_odds(scene: WrmScene, who: Hero, spell: Spell, target: Hero) -> Odds:
    if target.marked("stasis"):
        return Odds(_NEVER, _NEVER)
    casting = Casting(spell)
    needed = max(total(difficulty(scene.table, casting, None)), total_to_hit(scene.table, who, spell, target))
    check = cast_check(scene, who, [Term("difficulty", needed)])
    if not spell.damage or _is_shielded(target):
        return Odds(check.known_chance, _NEVER)
    bonus = casting.size("damage") + total(who.modifiers("damage"))
    natural = _roll_needed(target, target.hp + target.temp_hp, is_halved=False) - bonus
    fells = if_known(lambda: check.chance * spread_of(damage_dice(spell.damage)).at_least(natural))
    return Odds(check.known_chance, fells)


def _is_shielded(target: Hero) -> bool:
    """A bubble passes none of a blow on, and a rage holds all damage until it ends."""
    return bool(target.marked("absorbs") or target.marked("rage"))


def _roll_needed(target: Hero, points: int, is_halved: bool) -> int:
    """Work back from the points that are to reach a target, to the damage that must be rolled."""
    for term in reversed(perk_terms(target, "damage_taken")):
        points -= term.value
        if points <= 0:
            # Damage never counts as less than 0, so the lowest of rolls will do.
            return -MOST_POINTS
    return 2 * points if is_halved else points
