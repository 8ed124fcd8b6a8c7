"""How the computer fights in Warrior, Rogue & Mage."""

from collections.abc import Iterator

from engine.core.text import hyphenated
from engine.tracker.computer import instincts
from engine.tracker.computer.arms import Option
from engine.tracker.computer.decision import Decision, choose
from engine.tracker.computer.sight import Sight
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.fight.missiles import why_no_shot
from engine.tracker.tactics import AREA, Tactics
from engine.words import listed
from engine.wrm.character.gear import use
from engine.wrm.combat.attacks import ALL
from engine.wrm.combat.verbs import attack, reload
from engine.wrm.content import Perk, Spell
from engine.wrm.magic.costs import cost_of
from engine.wrm.magic.spells import Casting
from engine.wrm.magic.verbs import cast
from engine.wrm.plans import Plan, make_plan
from engine.wrm.state import Belonging, Hero, WrmScene, WrmTable

# A player decides when to use each of these, so the computer never does.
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


class WrmTactics(Tactics[WrmScene, Hero]):
    STATED = (
        "Whoever is badly hurt is healed, by spell or potion. Otherwise each uses whichever does the most "
        f"on average: a weapon, or an attack spell without burn, which catches up to {AREA}. Missiles are "
        "favoured in the first round, and a mage who is out of mana drinks a potion."
    )

    def __init__(self, start: WrmScene) -> None:
        super().__init__(start)
        self._plans: dict[tuple[str, str], list[tuple[dict[str, Belonging], Plan]]] = {}
        """By a character's id and kind, the plan for each state that their gear has been in."""

    def actions(self, scene: WrmScene, sight: Sight[Hero]) -> Iterator[Decision]:
        plan = self._plan_for(scene, sight.who)
        if plan.healing_spells or plan.healing_potions:
            yield from _healing(scene.table, sight, plan)
        weapons = plan.opening_weapons if scene.fight.round == 1 else plan.weapons
        targets = [enemy for enemy in sight.enemies if not (enemy.effects and enemy.marked("stasis"))]
        if plan.attack_spells and targets:
            yield from _attack_spells(scene.table, sight.who, targets, plan, weapons[0].damage)
        for target in targets:
            yield from _weapon_attacks(sight.who, target, plan, weapons)

    def flees(self, scene: WrmScene, sight: Sight[Hero]) -> bool:
        who = sight.who
        return super().flees(scene, sight) and not who.marked("summoned") and not who.marked("rage")

    def _plan_for(self, scene: WrmScene, who: Hero) -> Plan:
        made = self._plans.setdefault((who.id, who.kind), [])
        for items, plan in made:
            if items == who.items:
                return plan
        plan = make_plan(scene, who)
        made.append((who.items, plan))
        return plan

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


def _can_afford(table: WrmTable, who: Hero, spell: Spell) -> bool:
    return cost_of(table, who, Casting(spell)).personal <= who.mana


def _healing(table: WrmTable, sight: Sight[Hero], plan: Plan) -> Iterator[Decision]:
    who = sight.who
    curable = [friend for friend in sight.friends if not friend.is_dead and not friend.marked("stasis")]
    patient = instincts.patient_of(sight, curable)
    if patient is None:
        return
    for spell in plan.healing_spells:
        if _can_afford(table, who, spell):
            yield choose(cast, who, spell.name, [patient])
    for potion in plan.healing_potions:
        yield choose(use, who, potion, on=None if patient is who else patient)


def _attack_spells(
    table: WrmTable, who: Hero, targets: list[Hero], plan: Plan, weapon_damage: float
) -> Iterator[Decision]:
    """Cast what does more than a weapon would, the best first, or else drink the mana for it."""
    aimed = []
    for spell, points in plan.attack_spells:
        caught = targets[: min(AREA, spell.targets)]
        if points * len(caught) > weapon_damage:
            aimed.append((points * len(caught), spell, caught))
    for _, spell, caught in sorted(aimed, key=lambda choice: -choice[0]):
        if _can_afford(table, who, spell):
            yield choose(cast, who, spell.name, caught)
    if aimed and who.mana < who.max_mana:
        for potion in plan.mana_potions:
            yield choose(use, who, potion)


def _weapon_attacks(who: Hero, target: Hero, plan: Plan, weapons: list[Option]) -> Iterator[Decision]:
    for weapon in weapons:
        if weapon.loading:
            if _has_shot(who, weapon.name):
                yield choose(reload, who)
            continue
        if weapon.in_hand and plan.attacks != 1:
            yield choose(attack, [who], target, with_=ALL)
        if plan.attacks or not weapon.in_hand:
            # With no weapon named, one that they have thrown would be fetched for nothing.
            needs_no_name = weapon.in_hand and not who.thrown
            yield choose(attack, [who], target, with_=None if needs_no_name else weapon.name)


def _has_shot(who: Hero, weapon: str) -> bool:
    """Say whether someone has anything left to load a weapon of theirs with."""
    gear = who.items[hyphenated(weapon)].gear
    return gear is not None and not why_no_shot(who, gear.ammunition)


def _unused_by(who: Hero) -> list[str]:
    """Name the spells, talents and scrolls of theirs that the computer never uses."""
    spells = [spell.name for _, spell in sorted(who.spells.items()) if not (spell.damage or spell.healing)]
    talents = [talent.name for talent in who.talents if talent.judged or talent.perks.keys() & _UNUSED_PERKS]
    scrolls = [item.name for _, item in sorted(who.items.items()) if item.spell]
    return spells + talents + scrolls
