"""The exact odds of a creature's actions against one target: that they land, and that they fell it."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import NamedTuple, TypeAlias

from engine.core.check import Check, total
from engine.dice.expression import Expression
from engine.dice.odds import spread_of
from engine.dice.spread import TooLarge
from engine.generic.block import NamedAction
from engine.generic.combat import rolls
from engine.generic.combat.damage import Part, parts_of, points_taken
from engine.generic.combat.edges import GivenEdge, summed
from engine.generic.options.criticals import chance_of_critical, critical_parts
from engine.generic.state import Creature, GenericScene
from engine.tracker.views.card import Odds
from engine.tracker.views.chances import MOST_POINTS, if_known

_MOST_PAIRS = 100_000
_COST_OF_FRACTIONS = 20

_Ways: TypeAlias = dict[int, int | Fraction]
"""The weight of each amount of damage. Whole numbers are much quicker, and most dice need no others."""


class Outcome(NamedTuple):
    """One way in which a blow may go, with the damage that it then deals."""

    chance: Fraction
    parts: Sequence[Part]
    halved: bool = False


def routine_odds(
    scene: GenericScene,
    who: Creature,
    routine: Sequence[NamedAction],
    target: Creature,
    mod: Expression = 0,
    edge: GivenEdge | None = None,
) -> Odds:
    """Give the chances that any of these actions lands, and that together they fell a standing target.

    One that allows a save lands if the save fails. Beside actions that harm, the others do not count.
    """
    counted = [action for action in routine if action.damage] or routine
    misses = Fraction(1)
    blows = []
    for action in counted:
        check = rolls.action_check(scene, who, action, target, mod=mod, edge=edge)
        chance = check.known_chance if check else Fraction(1)
        if chance is None:
            return Odds(None, None)
        parts = parts_of(who, action)
        if check and action.attack is None:
            blows.append(after_a_save(chance, parts, action.half))
            misses *= chance
        else:
            blows.append(strike_outcomes(scene, who, action, check) if check else [Outcome(chance, parts)])
            misses *= 1 - chance
    return Odds(1 - misses, chance_to_fell(target, blows))


def strike_outcomes(scene: GenericScene, who: Creature, action: NamedAction, check: Check) -> list[Outcome]:
    """List how an attack may hit, given its roll, which must have exact odds."""
    parts = parts_of(who, action)
    if critical := chance_of_critical(check):
        return [Outcome(check.chance - critical, parts), Outcome(critical, critical_parts(scene, parts))]
    return [Outcome(check.chance, parts)]


def after_a_save(saves: Fraction, parts: Sequence[Part], half: bool) -> list[Outcome]:
    """List how damage goes for someone who has this chance to save against it."""
    return [Outcome(1 - saves, parts), Outcome(saves, parts if half else (), halved=True)]


def chance_to_fell(target: Creature, blows: Sequence[Sequence[Outcome]]) -> Fraction | None:
    """Give the chance that these blows fell a standing target. A blow's outcomes may leave out its miss."""
    enough = target.hp + target.temp_hp

    def chance() -> Fraction:
        if len(blows) == 1 and all(map(_is_plain, blows[0])):
            # This needs no more than one sum, however many hit points the target has.
            return sum(
                (outcome.chance * _reach(outcome.parts[0], enough) for outcome in blows[0]), Fraction(0)
            )
        dealt: _Ways = {0: 1}
        for outcomes in blows:
            dealt = _capped(_added(dealt, _blow(target, outcomes, enough)), enough)
        return Fraction(dealt.get(enough, 0)) / sum(dealt.values())

    return if_known(chance)


def _is_plain(outcome: Outcome) -> bool:
    return len(outcome.parts) == 1 and not outcome.parts[0].type and not outcome.halved


def _reach(part: Part, points: int) -> Fraction:
    return spread_of(part.dice).at_least(points - total(part.terms))


def _blow(target: Creature, outcomes: Sequence[Outcome], enough: int) -> _Ways:
    """Mix the damage of each outcome by its chance."""
    missed = Outcome(1 - sum((outcome.chance for outcome in outcomes), Fraction(0)), ())
    possible = [outcome for outcome in (*outcomes, missed) if outcome.chance]
    each = [_capped(_damage(target, outcome, enough), enough) for outcome in possible]
    shares = [outcome.chance / sum(ways.values()) for outcome, ways in zip(possible, each, strict=True)]
    scale = lcm(*(share.denominator for share in shares))
    mixed: _Ways = defaultdict(int)
    for share, ways in zip(shares, each, strict=True):
        factor = int(share * scale)
        for points, weight in ways.items():
            mixed[points] += weight * factor
    return mixed


def _damage(target: Creature, outcome: Outcome, enough: int) -> _Ways:
    """Follow `deal`: each type's total is halved by a save, and then meets any resistance."""
    by_type: defaultdict[str, list[Part]] = defaultdict(list)
    for part in outcome.parts:
        by_type[part.type].append(part)
    each = []
    for damage_type, parts in by_type.items():
        bonus = sum(total(part.terms) for part in parts)
        # A save and a resistance may each halve it.
        halvings = 1 if outcome.halved else 0
        if points_taken(target, 2, damage_type) == 1:
            halvings += 1
        taken: _Ways = defaultdict(int)
        rolled = _rolled(summed([part.dice for part in parts]), (enough << halvings) - bonus)
        for points, weight in rolled.items():
            points += bonus
            points = points // 2 if outcome.halved and points > 0 else points
            taken[points_taken(target, points, damage_type)] += weight
        each.append(taken)
    return reduce(_added, each, {0: 1})


def _rolled(dice: Expression, enough: int) -> _Ways:
    """Weigh each total of some dice. Those that explode are followed only until they come to `enough`."""
    spread = spread_of(dice)
    if not spread.runs:
        return dict(spread.ways())
    if spread.least is None or enough - spread.least > MOST_POINTS:
        raise TooLarge
    last = max(enough, spread.least)
    ways: _Ways = {
        points: spread.at_least(points) - spread.at_least(points + 1) for points in range(spread.least, last)
    }
    return ways | {last: spread.at_least(last)}


def _added(first: _Ways, second: _Ways) -> _Ways:
    is_slow = any(isinstance(weight, Fraction) for weight in (*first.values(), *second.values()))
    if len(first) * len(second) * (_COST_OF_FRACTIONS if is_slow else 1) > _MOST_PAIRS:
        raise TooLarge
    sums: _Ways = defaultdict(int)
    for points, weight in first.items():
        for more, its_weight in second.items():
            sums[points + more] += weight * its_weight
    return sums


def _capped(ways: _Ways, enough: int) -> _Ways:
    capped: _Ways = defaultdict(int)
    for points, weight in ways.items():
        capped[max(0, min(points, enough))] += weight
    return capped
