"""The one clock: time passes, and all that is due happens in order.

Time passes either as a round of a fight ends, or by `waiting`, outside the turns. Effects that are
counted in rounds run down with the turns in the first case, and with the clock in the second.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Effect, GmTable, Pulse, Timer
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import ROUND

MAX_STEPS = 2_000
REPEATS_LISTED = 24
"""How often a repeating timer is logged in one wait, before the rest of its rings are only counted."""


def upcoming(scene: Scene, waiting: bool = False) -> list[Due[Scene]]:
    """List what effects, timers and the game's own rules will next bring about, soonest first."""
    dues = [*_effect_dues(scene, waiting), *_timer_dues(scene.table), *scene.game.time.dues(scene)]
    return sorted(dues, key=lambda due: (due.at, due.phase, due.arrival))


def run(scene: Scene, seconds: int, waiting: bool = True) -> None:
    """Let time pass, stopping at each thing that falls due to make it happen."""
    end = scene.table.clock + seconds
    rings_by_timer: Counter[int] = Counter()
    effect_count = sum(len(who.effects) for who in scene.table.characters.values())
    scene.time_passing = True
    for _ in range(MAX_STEPS + 2 * effect_count):
        dues = upcoming(scene, waiting)
        if not dues or dues[0].at > end:
            break
        due = dues[0]
        _move_clock(scene, due.at, waiting)
        scene.when = f"{scene.table.time.capitalize()}: " if waiting else ""
        if due.phase == Phase.TIMER:
            rings_by_timer[due.arrival] += 1
            skip_to = end if rings_by_timer[due.arrival] >= REPEATS_LISTED else due.at
        else:
            skip_to = max(due.at, _quiet_until(dues[1:], end))
        due.happen(scene, skip_to)
    else:
        raise Illegal(
            f"Over {MAX_STEPS:,} things would happen in that time. Wait less, or end a recurring effect."
        )
    _move_clock(scene, end, waiting)
    scene.time_passing = False
    scene.when = ""


def _quiet_until(dues: list[Due[Scene]], end: int) -> int:
    """Return the last second, up to `end`, before any of these could change a character."""
    for due in dues:
        if not due.idle and due.phase != Phase.TIMER:
            return min(end, due.at - 1)
    return end


def _move_clock(scene: Scene, to: int, waiting: bool) -> None:
    """Set the clock, and keep in step the effects that are frozen or counted in rounds."""
    start = scene.table.clock
    scene.alter(clock=to)
    if to <= start:
        return
    rounds_waited = to // ROUND - start // ROUND if waiting and scene.table.fight else 0
    for who, effect in effects.in_play(scene.table):
        if scene.game.time.is_frozen(who, effect):
            effects.amend(scene, who, _postponed(effect, seconds=to - start, rounds=0 if waiting else 1))
        elif effect.cue and rounds_waited:
            cue = effect.cue.but(round=effect.cue.round - rounds_waited)
            effects.amend(scene, who, effect.but(cue=cue))


def _postponed(effect: Effect, seconds: int, rounds: int) -> Effect:
    if effect.ends:
        effect = effect.but(ends=effect.ends + seconds)
    if effect.cue:
        effect = effect.but(cue=effect.cue.but(round=effect.cue.round + rounds))
    if effect.pulse:
        effect = effect.but(pulse=effect.pulse.but(next=effect.pulse.next + seconds))
    return effect


def _effect_dues(scene: Scene, waiting: bool) -> Iterator[Due[Scene]]:
    for who, effect in effects.in_play(scene.table):
        if scene.game.time.is_frozen(who, effect):
            continue
        ends = _end_time(scene.table, effect, waiting)
        if ends is not None:
            what = f"{who.name}'s {effect.name} {scene.game.time.ending(effect)}"
            yield Due(ends, Phase.ENDING, int(who.id), what, partial(_expire, who, effect))
        if effect.pulse:
            yield _pulse_due(scene, who, effect, effect.pulse)


def _end_time(table: GmTable, effect: Effect, waiting: bool) -> int | None:
    if effect.cue and table.fight and waiting:
        rounds_left = max(1, effect.cue.round - table.fight.round)
        return (table.clock // ROUND + rounds_left) * ROUND
    return effect.ends


def _pulse_due(scene: Scene, who: Combatant, effect: Effect, pulse: Pulse) -> Due[Scene]:
    if pulse.heals:
        phase = Phase.RECOVERY
        what = f"{who.name}'s {effect.name} heals"
        idle = who.hp == who.max_hp
    else:
        phase = Phase.PULSE
        what = f"{who.name}'s {effect.name} hurts"
        idle = scene.game.health.is_past_harm(who)
    return Due(pulse.next, phase, int(who.id), what, partial(_pulse, who, effect, idle), idle=idle)


def _expire(who: Combatant, effect: Effect, scene: Scene, skip_to: int) -> None:
    who = scene[who]
    scene.game.time.expire(scene, who, who.effects[hyphenated(effect.name)])


def _pulse(who: Combatant, effect: Effect, idle: bool, scene: Scene, skip_to: int) -> None:
    """Apply one beat of a pulse. If it is `idle`, pass over all its beats up to `skip_to` instead."""
    effect = scene[who].effects[hyphenated(effect.name)]
    pulse = effect.pulse
    assert pulse
    beats = (skip_to - pulse.next) // pulse.every + 1 if idle else 1
    effects.amend(scene, who, effect.but(pulse=pulse.but(next=pulse.next + beats * pulse.every)))
    if not idle:
        scene.say("pulse", who, secret=effect.secret, name=effect.name, when=scene.when)
        scene.game.health.pulse(scene, scene[who], effect)


def _timer_dues(table: GmTable) -> Iterator[Due[Scene]]:
    for timer in table.timers.values():
        yield Due(timer.due, Phase.TIMER, timer.serial, timer.text, partial(_ring, timer))


def _ring(timer: Timer, scene: Scene, skip_to: int) -> None:
    """Log a timer that has come due. If it repeats, set it for its first time after `skip_to`."""
    roll = scene.throw(None, timer.text, parse(timer.roll)) if timer.roll else None
    phrase = "timer rolls" if roll else "timer due"
    scene.say(phrase, roll=roll, secret=timer.secret, text=timer.text, when=scene.when)
    timers = {key: other for key, other in scene.table.timers.items() if other.serial != timer.serial}
    if timer.every:
        skipped = (skip_to - timer.due) // timer.every
        if skipped:
            scene.say("timer repeats", secret=timer.secret, text=timer.text, times=skipped)
        timers[str(timer.serial)] = timer.but(due=timer.due + (skipped + 1) * timer.every)
    scene.alter(timers=timers)
