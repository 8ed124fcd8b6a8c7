"""The exact chances that a character in the making would have in play."""

from fractions import Fraction

from engine.core.check import Check
from engine.wrm.checks.rolls import attribute_side
from engine.wrm.combat.attacks import Strike, attack_side
from engine.wrm.content import Attribute, Gear, Skill, Spell, WrmMonster
from engine.wrm.magic.casting import plain_cast_check
from engine.wrm.state import Hero, WrmScene


def check_chance(scene: WrmScene, who: Hero, attribute: Attribute, dl: int, skilled: bool) -> Fraction:
    """Return the chance of passing a check, with a skill that applies to it or without one."""
    skills = {"any": Skill(name="Skill", attribute=attribute)} if skilled else {}
    side = attribute_side(scene, who.but(skills=skills), "check", attribute, list(skills))
    return Check(side, dl).chance


def hit_chance(scene: WrmScene, who: Hero, weapon: Gear, foe: WrmMonster) -> Fraction:
    """Return the chance of hitting a creature of the bestiary that wears no gear."""
    defense = foe.defense if weapon.ignores_armor else foe.defense + foe.armor
    return Check(attack_side(scene, who, Strike(weapon)), defense).chance


def cast_chance(scene: WrmScene, who: Hero, spell: Spell) -> Fraction:
    return plain_cast_check(scene, who, spell).chance
