"""How Warrior, Rogue & Mage characters fight in a forecast."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.core.check import total
from engine.tracker.computer.choice import Choice, choose
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.tactics import AREA, Tactics, mean
from engine.words import listed
from engine.wrm.combat.attacks import ALL, Strike, attack_check, damage_of, full_attack, weapons
from engine.wrm.combat.verbs import attack, reload
from engine.wrm.content import Perk, Spell
from engine.wrm.health.damage import damage_dice
from engine.wrm.magic.casting import plain_cast_check
from engine.wrm.magic.costs import cost_of
from engine.wrm.magic.spells import Casting
from engine.wrm.magic.verbs import cast
from engine.wrm.state import Hero, WrmScene, WrmTable

# A player decides when to use each of these, so the forecast never does.
_UNUSED_PERKS: set[Perk] = {
    "melee_surge",
    "ranged_surge",
    "spell_surge",
    "reroll",
    "berserk",
    "champion",
    "blood_magic",
    "sixth_sense",
}


class Plan(NamedTuple):
    """What one character will try in every turn. Their spells are listed best first."""

    healing_spells: list[Spell]
    attack_spells: list[Spell]
    """Only those that do more than their weapons."""
    weapon: str | None
    """What they give as `with=` to `attack`."""


class WrmTactics(Tactics[WrmScene, Hero]):
    STATED = (
        "A healer casts on a friend who is down or under a third of their hit points. "
        "Otherwise each uses whichever does the most on average: the weapon in hand, "
        f"or an attack spell without burn, which catches up to {AREA}."
    )

    def __init__(self, start: WrmScene) -> None:
        super().__init__(start)
        self._plans: dict[str, Plan] = {}

    def actions(self, scene: WrmScene, who: Hero, foes: Sequence[Hero]) -> Iterator[Choice]:
        table = scene.table
        plan = self._plan_for(who, foes)
        yield from _spell_actions(table, who, foes, plan)

        target = foes[0]
        # With no weapon named, one that they have thrown would be fetched for nothing.
        if plan.weapon or not who.thrown or who.in_use("weapon"):
            yield choose(attack, [who], target, with_=plan.weapon)
        for weapon in weapons(table, who):
            if weapon.kind == "weapon" and not weapon.reloads:
                yield choose(attack, [who], target, with_=weapon.name)
        yield choose(reload, who)
        yield choose(attack, [who], target, with_=table.rules.unarmed.name)

    def _plan_for(self, who: Hero, foes: Sequence[Hero]) -> Plan:
        """Plan once for all the trials, from the table as the fight began."""
        if who.id not in self._plans:
            table = self.start.table
            at_start = table.characters.get(who.id, who)
            foes_at_start = [other for other in table.fighters() if other.side != who.side]
            self._plans[who.id] = _make_plan(self.start, at_start, foes_at_start or foes)
        return self._plans[who.id]

    def has_acted(self, scene: WrmScene, who: Hero) -> bool:
        return has_spent_action(scene.table, who)

    def is_dead(self, who: Hero) -> bool:
        return who.is_dead

    def unmodelled(self) -> Iterator[str]:
        present = self.start.table.fighters()
        if any(who.fate for who in present):
            yield "Fate points"
        for who in present:
            if unused := _unused_by(who):
                yield f"{who.kind}'s {listed(unused)}"


def _make_plan(scene: WrmScene, who: Hero, foes: Sequence[Hero]) -> Plan:
    def worth(spell: Spell) -> float:
        return _mean_spell_effect(scene, who, spell, len(foes))

    weapon_damage = _mean_weapon_damage(scene, who, foes[0])
    book = [spell for _, spell in sorted(who.spells.items())]
    useful = [spell for spell in book if (spell.damage or spell.healing) and worth(spell)]
    useful.sort(key=worth, reverse=True)
    has_single_attack = len(full_attack(scene.table, who)) == 1
    return Plan(
        healing_spells=[spell for spell in useful if spell.healing],
        attack_spells=[spell for spell in useful if spell.damage and worth(spell) > weapon_damage],
        weapon=None if has_single_attack else ALL,
    )


def _mean_weapon_damage(scene: WrmScene, who: Hero, target: Hero) -> float:
    """Return the damage that a turn's attacks do on average, misses included."""
    expected = 0.0
    for weapon, off_hand in full_attack(scene.table, who):
        strike = Strike(weapon, off_hand=off_hand)
        chance = attack_check(scene, who, target, strike).known_chance or 0
        dice, terms = damage_of(scene.table, who, strike)
        expected += float(chance) * (mean(dice) + total(terms))
    return expected


def _mean_spell_effect(scene: WrmScene, who: Hero, spell: Spell, foe_count: int) -> float:
    """Return the hit points that a spell takes or gives on average, failures included."""
    chance = plain_cast_check(scene, who, spell).known_chance or 0
    dice = damage_dice(spell.damage or spell.healing)
    caught = min(AREA, spell.targets, foe_count) if spell.damage else 1
    return float(chance) * mean(dice) * caught


def _spell_actions(table: WrmTable, who: Hero, foes: Sequence[Hero], plan: Plan) -> Iterator[Choice]:
    patient = _worst_hurt_friend(table, who) if plan.healing_spells else None
    spells = plan.healing_spells + plan.attack_spells if patient else plan.attack_spells
    for spell in spells:
        if cost_of(table, who, Casting(spell)).personal > who.mana:
            continue
        if patient and spell.healing:
            yield choose(cast, who, spell.name, [patient])
        else:
            yield choose(cast, who, spell.name, list(foes[: min(AREA, spell.targets)]))


def _worst_hurt_friend(table: WrmTable, who: Hero) -> Hero | None:
    friends = [other for other in table.characters.values() if other.side == who.side and other.is_here]
    badly_hurt = [friend for friend in friends if 3 * friend.hp < friend.max_hp and not friend.is_dead]
    return min(badly_hurt, key=lambda friend: friend.hp, default=None)


def _unused_by(who: Hero) -> list[str]:
    """Name the spells, talents and items of theirs that the forecast never uses."""
    spells = [spell.name for _, spell in sorted(who.spells.items()) if not (spell.damage or spell.healing)]
    talents = [talent.name for talent in who.talents if talent.judged or talent.perks.keys() & _UNUSED_PERKS]
    items = [item.name for _, item in sorted(who.items.items()) if item.is_consumable]
    return spells + talents + items
