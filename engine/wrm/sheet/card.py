"""A character at a glance."""

from functools import partial

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.core.text import hyphenated
from engine.tracker.fight.missiles import why_no_shot
from engine.tracker.views.card import Card, Figure, Move, dice_and_bonus, temper_remarks
from engine.words import whole_percent
from engine.wrm.character.derived import attribute_title, implements, level
from engine.wrm.combat.attacks import Strike, attack_side, damage_of, weapons
from engine.wrm.content import ATTRIBUTES, Gear, Spell
from engine.wrm.magic.casting import plain_cast_check, why_spell_barred
from engine.wrm.magic.costs import cost_of
from engine.wrm.magic.spells import Casting
from engine.wrm.sheet.odds import attack_odds, spell_odds
from engine.wrm.state import Hero, WrmScene


def card_of(scene: WrmScene, who: Hero) -> Card[Hero]:
    scores = []
    for attribute in ATTRIBUTES:
        title = attribute_title(scene.table, attribute)
        scores.append(Figure(title, title[0], level(who, attribute), kind="level"))
    return Card(
        about=", ".join(sorted(skill.name for skill in who.skills.values())),
        scores=scores,
        pools=_pools(who),
        moves=_moves(scene, who),
        remarks=[*temper_remarks(who), *_remarks(who)],
    )


def mana_of(who: Hero) -> Figure | None:
    return Figure("Mana", "Mana", who.mana, who.max_mana, "pool") if who.max_mana else None


def _pools(who: Hero) -> list[Figure]:
    pools = []
    if mana := mana_of(who):
        pools.append(mana)
    for implement in implements(who)[:1]:
        pools.append(Figure("Implement", "Implement", implement.item.mana))
    if who.pc or who.fate > 0:
        pools.append(Figure("Fate", "Fate", who.fate, kind="tokens"))
    if bubble := who.marked("absorbs"):
        pools.append(Figure("Bubble", "Bubble", bubble.marks["absorbs"]))
    return pools


def _remarks(who: Hero) -> list[str]:
    talents = dict.fromkeys(talent.name for talent in who.talents)
    return [", ".join(talents)] if talents else []


def _moves(scene: WrmScene, who: Hero) -> list[Move[Hero]]:
    """List the weapon in hand, the spells that strike a foe, any other weapons, and then the other spells."""
    by_name = {weapon.name: weapon for weapon in weapons(scene.table, who) if weapon.times}
    attacks = [_attack(scene, who, weapon) for weapon in by_name.values()]
    book = sorted(who.spells.values(), key=lambda spell: (spell.circle, spell.name))
    hostile = [_spell(scene, who, spell) for spell in book if spell.hostile]
    friendly = [_spell(scene, who, spell) for spell in book if not spell.hostile]
    # Bare hands are a last resort for anyone who has anything else.
    last_resort = [move for move in attacks[1:] if move.name == scene.table.rules.unarmed.name]
    others = [move for move in attacks[1:] if move not in last_resort]
    return [*attacks[:1], *hostile, *others, *friendly, *last_resort]


def _attack(scene: WrmScene, who: Hero, weapon: Gear) -> Move[Hero]:
    strike = Strike(weapon)
    _, terms = damage_of(scene.table, who, strike)
    dice = weapon.damage
    if weapon.kind == "weapon" and who.perk("weapon_dice"):
        dice += f"+{who.perk('weapon_dice')}d6"
    return Move(
        "attack",
        weapon.name,
        bonus=attack_side(scene, who, strike).bonus,
        effect=dice_and_bonus(dice, total(terms)),
        command=Offer("Attack", "attack", {"who": who.name, "with_": weapon.name}, ("target",)),
        cost=f"{weapon.times} a turn" if weapon.times > 1 else "",
        note=f"reaches {weapon.range} yards" if weapon.range else "",
        barred=_why_weapon_barred(who, weapon),
        odds=partial(attack_odds, scene, who, strike),
    )


def _why_weapon_barred(who: Hero, weapon: Gear) -> str:
    item = who.items.get(hyphenated(weapon.name))
    if item and item.unloaded >= item.count:
        return "unloaded"
    if no_shot := why_no_shot(who, weapon.ammunition):
        return no_shot
    if weapon.ranged and who.marked("rage"):
        return "not in a rage"
    if weapon.on_foot and "mounted" in who.effects:
        return "not on a mount"
    return ""


def _spell(scene: WrmScene, who: Hero, spell: Spell) -> Move[Hero]:
    casting = Casting(spell)
    check = plain_cast_check(scene, who, spell)
    cost = cost_of(scene.table, who, casting)
    effect = _spell_effect(who, casting)
    does = spell.about if effect else str(casting) or spell.about
    return Move(
        "spell",
        spell.name,
        bonus=check.side.bonus,
        effect=effect,
        command=Offer(
            "Cast", "cast", {"who": who.name, "spell": spell.name}, ("targets",) if spell.targets else ()
        ),
        cost=f"{cost.before_burn} stored" if cost.implement else f"{cost.personal} mana",
        note=f"{whole_percent(check.known_chance)} to cast · {does}",
        barred=_why_not_castable(scene, who, spell, cost.personal),
        odds=partial(spell_odds, scene, who, spell) if spell.hostile else None,
        harms=bool(spell.damage),
        works=check.known_chance,
    )


def _spell_effect(who: Hero, casting: Casting) -> str:
    spell = casting.spell
    if spell.damage:
        return dice_and_bonus(spell.damage, casting.size("damage") + total(who.modifiers("damage")))
    if spell.healing:
        return f"heal {spell.healing}"
    if casting.size("bubble"):
        return f"absorb {casting.size('bubble')}"
    return "stasis" if spell.stasis else ""


def _why_not_castable(scene: WrmScene, who: Hero, spell: Spell, mana: int) -> str:
    if who.marked("rage"):
        return "not in a rage"
    if hindrances := who.sources("no_casting"):
        name, _ = hindrances[0]
        return f"not in {name}"
    if barred := why_spell_barred(scene.table, who, spell):
        return barred
    if mana > who.mana:
        return "only with blood magic" if who.perk("blood_magic") else "too little mana"
    return ""
