"""What a released spell does: its save, its damage and the effect that lasts."""

from fractions import Fraction

from engine.core.check import Check
from engine.dice.expression import Sum
from engine.empress.arguments import NO_ADJUSTMENTS, RollAdjustments
from engine.empress.checks import occasions, rolls
from engine.empress.checks.kinds import Joint
from engine.empress.checks.modifiers import roll_modifiers
from engine.empress.content import Ability, Spell
from engine.empress.events import LuckOpening
from engine.empress.health.damage import deal_damage
from engine.empress.magic import healing
from engine.empress.magic.amounts import amount_at, span_at
from engine.empress.magic.spellbook import caster_level, casting_check, casting_terms
from engine.empress.state import Adventurer, Casting, EmpressScene
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.durations import MAX_SECONDS, Duration


def targets_present(scene: EmpressScene, casting: Casting) -> list[Adventurer]:
    """List a casting's targets, but for any who have left the table since it began."""
    characters = scene.table.characters
    return [characters[key] for key in casting.targets if key in characters]


def answer_odds(scene: EmpressScene, who: Adventurer, casting: Casting, asked: RollAdjustments) -> None:
    """If only the odds are wanted, stop with the chance that the spell works on its first target."""
    if not (scene.ctx.odds_only and casting.targets):
        return
    target = scene.table.characters[casting.targets[0]]
    if check := _deciding_check(scene, who, target, casting, asked):
        rolls.answer_odds(scene.ctx, check)


def _deciding_check(
    scene: EmpressScene, who: Adventurer, target: Adventurer, casting: Casting, asked: RollAdjustments
) -> Check | None:
    spell = casting.known.spell
    if spell.mends:
        return casting_check(scene, who, casting, asked)
    patient_dc = healing.restorable_points(who, target, casting) if spell.restores else spell.patient_dc
    if patient_dc:
        return rolls.save_check(scene, target, "toughness", patient_dc, asked)
    if spell.save is None:
        return None
    side = scene.side(who, "spell DC", rolls.D20, casting_terms(scene, who, casting.known.calling, asked))
    failures = Fraction(0)
    for face in range(1, 21):
        save = rolls.save_check(
            scene, target, spell.save, face + side.bonus, adjustments_to_save(spell, asked)
        )
        failures += 1 - save.chance
    words = f"{target.name} must fail a {spell.save.title()} save against {side}"
    return Joint(side, 0, ruling=asked.result, odds=failures / 20, words=words)


def adjustments_to_save(spell: Spell, asked: RollAdjustments) -> RollAdjustments:
    """Return what bears on a target's save: the caster's situations, but not their modifier or ruling."""
    return RollAdjustments(situation=asked.situation).during("magic", spell.name)


def take_effect(
    scene: EmpressScene, who: Adventurer, casting: Casting, asked: RollAdjustments = NO_ADJUSTMENTS
) -> None:
    """Work a spell on its targets. One that has none lasts on the caster."""
    spell = casting.known.spell
    start = len(scene.events)
    targets = [target for target in targets_present(scene, casting) if not _rejects(scene, who, target)]
    resisted: set[str] = set()
    if spell.save and not spell.tends:
        resisted = _roll_saves(scene, who, casting, spell.save, targets, asked)
    if spell.damage:
        _deal_spell_damage(scene, who, casting, targets, resisted)
    subjects = targets if casting.targets else [who]
    for subject in subjects:
        if spell.tends:
            healing.heal_patient(scene, who, subject, casting, asked)
        if spell.lasts and subject.id not in resisted and scene[subject].lost != "dead":
            effects.put_on(scene, subject, _lasting_effect(scene, who, casting))
    scene.conceal_rolls(start, who)


def _rejects(scene: EmpressScene, who: Adventurer, target: Adventurer) -> bool:
    """Run the trials of any mark that makes its bearer resist an ally's spell, and say whether one did."""
    if target.id == who.id or target.side != who.side:
        return False
    return any(occasions.run_trials(scene, target, "friendly spell"))


def _roll_saves(
    scene: EmpressScene,
    who: Adventurer,
    casting: Casting,
    ability: Ability,
    targets: list[Adventurer],
    asked: RollAdjustments,
) -> set[str]:
    """Roll one DC for all, and then each target's save. Return the ids of those who resist."""
    spell = casting.known.spell
    dc = scene.throw(who, "spell DC", rolls.D20, casting_terms(scene, who, casting.known.calling, asked))
    scene.say("spell dc", who, roll=dc, spell=spell.name)
    rolls.record_roll(scene, who, dc, LuckOpening(who.id, "check"))

    # Success, in a ruling and in the logged result, is the spell's and so the opposite of the save's.
    resisting = adjustments_to_save(spell, asked)
    if asked.result is not None:
        resisting = resisting._replace(result=not asked.result)
    resisted = set()
    for target in targets:
        check = rolls.save_check(scene, target, ability, dc.total, resisting)
        save = check.resolve(scene.ctx.dice)
        result = save.but(success=not save.success)
        outcome = "Resisted" if save.success else "It takes hold"
        scene.say("spell save", target, result=result, spell=spell.name, outcome=outcome)
        chanced = LuckOpening(target.id, "save", rolls.shortfall(check, save), "resist", save.ruled)
        rolls.record_roll(scene, target, save.throw, chanced)
        if save.success:
            resisted.add(target.id)
    return resisted


def times_over(who: Adventurer, casting: Casting) -> int:
    """Return how many times over a spell's damage and duration count."""
    return caster_level(who, casting) if casting.known.spell.per_level else 1


def _deal_spell_damage(
    scene: EmpressScene, who: Adventurer, casting: Casting, targets: list[Adventurer], resisted: set[str]
) -> None:
    """Roll the damage once for all. A spell that was cast at nobody only logs it."""
    spell = casting.known.spell
    nobody_failed = len(resisted) >= len(targets)
    if casting.targets and nobody_failed and not spell.half:
        return
    dice = Sum((amount_at(spell.damage, caster_level(who, casting)),) * times_over(who, casting))
    roll = scene.throw(who, "damage", dice, roll_modifiers(scene, who, "damage"))
    rolls.record_roll(scene, who, roll, LuckOpening(who.id, "damage"))
    for target in targets:
        if target.id not in resisted:
            deal_damage(scene, target, roll)
        elif spell.half:
            deal_damage(scene, target, rolls.halved(roll))
    if not casting.targets:
        scene.say("noted", name=f"{spell.name}'s damage", facts=str(roll))


def _lasting_effect(scene: EmpressScene, who: Adventurer, casting: Casting) -> Effect:
    spell = casting.known.spell
    effect = Effect(name=spell.name, marks={"recovery": spell.recovery} if spell.recovery else {})
    lasts = span_at(spell.lasts, caster_level(who, casting))
    if lasts.kind != "timed":
        return effect
    seconds = scene.throw(who, "duration", lasts.length).total * lasts.unit
    seconds = min(MAX_SECONDS, seconds * times_over(who, casting))
    in_rounds = lasts.in_rounds and not scene.time_passing
    return effects.with_duration(scene.table, effect, Duration(seconds, in_rounds))
