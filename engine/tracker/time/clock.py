"""The one clock: time passes, and all that is due happens in order.

Time passes either as a round of a fight ends, or by `waiting`, outside the turns. Effects that are
counted in rounds run down with the turns in the first case, and with the clock in the second.

A wait may be cut short. Whatever falls due can call `scene.interrupt`, and the clock itself does so when
one of the party goes down, or when a timer rolls something on a random table.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.events import TrackerEvent
from engine.tracker.random_tables.timers import roll_for, with_quiet_rolls_folded
from engine.tracker.scene import Scene
from engine.tracker.state import FLED, Combatant, GmTable
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import ROUND, format_duration
from engine.tracker.time.repeats import REPEATS_LISTED, Beat, abridged
from engine.tracker.time.stored import Effect, Pulse, Timer

if TYPE_CHECKING:
    from engine.tracker.time.balance import Balance

MAX_STEPS = 2_000
MAX_BEATS = 30_000
"""Beats of recurring damage and healing in one wait. One a round of each, for a day, is 28,800."""


def upcoming(scene: Scene, waiting_since: int | None = None, until: float = inf) -> list[Due[Scene]]:
    """List what effects, timers and the game's own rules will next bring about, soonest first.

    What falls due after the time `until` may be left out.
    """
    of_the_game = scene.game.time.dues(scene, until)
    dues = [*_effect_dues(scene, waiting_since, until), *_timer_dues(scene.table), *of_the_game]
    return sorted(dues, key=lambda due: (due.at, due.phase, due.arrival))


def _send_off_the_beaten(scene: Scene) -> None:
    """Have fallen foes who could recover crawl away, since with no GM they would rise and fight again."""
    health = scene.game.health
    for who in scene.table.roster():
        could_recover = not health.is_past_harm(who) or who.effects
        if who.side == "foes" and who.waits_at != FLED and health.is_down(who) and could_recover:
            scene.change(who, waits_at=FLED, travels=False)


def run(
    scene: Scene, seconds: int, waiting: bool = True, may_stop: bool = False, may_halt: bool = False
) -> list[str]:
    """Let time pass, and make each thing that falls due happen.

    If it `may_stop`, it ends at the first interruption. If it `may_halt`, it ends when something happens
    on a random table. Return the reasons, if that left time unspent.
    """
    start = scene.table.clock
    end = start + seconds
    waiting_since = scene.table.clock if waiting else None
    rings_by_timer: dict[int, int] = defaultdict(int)
    beats: list[Beat] = []
    balance = None
    steps = 0
    most_steps = MAX_STEPS + 2 * sum([len(who.effects) for who in scene.table.characters.values()])
    standing = scene.standing("party") if may_stop else []
    scene.time_passing = True
    scene.interruptions = []
    scene.happenings = []
    if waiting and scene.table.row_hooks:
        scene.alter(row_hooks=())
    if waiting and scene.table.solo and not scene.table.fight:
        _send_off_the_beaten(scene)
    first_of_run = len(scene.events)
    while True:
        dues = _pass_simple_dues(scene, upcoming(scene, waiting_since, end), end, waiting)
        if not dues or dues[0].at > end:
            break
        if len(beats) > REPEATS_LISTED and waiting:
            balance = balance or _balance(scene, beats)
            if balance.pass_over(dues, end):
                continue
        due = dues[0]
        _move_clock(scene, due.at, waiting)
        scene.when = _hour(scene, waiting)
        if due.phase == Phase.TIMER:
            rings_by_timer[due.arrival] += 1
            skip_to = end if rings_by_timer[due.arrival] >= REPEATS_LISTED else due.at
        else:
            skip_to = max(due.at, _quiet_until(dues[1:], end))
        first_event = len(scene.events)
        due.happen(scene, skip_to)
        if may_stop:
            standing = _interrupt_for_the_fallen(scene, standing)
            if scene.interruptions:
                end = scene.table.clock
        if may_halt and scene.happenings:
            for happening in scene.happenings:
                scene.interrupt(happening)
            end = scene.table.clock
        if due.beat:
            beats.append(Beat(due.beat, range(first_event, len(scene.events))))
        else:
            steps += 1
            if balance:
                balance.upset()
        if len(beats) > MAX_BEATS:
            raise _too_many_beats(scene, beats, fits=scene.table.clock - 1 - start)
        if steps > most_steps:
            raise Illegal("Too many things would happen in that time. Wait less, or end a recurring effect.")
    _move_clock(scene, end, waiting)
    if len(scene.events) > first_of_run:
        scene.events[:] = abridged(scene.events, beats)
        scene.events[:] = with_quiet_rolls_folded(scene.events, first_of_run)
    scene.time_passing = False
    scene.when = ""
    if end == start + seconds:
        return []
    _take_back_rings(scene)
    return scene.interruptions


def _balance(scene: Scene, beats: list[Beat]) -> "Balance":
    # Only a long wait needs this, so opening a table does not load it.
    from engine.tracker.time.balance import Balance

    return Balance(scene, beats)


def _take_back_rings(scene: Scene) -> None:
    """Set back each repeating timer that skipped ahead to the end of a wait which was then cut short."""
    for key, timer in scene.table.timers.items():
        too_many = (timer.due - scene.table.clock - 1) // timer.every if timer.every else 0
        if too_many <= 0:
            continue
        scene.alter(timers=scene.table.timers | {key: timer.but(due=timer.due - too_many * timer.every)})
        for event in scene.events:
            if not isinstance(event, TrackerEvent) or event.what != "timer repeats":
                continue
            if event.facts["text"] == timer.text:
                times = int(event.facts["times"]) - too_many
                corrected = [replace(event, facts=event.facts | {"times": times})] if times > 0 else []
                place = scene.events.index(event)
                scene.events[place : place + 1] = corrected
                break


def _interrupt_for_the_fallen(scene: Scene, were_standing: list[Combatant]) -> list[Combatant]:
    """Interrupt for each of these who has gone down, and return those of the party who stand now."""
    if not scene.interruptions:
        for who in were_standing:
            if who in scene and scene.game.health.is_down(scene[who]):
                scene.interrupt(f"{who.name} is down")
    return scene.standing("party")


def _too_many_beats(scene: Scene, beats: list[Beat], fits: int) -> Illegal:
    """Make the refusal that names the busiest effect, and the seconds that one wait `fits`."""
    (bearer, name), _ = Counter(beat.effect for beat in beats).most_common(1)[0]
    return Illegal(
        f"Damage and healing would recur more than {MAX_BEATS:,} times in that time. Wait up to "
        f"{format_duration(fits, units=1)} at once, or cure {scene.table.characters[bearer].name}'s {name}."
    )


def _hour(scene: Scene, waiting: bool) -> str:
    return f"{scene.table.time.capitalize()}: " if waiting else ""


def _pass_simple_dues(scene: Scene, dues: list[Due[Scene]], end: int, waiting: bool) -> list[Due[Scene]]:
    """Make the `simple` dues at the head of the list happen, without listing anew, and return the rest."""
    if not dues or dues[0].at > end:
        return dues
    start = scene.table.clock
    simple = list(takewhile(lambda due: due.simple and due.at <= end, dues))
    for due in simple:
        scene.alter(clock=due.at)
        scene.when = _hour(scene, waiting)
        due.happen(scene, due.at)
    _keep_effects_in_step(scene, start, waiting)
    return dues[len(simple) :]


def _quiet_until(dues: list[Due[Scene]], end: int) -> int:
    """Return the last second, up to `end`, before any of these could change a character."""
    for due in dues:
        if not due.idle and due.phase != Phase.TIMER:
            return min(end, due.at - 1)
    return end


def _move_clock(scene: Scene, to: int, waiting: bool) -> None:
    start = scene.table.clock
    scene.alter(clock=to)
    _keep_effects_in_step(scene, start, waiting)


def _keep_effects_in_step(scene: Scene, start: int, waiting: bool) -> None:
    """Allow for the time since `start` in the effects that are frozen or counted in rounds."""
    to = scene.table.clock
    if to <= start:
        return
    rounds_waited = to // ROUND - start // ROUND if waiting and scene.table.fight else 0
    for who, effect in effects.in_play(scene.table):
        if scene.game.time.is_frozen(who, effect):
            effects.update_effect(
                scene, who, _postponed(effect, seconds=to - start, rounds=0 if waiting else 1)
            )
        elif effect.cue and rounds_waited:
            cue = effect.cue.but(round=effect.cue.round - rounds_waited)
            effects.update_effect(scene, who, effect.but(cue=cue))


def _postponed(effect: Effect, seconds: int, rounds: int) -> Effect:
    if effect.ends:
        effect = effect.but(ends=effect.ends + seconds)
    if effect.cue:
        effect = effect.but(cue=effect.cue.but(round=effect.cue.round + rounds))
    if effect.pulse:
        effect = effect.but(pulse=effect.pulse.but(next=effect.pulse.next + seconds))
    return effect


def _effect_dues(scene: Scene, waiting_since: int | None, until: float) -> Iterator[Due[Scene]]:
    for who, effect in effects.in_play(scene.table):
        if scene.game.time.is_frozen(who, effect):
            continue
        ends = _end_time(scene.table, effect, waiting_since)
        if ends is not None and ends <= until:
            what = f"{who.name}'s {effect.name} {scene.game.time.ending(effect)}"
            simple = not effect.marks and not effect.pulse and not effect.does
            yield Due(ends, Phase.ENDING, int(who.id), what, partial(_expire, who, effect), simple=simple)
        if effect.pulse:
            yield _pulse_due(scene, who, effect, effect.pulse)


def _end_time(table: GmTable, effect: Effect, waiting_since: int | None) -> int | None:
    if effect.cue and table.fight and waiting_since is not None:
        rounds_left = effect.cue.round - table.fight.round
        # One that would have ended later in the present round lasts for the first round of the wait.
        last_round = max(table.clock // ROUND + rounds_left, waiting_since // ROUND + 1)
        return max(last_round * ROUND, table.clock)
    return effect.ends


def _pulse_due(scene: Scene, who: Combatant, effect: Effect, pulse: Pulse) -> Due[Scene]:
    if pulse.heals:
        phase = Phase.RECOVERY
        what = f"{who.name}'s {effect.name} heals"
        idle = who.hp == who.max_hp
    else:
        phase = Phase.PULSE
        what = f"{who.name}'s {effect.name} hurts"
        if effect.does and pulse.amount == "0":
            what = f"{who.name}'s {effect.name} {'allows a save' if effect.does.save_ends else 'goes on'}"
        idle = scene.game.health.is_past_harm(who)
    happen = partial(_pulse, who, effect, idle)
    return Due(pulse.next, phase, int(who.id), what, happen, idle=idle, beat=(who.id, effect.name))


def _expire(who: Combatant, effect: Effect, scene: Scene, skip_to: int) -> None:
    who = scene[who]
    scene.game.time.expire(scene, who, who.effects[hyphenated(effect.name)])


def _pulse(who: Combatant, effect: Effect, idle: bool, scene: Scene, skip_to: int) -> None:
    """Apply one beat of a pulse. If it is `idle`, pass over all its beats up to `skip_to` instead."""
    effect = scene[who].effects[hyphenated(effect.name)]
    pulse = effect.pulse
    assert pulse
    beats = (skip_to - pulse.next) // pulse.every + 1 if idle else 1
    effects.update_effect(scene, who, effect.but(pulse=pulse.but(next=pulse.next + beats * pulse.every)))
    if not idle:
        scene.say("pulse", who, secret=effect.secret, name=effect.name, when=scene.when)
        scene.game.health.pulse(scene, scene[who], effect)


def _timer_dues(table: GmTable) -> Iterator[Due[Scene]]:
    for timer in table.timers.values():
        yield Due(timer.due, Phase.TIMER, timer.serial, timer.text, partial(_ring, timer))


def _ring(timer: Timer, scene: Scene, skip_to: int) -> None:
    """Log a timer that has come due. If it repeats, set it for its first time after `skip_to`."""
    if timer.table:
        # Any one roll may bring something, so none is skipped.
        skip_to = timer.due
        happening = roll_for(scene, timer)
        if happening and timer.halts:
            scene.happenings.append(happening)
    elif timer.roll:
        terms = scene.game.time.timer_terms(scene, timer.text)
        roll = scene.throw(None, timer.text, parse(timer.roll), terms)
        scene.say("timer rolls", roll=roll, secret=timer.secret, text=timer.text, when=scene.when)
    else:
        scene.say("timer due", secret=timer.secret, text=timer.text, when=scene.when)
    timers = {key: other for key, other in scene.table.timers.items() if other.serial != timer.serial}
    if timer.every:
        skipped = (skip_to - timer.due) // timer.every
        if skipped:
            scene.say("timer repeats", secret=timer.secret, text=timer.text, times=skipped)
        timers[str(timer.serial)] = timer.but(due=timer.due + (skipped + 1) * timer.every)
    scene.alter(timers=timers)
