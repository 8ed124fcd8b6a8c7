"""What a healing spell does for its patient."""

from engine.core.check import flat_throw
from engine.dice.printed import parse_points
from engine.empress.arguments import RollAdjustments
from engine.empress.checks import rolls
from engine.empress.content import SAVES, Ability, Spell
from engine.empress.health import abilities, ailments, damage
from engine.empress.magic.amounts import amount_at
from engine.empress.magic.spellbook import caster_level, casting_check
from engine.empress.magic.stored import Casting
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.time.durations import format_duration, read_duration

BACKLASH_DC = 12


def heal_patient(
    scene: EmpressScene, who: Adventurer, patient: Adventurer, casting: Casting, asked: RollAdjustments
) -> None:
    """Do each kind of healing that the spell has."""
    patient = scene[patient]
    if patient.lost == "dead":
        scene.say("does", patient, deed="is dead, and past its help")
        return
    spell = casting.known.spell
    events_before = len(scene.events)
    if spell.regains:
        lost = patient.max_hp - patient.hp
        share_rounded_up = (lost + spell.regains - 1) // spell.regains
        damage.heal(scene, patient, flat_throw(share_rounded_up, working=f"1/{spell.regains} of {lost}"))
    if spell.heals:
        dice = amount_at(spell.heals, caster_level(who, casting))
        damage.heal(scene, patient, scene.throw(who, "healing", dice))
    if spell.stabilises:
        abilities.stabilise(scene, patient)
    if spell.banishes:
        _banish(scene, patient, casting.known.key, spell, asked)
    if spell.mends:
        _mend(scene, who, patient, casting, asked)
    if spell.restores:
        _restore(scene, who, patient, casting, asked)
    if len(scene.events) == events_before and not spell.lasts:
        scene.say("privately", patient, deed="has nothing for it to cure")


def _banish(scene: EmpressScene, patient: Adventurer, key: str, spell: Spell, asked: RollAdjustments) -> None:
    """End the patient's ailments. If the spell calls for a save, a failure may bar it for a time."""
    now = scene.table.clock
    barred_for = patient.bans.get(key, 0) - now
    if barred_for > 0:
        scene.say(
            "privately",
            patient,
            deed=f"is past {spell.name}'s help for {format_duration(barred_for, 1)} more",
        )
        return
    dc = spell.patient_dc
    if not dc or rolls.save(scene, patient, "toughness", dc, spell.name, asked).success:
        ailments.banish(scene, patient, spell.banishes)
    elif spell.ban:
        scene.change(patient, bans=patient.bans | {key: now + read_duration(spell.ban).seconds})
        scene.say("privately", patient, deed=f"is past {spell.name}'s help for {spell.ban}")


def _mend(
    scene: EmpressScene, who: Adventurer, patient: Adventurer, casting: Casting, asked: RollAdjustments
) -> None:
    """On a casting check, undo a deformity, or heal Toughness damage and then Toughness loss."""
    spell = casting.known.spell
    check = casting_check(scene, who, casting, asked)
    if not rolls.roll_check(scene, who, "check", check, f"casting check ({spell.name})").success:
        _backlash(scene, patient, spell)
    elif casting.deformity:
        scene.say("does", patient, deed="is rid of the deformity")
    else:
        roll = scene.throw(who, "healing", parse_points(spell.mends))
        scene.say("privately", patient, deed=f"is mended by up to {roll}")
        healed = abilities.restore(scene, patient, "toughness", roll.total, "damage", "damage healed")
        abilities.restore(scene, patient, "toughness", roll.total - healed, "loss", "loss restored")


def _backlash(scene: EmpressScene, patient: Adventurer, spell: Spell) -> None:
    if spell.backlash and not rolls.save(scene, patient, "toughness", BACKLASH_DC, spell.name).success:
        roll = scene.throw(patient, spell.name, parse_points(spell.backlash))
        abilities.harm_abilities(scene, patient, ["toughness"], roll, "loss", spell.name)


def restorable_points(who: Adventurer, patient: Adventurer, casting: Casting) -> int:
    """Return the points of loss that a casting would give back, which is also the DC to survive it."""
    lost = sum(patient.abilities[ability].loss for ability in SAVES)
    return min(caster_level(who, casting), lost)


def _restore(
    scene: EmpressScene, who: Adventurer, patient: Adventurer, casting: Casting, asked: RollAdjustments
) -> None:
    """Give back points of permanent loss. A patient who fails the Toughness save dies."""
    points = restorable_points(who, patient, casting)
    if not points:
        return
    if not rolls.save(scene, patient, "toughness", points, casting.known.spell.name, asked).success:
        before = scene[patient]
        abilities.die_or_go_mad(scene, patient, "toughness")
        abilities.settle_status(scene, before)
        return
    # Naming an ability takes one point. Those left go to the abilities named, and then to the rest.
    named: list[Ability] = [ability for ability in casting.first if ability != "luck"]
    for ability in named:
        points -= abilities.restore(scene, patient, ability, min(1, points), "loss", "loss restored")
    for ability in (*named, *SAVES):
        points -= abilities.restore(scene, patient, ability, points, "loss", "loss restored")
