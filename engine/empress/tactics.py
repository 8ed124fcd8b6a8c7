"""How Empress characters fight in a forecast."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.empress import spell_tactics
from engine.empress.character.gear import arms
from engine.empress.combat import attacks, loading
from engine.empress.content import Rules
from engine.empress.health import medicine, shock
from engine.empress.lasting import pace, reading
from engine.empress.magic import casting, costs, foci, spellbook
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.computer.choice import Choice, choose
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.tactics import AREA, Tactics
from engine.words import listed

RESERVE = 4
"""A mystic keeps this much of each ability."""


class Usable(NamedTuple):
    """A spell, and what it does to foes if it is cast at them."""

    known: KnownSpell
    threat: spell_tactics.Threat | None


class EmpressTactics(Tactics[EmpressScene, Adventurer]):
    STATED = (
        "First the party faces the foes' worst shock. Each then stabilises a dying friend, by spell or "
        "Medicine; or heals one under half their hit points; or casts the spell that should fell or disable "
        f"most foes, catching up to {AREA} who are not immune; or summons a fighter; or casts a spell that "
        "aids in a fight; or attacks with what is in hand, leaving sleepers for last. Sorcerers cast what "
        f"is stored, and mystics keep {RESERVE} of each ability. Foes cast in the same way."
    )

    def __init__(self, start: EmpressScene) -> None:
        super().__init__(start)
        self._books: dict[tuple[str, int], list[Usable]] = {}
        """The spells of use to each character, by their id and how many they know."""

    def opening(self, scene: EmpressScene) -> None:
        newcomers = [foe for foe in scene.table.present("foes") if foe.id not in self.already_fighting]
        worst_shock = max((foe.block.shock for foe in newcomers if foe.block), default=0)
        if worst_shock:
            party = [who for who in scene.table.present("party") if who.able]
            shock.shock(scene, party, dc=worst_shock)

    def actions(self, scene: EmpressScene, who: Adventurer, foes: Sequence[Adventurer]) -> Iterator[Choice]:
        table = scene.table
        friends = _friends(table, who)
        book = [usable for usable in self._book(table, who) if _can_afford(table.rules, who, usable.known)]
        spells = [usable.known for usable in book]
        yield from _stabilising(who, friends, spells)
        if book:
            yield from _healing(who, friends, spells)
            yield from _attack_spells(scene, who, foes, book)
            yield from _aids(who, friends, spells)
        target = next((foe for foe in foes if not _would_wake(foe)), foes[0])
        yield from _weapon_attacks(table.rules, who, target)

    def _book(self, table: EmpressTable, who: Adventurer) -> list[Usable]:
        """List the spells that someone has a use for. Sizing them up is done once for all the fights."""
        if not who.spells:
            return []
        key = (who.id, len(who.spells))
        if key not in self._books:
            spells = [spellbook.with_gm_changes(table, known) for known in who.spells]
            sized = [Usable(known, _threat_of(who, known)) for known in spells]
            self._books[key] = [usable for usable in sized if _is_modelled(usable)]
        return self._books[key]

    def acts_again(self, scene: EmpressScene, who: Adventurer) -> bool:
        return pace.has_action_left(scene, who)

    def has_acted(self, scene: EmpressScene, who: Adventurer) -> bool:
        return has_spent_action(scene.table, who)

    def is_dead(self, who: Adventurer) -> bool:
        return bool(who.lost)

    def unmodelled(self) -> Iterator[str]:
        yield "Luck, feats, stances, cantrips and blood casting"
        table = self.start.table
        for who in table.fighters():
            used = {usable.known.key for usable in self._book(table, who)}
            unused = [known.spell.name for known in who.spells if known.key not in used]
            unused += [held.quirk.name for held in who.quirks if held.quirk.judged or held.quirk.edges]
            if unused:
                yield f"{who.kind}'s {listed(unused)}"


def _friends(table: EmpressTable, who: Adventurer) -> list[Adventurer]:
    """List those whom someone would help. Of a bestiary's entries, only magicians help anyone."""
    if not (who.pc or who.spells):
        return []
    return [
        other
        for other in table.characters.values()
        if other.side == who.side and other is not who and not other.lost
    ]


def _threat_of(who: Adventurer, known: KnownSpell) -> spell_tactics.Threat | None:
    return spell_tactics.threat_of(known.spell, spellbook.caster_level(who, Casting(known)))


def _is_modelled(usable: Usable) -> bool:
    spell = usable.known.spell
    heals = spell.tends and (spell.regains or spell.heals or spell.stabilises)
    helps = spell_tactics.is_aid(spell) or spell_tactics.summons_a_fighter(spell)
    return not spell.delay and bool(usable.threat or heals or helps)


def _would_wake(foe: Adventurer) -> bool:
    stopped = reading.stopped_by(foe)
    return bool(stopped and stopped.does and "hurt" in stopped.does.ends_on)


def _can_afford(rules: Rules, who: Adventurer, known: KnownSpell) -> bool:
    if spellbook.is_sorcery(rules, known):
        return bool(foci.foci_holding(who, known.key))
    cost = costs.mystic_price(rules, who, known)
    if cost.mark:
        return False
    return all(who.current(ability) - cost.points - cost.die >= RESERVE for ability in cost.abilities)


def _cast(who: Adventurer, known: KnownSpell, targets: Sequence[Adventurer]) -> Choice:
    return choose(casting.cast, who, known.key, list(targets), as_=known.calling)


def _stabilising(
    who: Adventurer, friends: Sequence[Adventurer], spells: Sequence[KnownSpell]
) -> Iterator[Choice]:
    for patient in friends:
        if patient.crises and patient.status == "critical":
            for known in spells:
                if known.spell.stabilises:
                    yield _cast(who, known, [patient])
            if who.pc:
                yield choose(medicine.stabilise, who, patient)


def _healing(
    who: Adventurer, friends: Sequence[Adventurer], spells: Sequence[KnownSpell]
) -> Iterator[Choice]:
    hurt = [friend for friend in friends if 2 * friend.hp < friend.max_hp and friend.able and friend.is_here]
    if not hurt:
        return
    patient = min(hurt, key=lambda friend: friend.hp)
    for known in spells:
        if known.spell.tends and (known.spell.regains or known.spell.heals):
            yield _cast(who, known, [patient])


def _attack_spells(
    scene: EmpressScene, who: Adventurer, foes: Sequence[Adventurer], book: Sequence[Usable]
) -> Iterator[Choice]:
    """Cast what is worth most first, and of equals the lowest in level. No spell is spent on sleepers."""
    awake = [foe for foe in foes if not _would_wake(foe)]
    aimed = [spell_tactics.aim(scene, who, known, threat, awake) for known, threat in book if threat]
    for choice in sorted(aimed, key=lambda choice: (-choice.worth, choice.known.spell.level)):
        if choice.targets:
            yield _cast(who, choice.known, choice.targets)


def _aids(who: Adventurer, friends: Sequence[Adventurer], spells: Sequence[KnownSpell]) -> Iterator[Choice]:
    """Summon a fighter if their side has none. Aid themselves, or the sturdiest friend if the spell can."""
    standing = [friend for friend in friends if friend.able and friend.is_here]
    effects = [effect for friend in standing for effect in friend.effects.values()]
    has_summoned = any(effect.spell and effect.spell.summoned for effect in effects)
    for known in spells:
        if spell_tactics.summons_a_fighter(known.spell) and not has_summoned:
            yield _cast(who, known, [])
    for known in spells:
        if spell_tactics.is_aid(known.spell):
            bearer = who if known.spell.aim == "self" else max([who, *standing], key=lambda ally: ally.hp)
            if all(effect.name != known.spell.name for effect in bearer.effects.values()):
                yield _cast(who, known, [bearer])


def _weapon_attacks(rules: Rules, who: Adventurer, target: Adventurer) -> Iterator[Choice]:
    """Attack with what is in hand, or else with a weapon that needs no loading, or else load."""
    # With no weapon named, one that they have thrown would be fetched for nothing.
    if not who.pc or not who.thrown or who.in_use("weapon"):
        yield choose(attacks.attack, [who], [target])
    for arm in arms(rules, who):
        if arm.item and not arm.gear.load:
            yield choose(attacks.attack, [who], [target], with_=arm.name)
    yield choose(loading.load, who)
    yield choose(attacks.attack, [who], [target], with_=rules.unarmed.name)
