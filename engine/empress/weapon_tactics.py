"""Which weapon the computer attacks with in Empress, and when it loads one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.dice.printed import parse_points
from engine.empress.character.derived import proficient
from engine.empress.character.gear import Arm, arms, has_dropped, in_the_way_of
from engine.empress.combat import attacks, loading, wielding
from engine.empress.combat.content import Combat
from engine.empress.content import Rules
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.builds import by_build
from engine.tracker.computer.arms import Option, best_first
from engine.tracker.computer.decision import Decision, choose
from engine.tracker.tactics import mean

_UNTRAINED = 0.6
"""About how much of their damage someone keeps with a weapon that they are not trained in."""


def weapon_attacks(scene: EmpressScene, who: Adventurer, targets: Sequence[Adventurer]) -> Iterator[Decision]:
    """Attack with each weapon or load it, the best first. Later targets are for when the rules bar one."""
    options = _best_options(scene.table.rules, who, scene.ctx.content.combat, scene.fight.round == 1)
    for target in targets:
        for weapon in options:
            if weapon.loading:
                yield choose(loading.load, who, weapon.name)
            else:
                # With no weapon named, one that they have thrown would be fetched for nothing.
                needs_no_name = weapon.in_hand and not who.thrown
                yield choose(attacks.attack, [who], [target], with_=None if needs_no_name else weapon.name)


@by_build
def _best_options(rules: Rules, who: Adventurer, combat: Combat, is_first_round: bool) -> Sequence[Option]:
    return best_first(_options(rules, who, combat), is_first_round)


def _options(rules: Rules, who: Adventurer, combat: Combat) -> Iterator[Option]:
    for place, arm in enumerate(arms(rules, who)):
        is_in_hand = place == 0
        if arm.item and not _is_usable(combat, who, arm, is_in_hand):
            continue
        damage = _mean_damage(arm.gear.damage)
        if who.block and not arm.item:
            damage *= who.block.attacks
        if is_in_hand and who.weapon_pair:
            damage += _mean_damage(who.weapon_pair[1].gear.damage)
        if not proficient(who, arm.gear):
            damage *= _UNTRAINED
        yield Option(arm.name, damage, arm.gear.ranged, is_in_hand, _turns_to_load(arm))


def _is_usable(combat: Combat, who: Adventurer, arm: Arm, is_in_hand: bool) -> bool:
    if has_dropped(who, arm) or (arm.gear.ranged and wielding.why_no_shot(combat, who, arm)):
        return False
    # Nobody lays down a shield, or one of a pair, to draw a weapon.
    return is_in_hand or not (in_the_way_of(who, arm.gear) or who.weapon_pair)


def _turns_to_load(arm: Arm) -> int:
    if arm.item is None or not arm.gear.load or arm.item.shots:
        return 0
    return max(1, arm.gear.load - arm.item.loading)


@lru_cache(maxsize=1_000)
def _mean_damage(dice: str) -> float:
    return mean(parse_points(dice)) if dice else 0
