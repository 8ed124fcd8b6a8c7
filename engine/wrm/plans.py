"""What a character's weapons and spells are worth to the computer, against an ordinary foe."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.core.check import Term, total
from engine.core.text import hyphenated
from engine.tracker.computer.arms import Option, best_first
from engine.tracker.tactics import mean
from engine.wrm.character.gear import in_the_way_of
from engine.wrm.checks.rolls import check_against
from engine.wrm.combat.attacks import Strike, Wielded, attack_side, damage_of, full_attack, weapons
from engine.wrm.content import Gear, Spell
from engine.wrm.health.damage import damage_dice
from engine.wrm.magic.casting import plain_cast_check
from engine.wrm.state import Hero, WrmScene

ORDINARY_DEFENSE = 8
"""Nobody knows an enemy's Defense, so every weapon is judged against this one."""


class Sized(NamedTuple):
    """A spell, and the hit points that it takes from each target or gives, on average."""

    spell: Spell
    points: float


class Plan(NamedTuple):
    """What someone can do with what they carry. The healing spells and weapons are listed best first."""

    healing_spells: list[Spell]
    attack_spells: list[Sized]
    weapons: list[Option]
    opening_weapons: list[Option]
    """The same weapons, as they are preferred in the first round."""
    healing_potions: list[str]
    mana_potions: list[str]
    attacks: int
    """How many blows they strike in a turn with what they have in hand."""


def make_plan(scene: WrmScene, who: Hero) -> Plan:
    """Size someone up as if they were unhurt and under no effect, so that only their gear can change it."""
    who = who.but(hp=who.max_hp, effects={})
    sized = [_size_up(scene, who, spell) for _, spell in sorted(who.spells.items())]
    useful = sorted((known for known in sized if known.points), key=lambda known: -known.points)
    options = list(_weapon_options(scene, who))
    potions = [item.gear for item in who.items.values() if item.gear and item.gear.kind == "potion"]
    return Plan(
        healing_spells=[known.spell for known in useful if known.spell.healing],
        attack_spells=[known for known in useful if known.spell.damage],
        weapons=best_first(options, is_first_round=False),
        opening_weapons=best_first(options, is_first_round=True),
        healing_potions=sorted(potion.name for potion in potions if potion.hp),
        mana_potions=sorted(potion.name for potion in potions if potion.mana),
        attacks=len(full_attack(scene.table, who)),
    )


def _size_up(scene: WrmScene, who: Hero, spell: Spell) -> Sized:
    if not (spell.damage or spell.healing):
        return Sized(spell, 0)
    chance = plain_cast_check(scene, who, spell).known_chance or 0
    return Sized(spell, float(chance) * mean(damage_dice(spell.damage or spell.healing)))


def _weapon_options(scene: WrmScene, who: Hero) -> Iterator[Option]:
    main, *others = weapons(scene.table, who)
    in_hand = _mean_damage(scene, who, full_attack(scene.table, who))
    yield Option(main.name, in_hand, main.ranged, in_hand=True, loading=_turns_to_load(who, main))
    for weapon in others:
        # Nobody lays down a shield to draw a weapon.
        if weapon.times and not in_the_way_of(who, weapon):
            damage = _mean_damage(scene, who, [Wielded(weapon)])
            yield Option(weapon.name, damage, weapon.ranged, False, _turns_to_load(who, weapon))


def _turns_to_load(who: Hero, weapon: Gear) -> int:
    item = who.items.get(hyphenated(weapon.name))
    return 1 if item and item.unloaded >= item.count else 0


def _mean_damage(scene: WrmScene, who: Hero, blows: Iterable[Wielded]) -> float:
    """Return the damage that some blows do on average, misses included."""
    expected = 0.0
    for weapon, off_hand in blows:
        strike = Strike(weapon, off_hand=off_hand)
        check = check_against(attack_side(scene, who, strike), [Term("Defense", ORDINARY_DEFENSE)], None)
        dice, terms = damage_of(scene.table, who, strike)
        expected += float(check.known_chance or 0) * (mean(dice) + total(terms))
    return expected
