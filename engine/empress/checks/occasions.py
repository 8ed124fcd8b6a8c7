"""Trials: the saves, chances and prices that marks and disorders bring, each on its occasion."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import prod
from typing import Annotated, Unpack

from engine.core.check import Throw
from engine.core.text import folded, hyphenated
from engine.dice.expression import Pool
from engine.dice.printed import parse_points
from engine.empress.arguments import NO_ADJUSTMENTS, ROLL_OPTIONS, RollAdjustments, RollOptions, Who
from engine.empress.character import money, quirks, timetable
from engine.empress.checks import rolls
from engine.empress.checks.modifiers import active_situations
from engine.empress.combat.compulsions import FOE
from engine.empress.content import Occasion, Trial, TrialOutcome
from engine.empress.health import shock
from engine.empress.health.abilities import harm_abilities, settle_status
from engine.empress.lasting import reading
from engine.empress.state import Adventurer, EmpressScene, HeldQuirk
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, NIGHT, ROUND, Duration, read_duration
from engine.tracker.time.stored import Effect, Pulse

verb = SceneVerbs()


def trials_on(scene: EmpressScene, who: Adventurer, occasion: Occasion) -> list[tuple[HeldQuirk, Trial]]:
    """List the trials that an occasion brings someone, each with its quirk."""
    found = []
    for held in scene[who].quirks:
        trial = held.quirk.trial
        if trial and trial.when == occasion and not _is_spared(scene, who, trial):
            found.append((held, trial))
    return found


def _is_spared(scene: EmpressScene, who: Adventurer, trial: Trial) -> bool:
    return folded(trial.unless) in active_situations(scene, scene[who])


def run_trials(scene: EmpressScene, who: Adventurer, occasion: Occasion) -> list[bool]:
    """Run the trials of an occasion, and list whether each was passed.

    A trial whose failure still lingers is left out, since `retry_failed_trials` runs it each round.
    """
    passes = []
    for held, trial in trials_on(scene, who, occasion):
        if not _lingering_failure(scene[who], trial):
            passes.append(run_trial(scene, who, held, trial))
    return passes


def draw_blood(scene: EmpressScene, who: Adventurer, foe: Adventurer) -> None:
    """Run the trials of a wound or a kill. A failure that a wound brings is about that foe, until it dies."""
    if foe.lost == "dead":
        for effect in scene[who].effects_marked(FOE):
            if effect.marks[FOE] == int(foe.id):
                effects.take_off(scene, who, effect)
        run_trials(scene, who, "kill")
        return
    run_trials(scene, who, "wound")
    for _, trial in trials_on(scene, who, "wound"):
        failure = _lingering_failure(scene[who], trial)
        if failure and FOE not in failure.marks:
            effects.update_effect(scene, who, failure.but(marks=failure.marks | {FOE: int(foe.id)}))


def _lingering_failure(who: Adventurer, trial: Trial) -> Effect | None:
    """Return the effect of an earlier failure, for a trial that is tried again until it is passed."""
    if trial.again and trial.failed:
        return who.effects.get(hyphenated(trial.failed.effect))
    return None


def run_trial(
    scene: EmpressScene,
    who: Adventurer,
    held: HeldQuirk,
    trial: Trial,
    asked: RollAdjustments = NO_ADJUSTMENTS,
) -> bool:
    """Put someone through a trial and apply its outcome. Return whether they passed."""
    lingering = _lingering_failure(scene[who], trial)
    passed = _attempt(scene, who, held.quirk.name, trial, asked)
    outcome = trial.passed if passed else trial.failed
    if lingering:
        if passed:
            effects.take_off(scene, who, lingering)
    elif outcome:
        _apply_outcome(scene, who, held.quirk.name, outcome)
    return passed


def _attempt(scene: EmpressScene, who: Adventurer, name: str, trial: Trial, asked: RollAdjustments) -> bool:
    if trial.save == "luck":
        return rolls.luck_test(scene, who, asked).success
    if trial.save:
        return rolls.save(scene, who, trial.save, trial.dc, name, asked).success
    if asked.result is not None:
        return asked.result
    if trial.noticed_by:
        return _goes_unnoticed(scene, who, trial.noticed_by)
    if trial.one_in:
        return scene.throw(who, f"{name}, on a 1", Pool(1, trial.one_in)).total != 1
    return money.pay(scene, who, trial.costs)


def _onlookers(scene: EmpressScene, who: Adventurer) -> list[Adventurer]:
    """List those of the other side who could notice something, or with none their own companions."""
    others = [other for other in scene.table.present() if other.id != who.id and other.able]
    in_view = [other for other in others if not other.hidden and not reading.is_blind(other)]
    return [other for other in in_view if other.side != who.side] or in_view


def _goes_unnoticed(scene: EmpressScene, who: Adventurer, skill: str) -> bool:
    onlookers = _onlookers(scene, who)
    if onlookers and not scene.time_passing:
        checks = [rolls.skill_check(scene, onlooker, skill) for onlooker in onlookers]
        odds = prod((1 - check.chance for check in checks), start=Fraction(1))
        rolls.answer_joint_odds(scene.ctx, checks[0], odds, "unnoticed by every onlooker")
    noticed = [rolls.use_skill(scene, onlooker, skill).success for onlooker in onlookers]
    return not any(noticed)


def _apply_outcome(scene: EmpressScene, who: Adventurer, name: str, outcome: TrialOutcome) -> None:
    roll = scene.throw(who, name, parse_points(outcome.amount or "0"))
    before = scene[who]
    if outcome.text:
        text = outcome.text.replace("{}", str(roll.total))
        scene.say("trial", who, name=name, text=text, when=scene.when)
    if outcome.harm:
        harm_abilities(scene, who, outcome.abilities, roll, outcome.harm, name)
    if outcome.effect:
        effects.put_on(scene, who, _effect_of(scene, outcome, roll))
        settle_status(scene, before, harmed=outcome.abilities)
    if outcome.shock:
        shock.suffer_shock(scene, scene[who], outcome.shock)


def _effect_of(scene: EmpressScene, outcome: TrialOutcome, roll: Throw) -> Effect:
    drops: dict[str, int] = {}
    if not outcome.harm:
        drops = dict.fromkeys(outcome.abilities, -roll.total)
    pulse = Pulse(outcome.hurts, ROUND, scene.table.clock + ROUND) if outcome.hurts else None
    effect = Effect(name=outcome.effect, mods=outcome.mods, marks=drops, pulse=pulse)
    if outcome.lasts:
        return effects.with_duration(scene.table, effect, read_duration(outcome.lasts))
    if outcome.amount:
        rounds = Duration(max(1, roll.total) * ROUND, in_rounds=not scene.time_passing)
        return effects.with_duration(scene.table, effect, rounds)
    return effect


def retry_failed_trials(scene: EmpressScene, who: Adventurer, fighting: bool) -> None:
    """Give someone this round's try at each failure that lingers. The end of the fight frees them."""
    for held in who.quirks:
        trial = held.quirk.trial
        if trial is None:
            continue
        lingering = _lingering_failure(scene[who], trial)
        if lingering is None:
            continue
        held_back = any(name in scene[who].effects for name in scene.ctx.content.combat.restraints)
        if fighting and held_back and trial.restrained:
            effects.take_off(scene, who, lingering)
            _apply_outcome(scene, who, held.quirk.name, trial.restrained)
        elif fighting and scene[who].able:
            run_trial(scene, who, held, trial)
        else:
            effects.take_off(scene, who, lingering)


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for index, held in enumerate(who.quirks):
        trial = held.quirk.trial
        if not (trial and held.due):
            continue
        if trial.when == "turn":
            what = f"{who.name}'s test of {held.quirk.name}"
            yield Due(held.due, Phase.PULSE, int(who.id), what, partial(_trial_of_the_turn, who, index))
        else:
            what = f"{who.name}'s daily test of {held.quirk.name}"
            yield Due(held.due, Phase.PULSE, int(who.id), what, partial(_daily_trial, who, index))


def _trial_of_the_turn(who: Adventurer, index: int, scene: EmpressScene, quiet_until: int) -> None:
    """Run a trial of each turn. The effect that keeps it up ends with a failure, or with nobody to notice."""
    held = scene[who].quirks[index]
    trial = held.quirk.trial
    assert trial
    due = timetable.next_trial(scene.table, scene[who], trial)
    quirks.replace_quirk(scene, who, held, [held.but(due=due)])
    if not due or _is_spared(scene, who, trial):
        return
    unwatched = bool(trial.noticed_by) and not _onlookers(scene, who)
    over = unwatched or not run_trial(scene, who, held, trial)
    keeping_it_up = scene[who].effects.get(hyphenated(trial.during))
    if over and keeping_it_up:
        effects.take_off(scene, who, keeping_it_up)


def _daily_trial(who: Adventurer, index: int, scene: EmpressScene, quiet_until: int) -> None:
    held = scene[who].quirks[index]
    trial = held.quirk.trial
    assert trial
    # One who wakes before the usual hour has had this day's morning.
    due = timetable.next_morning_after_today(scene.table) if trial.when == "morning" else held.due + DAY
    quirks.replace_quirk(scene, who, held, [held.but(due=due)])
    if trial.failed:
        yesterdays_failure = scene[who].effects.get(hyphenated(trial.failed.effect))
        if yesterdays_failure:
            effects.take_off(scene, who, yesterdays_failure)
    if not _is_spared(scene, who, trial):
        run_trial(scene, who, held, trial)


def fall_asleep(scene: EmpressScene, who: Adventurer) -> None:
    """Move someone's morning trials to the time when they will wake."""
    for held in scene[who].quirks:
        if held.quirk.trial and held.quirk.trial.when == "morning":
            quirks.replace_quirk(scene, who, held, [held.but(due=scene.table.clock + NIGHT)])


def sleep_on(scene: EmpressScene, who: Adventurer, seconds: int) -> None:
    """Put off the morning trials that someone has not had yet, since a broken night ends later."""
    waking = scene.table.clock + seconds
    for held in scene[who].quirks:
        if held.quirk.trial and held.quirk.trial.when == "morning" and held.due < waking:
            quirks.replace_quirk(scene, who, held, [held.but(due=waking)])


@verb("Test a mark or disorder", rule="E90, E111, E112", more=ROLL_OPTIONS)
def trial(
    scene: EmpressScene,
    who: Who,
    name: Annotated[str, Suggested(quirks.quirk_names), "Mark or disorder"],
    **more: Unpack[RollOptions],
) -> None:
    """Make the save, or pay the price, that a mark or disorder calls for when the story brings it up."""
    held = quirks.quirk_called(who, name)
    if held.quirk.trial is None:
        raise Illegal(f"{held.quirk.name} calls for no roll.")
    if not held.quirk.trial.save:
        scene.ctx.unused("mod", "situation", because=f"{held.quirk.name} calls for no save")
    passed = run_trial(scene, who, held, held.quirk.trial, RollAdjustments(**more))
    if passed and held.quirk.duty and held.quirk.trial.when == "asked":
        quirks.replace_quirk(scene, who, held, [timetable.with_duty_done(scene.table, held)])
    if not scene.events:
        scene.say("trial", who, name=held.quirk.name, text="nothing comes of it")
