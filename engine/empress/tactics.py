"""How the computer fights in Empress."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from engine.empress import spell_tactics, weapon_tactics
from engine.empress.combat.compulsions import objections
from engine.empress.content import Rules
from engine.empress.health import medicine, shock
from engine.empress.lasting import reading
from engine.empress.magic import casting, costs, foci, spellbook
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.builds import by_build
from engine.tracker.computer import instincts
from engine.tracker.computer.decision import Decision, choose
from engine.tracker.computer.sight import Sight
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
        "Medicine; or heals one who is badly hurt; or casts the spell that should fell or disable "
        f"most foes, catching up to {AREA} who are not immune; or summons a fighter; or casts a spell that "
        "aids in a fight; or attacks with their best weapon, leaving sleepers for last. Sorcerers cast what "
        f"is stored, and mystics keep {RESERVE} of each ability. Foes cast in the same way."
    )

    def __init__(self, start: EmpressScene) -> None:
        super().__init__(start)
        self._books: dict[tuple[str, str, int], list[Usable]] = {}
        """The spells of use to each character, by their id, their kind and how many they know."""

    def opening(self, scene: EmpressScene) -> None:
        newcomers = [foe for foe in scene.table.present("foes") if foe.id not in self.already_fighting]
        worst_shock = max((foe.block.shock for foe in newcomers if foe.block), default=0)
        if worst_shock:
            party = [who for who in scene.table.present("party") if who.able]
            shock.shock(scene, party, dc=worst_shock)

    def actions(self, scene: EmpressScene, sight: Sight[Adventurer]) -> Iterator[Decision]:
        table = scene.table
        who = sight.who
        book = _affordable(table.rules, who, self._book(table, who)) if who.spells else []
        spells = [usable.known for usable in book] if book else []
        if (spells or who.pc) and not objections(scene, who, "aid"):
            yield from _stabilising(sight, spells)
            if spells:
                yield from _healing(sight, spells)
        targets = _targets(scene, sight)
        if book and targets:
            yield from _attack_spells(scene, who, targets, book)
            yield from _aids(sight, spells)
        if targets and not reading.forbidden_by(who, "attack"):
            yield from weapon_tactics.weapon_attacks(scene, who, targets)

    def flees(self, scene: EmpressScene, sight: Sight[Adventurer]) -> bool:
        who = sight.who
        if not (_is_routed(scene, who) or super().flees(scene, sight)):
            return False
        is_mindless = who.block is not None and "mindless" in who.block.kinds
        is_held = (
            reading.forbidden_by(who, "move") or who.effects.keys() & scene.ctx.content.combat.restraints
        )
        return not (is_mindless or is_held or _is_summoned(who) or objections(scene, who, "retreat"))

    def _book(self, table: EmpressTable, who: Adventurer) -> list[Usable]:
        """List the spells that someone has a use for. Sizing them up is done once for all the fights."""
        if not who.spells:
            return []
        key = (who.id, who.kind, len(who.spells))
        if key not in self._books:
            spells = [spellbook.with_gm_changes(table, known) for known in who.spells]
            sized = [Usable(known, _threat_of(who, known)) for known in spells]
            self._books[key] = [usable for usable in sized if _is_modelled(usable)]
        return self._books[key]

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


def _is_summoned(who: Adventurer) -> bool:
    return any(effect.spell and effect.spell.summoned for effect in who.effects.values())


def _is_routed(scene: EmpressScene, who: Adventurer) -> bool:
    """Say whether a condition such as fear leaves someone nothing to do but get away."""
    compulsions = scene.ctx.content.combat.compulsions
    return any(compulsions[key].flees for key in who.effects if key in compulsions)


def _targets(scene: EmpressScene, sight: Sight[Adventurer]) -> list[Adventurer]:
    """List the enemies whom someone is willing to attack, with any whom a blow would wake at the end."""
    who = sight.who
    if objections(scene, who, "attack"):
        return []
    enemies = sight.enemies
    if who.effects:
        enemies = [enemy for enemy in enemies if not objections(scene, who, "attack", [enemy])] or enemies
    return sorted(enemies, key=attrgetter("would_wake"))


def _threat_of(who: Adventurer, known: KnownSpell) -> spell_tactics.Threat | None:
    return spell_tactics.threat_of(known.spell, spellbook.caster_level(who, Casting(known)))


def _is_modelled(usable: Usable) -> bool:
    spell = usable.known.spell
    heals = spell.tends and (spell.regains or spell.heals or spell.stabilises)
    helps = spell_tactics.is_aid(spell) or spell_tactics.summons_a_fighter(spell)
    return not spell.delay and bool(usable.threat or heals or helps)


@by_build
def _affordable(rules: Rules, who: Adventurer, book: Sequence[Usable]) -> Sequence[Usable]:
    return [usable for usable in book if _can_afford(rules, who, usable.known)]


def _can_afford(rules: Rules, who: Adventurer, known: KnownSpell) -> bool:
    if spellbook.is_sorcery(rules, known):
        return bool(foci.foci_holding(who, known.key))
    cost = costs.mystic_price(rules, who, known)
    if cost.mark:
        return False
    return all(who.current(ability) - cost.points - cost.die >= RESERVE for ability in cost.abilities)


def _cast(who: Adventurer, known: KnownSpell, targets: Sequence[Adventurer]) -> Decision:
    """Choose a casting. The class is named only by one who knows the spell in more than one."""
    is_known_twice = any(other.key == known.key and other.calling != known.calling for other in who.spells)
    return choose(casting.cast, who, known.key, list(targets), as_=known.calling if is_known_twice else None)


def _stabilising(sight: Sight[Adventurer], spells: Sequence[KnownSpell]) -> Iterator[Decision]:
    if not sight.temper.heals_friends:
        return
    for patient in sight.friends:
        if patient.crises and patient.status == "critical":
            for known in spells:
                if known.spell.stabilises:
                    yield _cast(sight.who, known, [patient])
            if sight.who.pc:
                yield choose(medicine.stabilise, sight.who, patient)


def _healing(sight: Sight[Adventurer], spells: Sequence[KnownSpell]) -> Iterator[Decision]:
    cures = [known for known in spells if known.spell.tends and (known.spell.regains or known.spell.heals)]
    if cures and (patient := instincts.patient_of(sight, _standing_friends(sight))):
        for known in cures:
            yield _cast(sight.who, known, [patient])


def _standing_friends(sight: Sight[Adventurer]) -> list[Adventurer]:
    return [friend for friend in sight.friends if friend.able]


def _attack_spells(
    scene: EmpressScene, who: Adventurer, foes: Sequence[Adventurer], book: Sequence[Usable]
) -> Iterator[Decision]:
    """Cast what is worth most first, and of equals the lowest in level. No spell is spent on sleepers."""
    awake = [foe for foe in foes if not foe.would_wake]
    aimed = [spell_tactics.aim(scene, who, known, threat, awake) for known, threat in book if threat]
    for choice in sorted(aimed, key=lambda choice: (-choice.worth, choice.known.spell.level)):
        if choice.targets:
            yield _cast(who, choice.known, choice.targets)


def _aids(sight: Sight[Adventurer], spells: Sequence[KnownSpell]) -> Iterator[Decision]:
    """Summon a fighter if their side has none, or else cast what strengthens themselves or a friend."""
    who = sight.who
    standing = _standing_friends(sight)
    for known in spells:
        if spell_tactics.summons_a_fighter(known.spell) and not any(map(_is_summoned, standing)):
            yield _cast(who, known, [])
    for known in spells:
        if spell_tactics.is_aid(known.spell):
            bearer = who if known.spell.aim == "self" else _best_to_aid(sight, standing)
            if all(effect.name != known.spell.name for effect in bearer.effects.values()):
                yield _cast(who, known, [bearer])


def _best_to_aid(sight: Sight[Adventurer], standing: Sequence[Adventurer]) -> Adventurer:
    """One who watches over friends aids the frailest of them. Anyone else aids the sturdiest of the side."""
    if sight.temper.strikes == "menace" and standing:
        return min(standing, key=lambda ally: ally.hp)
    return max([sight.who, *standing], key=lambda ally: ally.hp)
