"""A spell that is bound to one weapon. Its effect is kept on whoever has the weapon."""

from engine.core.text import hyphenated
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect
from engine.wrm.combat.attacks import weapon_called, weapons
from engine.wrm.content import Gear, Spell
from engine.wrm.state import Hero, WrmScene, WrmTable


def likeliest_weapon(table: WrmTable, holder: Hero) -> Gear:
    """Return the weapon in hand, or else a creature's own, or else one that is stowed, or else fists."""
    first, *others = weapons(table, holder)
    if first.kind == "weapon" or holder.attacks:
        return first
    return next((weapon for weapon in others if weapon.kind == "weapon"), first)


def chosen_weapon(table: WrmTable, holder: Hero, name: str) -> Gear:
    return weapon_called(table, holder, name) if name else likeliest_weapon(table, holder)


def enchant(scene: WrmScene, holder: Hero, spell: Spell, weapon_name: str, bonus: int) -> None:
    """Enchant the weapon of that name, or with no name the likeliest."""
    weapon = chosen_weapon(scene.table, holder, weapon_name)
    scene.say("spell", holder, spell=spell.name, does=f"on {holder.name}'s {weapon.name}")
    source = hyphenated(weapon.name)
    _bind(scene, holder, Effect(name=spell.name, about=spell.about, source=source, marks={"enchant": bonus}))


def _bind(scene: WrmScene, holder: Hero, enchantment: Effect) -> None:
    """Put on an enchantment beside those of other weapons. Of two on one weapon, the higher bonus stands."""
    holder = scene[holder]
    for earlier in holder.all_marked("enchant"):
        if earlier.source == enchantment.source:
            bonus = max(enchantment.marks["enchant"], earlier.marks["enchant"])
            effects.put_on(scene, holder, earlier.but(marks={"enchant": bonus}))
            return
    name = enchantment.name
    if hyphenated(name) in holder.effects:
        name = f"{name} ({enchantment.source.replace('-', ' ')})"
    effects.put_on(scene, holder, enchantment.but(name=name))


def follow_weapon(scene: WrmScene, who: Hero, name: str, to: Hero) -> None:
    """Move an enchantment to a weapon's new holder, once the old one has none of that weapon left."""
    key = hyphenated(name)
    if key in who.items:
        return
    for enchantment in who.all_marked("enchant"):
        if enchantment.source == key:
            others = {other: effect for other, effect in who.effects.items() if effect is not enchantment}
            scene.change(who, effects=others)
            _bind(scene, to, enchantment)
