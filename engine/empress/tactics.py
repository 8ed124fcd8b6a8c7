"""How Empress characters fight in a forecast."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from engine.dice.printed import parse_points
from engine.empress.character.gear import arms
from engine.empress.combat import attacks, loading
from engine.empress.content import Rules, Spell
from engine.empress.health import medicine, shock
from engine.empress.lasting import pace
from engine.empress.magic import casting, costs, foci, spellbook
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, KnownSpell
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.tactics import AREA, Action, Tactics, mean, verb_action
from engine.words import listed

EmpressAction: TypeAlias = Action[EmpressScene]

RESERVE = 4
"""A mystic keeps this much of each ability."""


class EmpressTactics(Tactics[EmpressScene, Adventurer]):
    STATED = (
        "First the party faces the foes' worst shock. Each then stabilises a dying friend, by spell or "
        "Medicine; or heals one under half their hit points; or casts their strongest damage spell, which "
        f"catches {AREA} if a save halves it; or attacks with what is in hand. Sorcerers cast what is "
        f"stored, and mystics keep {RESERVE} of each ability."
    )

    def opening(self, scene: EmpressScene) -> None:
        newcomers = [foe for foe in scene.table.present("foes") if foe.id not in self.already_fighting]
        worst_shock = max((foe.block.shock for foe in newcomers if foe.block), default=0)
        if worst_shock:
            party = [who for who in scene.table.present("party") if who.able]
            shock.shock(scene, party, dc=worst_shock)

    def actions(
        self, scene: EmpressScene, who: Adventurer, foes: Sequence[Adventurer]
    ) -> Iterator[EmpressAction]:
        table = scene.table
        friends = _friends(table, who)
        spells = _castable_spells(table, who)
        yield from _stabilising(who, friends, spells)
        if spells:
            yield from _healing(who, friends, spells)
            yield from _damage_spells(who, foes, spells)
        yield from _weapon_attacks(table.rules, who, foes[0])

    def acts_again(self, scene: EmpressScene, who: Adventurer) -> bool:
        return pace.has_action_left(scene, who)

    def has_acted(self, scene: EmpressScene, who: Adventurer) -> bool:
        return has_spent_action(scene.table, who)

    def is_dead(self, who: Adventurer) -> bool:
        return bool(who.lost)

    def unmodelled(self) -> Iterator[str]:
        yield "Luck, feats, stances, cantrips and blood casting"
        table = self.start.table
        for who in table.present():
            spells = [spellbook.with_gm_changes(table, known).spell for known in who.spells]
            unused = [spell.name for spell in spells if not _is_modelled(spell)]
            unused += [held.quirk.name for held in who.quirks if held.quirk.judged or held.quirk.edges]
            if unused:
                yield f"{who.kind}'s {listed(unused)}"


def _friends(table: EmpressTable, who: Adventurer) -> list[Adventurer]:
    """List those whom someone would help. Nobody from a bestiary helps anyone."""
    if not who.pc:
        return []
    return [
        other
        for other in table.characters.values()
        if other.side == who.side and other is not who and not other.lost
    ]


def _is_modelled(spell: Spell) -> bool:
    return not spell.delay and bool(spell.damage or spell.regains or spell.heals or spell.stabilises)


def _can_afford(rules: Rules, who: Adventurer, known: KnownSpell) -> bool:
    if spellbook.is_sorcery(rules, known):
        return bool(foci.foci_holding(who, known.key))
    cost = costs.mystic_price(rules, who, known)
    if cost.mark:
        return False
    return all(who.current(ability) - cost.points >= RESERVE for ability in cost.abilities)


def _castable_spells(table: EmpressTable, who: Adventurer) -> list[KnownSpell]:
    spells = [spellbook.with_gm_changes(table, known) for known in who.spells]
    return [known for known in spells if _is_modelled(known.spell) and _can_afford(table.rules, who, known)]


def _cast(who: Adventurer, known: KnownSpell, targets: Sequence[Adventurer]) -> EmpressAction:
    return verb_action(casting.cast, who, known.key, list(targets), as_=known.calling)


def _stabilising(
    who: Adventurer, friends: Sequence[Adventurer], spells: Sequence[KnownSpell]
) -> Iterator[EmpressAction]:
    for patient in friends:
        if patient.crises and patient.status == "critical":
            for known in spells:
                if known.spell.stabilises:
                    yield _cast(who, known, [patient])
            yield verb_action(medicine.stabilise, who, patient)


def _healing(
    who: Adventurer, friends: Sequence[Adventurer], spells: Sequence[KnownSpell]
) -> Iterator[EmpressAction]:
    hurt = [
        friend
        for friend in friends
        if 2 * friend.hp < friend.max_hp and friend.able and not friend.sitting_out
    ]
    if not hurt:
        return
    patient = min(hurt, key=lambda friend: friend.hp)
    for known in spells:
        if known.spell.regains or known.spell.heals:
            yield _cast(who, known, [patient])


def _damage_spells(
    who: Adventurer, foes: Sequence[Adventurer], spells: Sequence[KnownSpell]
) -> Iterator[EmpressAction]:
    damaging = [known for known in spells if known.spell.damage]
    damaging.sort(key=lambda known: mean(parse_points(known.spell.damage)), reverse=True)
    for known in damaging:
        caught = AREA if known.spell.half else 1
        yield _cast(who, known, foes[:caught])


def _weapon_attacks(rules: Rules, who: Adventurer, target: Adventurer) -> Iterator[EmpressAction]:
    """Attack with what is in hand, or else with a weapon that needs no loading, or else load."""
    # With no weapon named, one that they have thrown would be fetched for nothing.
    if not who.pc or not who.thrown or who.in_use("weapon"):
        yield verb_action(attacks.attack, [who], [target])
    for arm in arms(rules, who):
        if arm.item and not arm.gear.load:
            yield verb_action(attacks.attack, [who], [target], with_=arm.name)
    yield verb_action(loading.load, who)
    yield verb_action(attacks.attack, [who], [target], with_=rules.unarmed.name)
