"""The one clock: time passes, and all that is due happens in order."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Effect, GmTable, Timer
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import ROUND

MAX_STEPS = 2_000
REPEATS_LISTED = 24


def coming(scene: Scene, waiting: bool = False) -> list[Due[Scene]]:
    dues = [*_effects(scene, waiting), *_timers(scene.table), *scene.game.time.dues(scene)]
    return sorted(dues, key=lambda due: (due.at, due.phase, due.arrival))


def run(scene: Scene, seconds: int, waiting: bool = True) -> None:
    """`waiting` is time that passes outside the turns, where effects counted in rounds run down too."""
    end, rung = scene.table.clock + seconds, Counter[int]()
    scene.time_passing = True
    for _ in range(MAX_STEPS + 2 * sum(len(one.effects) for one in scene.table.characters.values())):
        dues = coming(scene, waiting)
        if not dues or dues[0].at > end:
            break
        due = dues[0]
        _tick(scene, due.at, waiting)
        scene.when = f"{scene.table.time.capitalize()}: " if waiting else ""
        if due.phase == Phase.TIMER:
            rung[due.arrival] += 1
            due.happen(scene, end if rung[due.arrival] >= REPEATS_LISTED else due.at)
        else:
            busy = (one.at - 1 for one in dues[1:] if not one.idle and one.phase != Phase.TIMER)
            due.happen(scene, max(due.at, min(end, next(busy, end))))
    else:
        raise Illegal(
            f"Over {MAX_STEPS:,} things would happen in that time. Wait less, or end a recurring effect."
        )
    _tick(scene, end, waiting)
    scene.time_passing, scene.when = False, ""


def _tick(scene: Scene, to: int, waiting: bool) -> None:
    was, fight = scene.table.clock, scene.table.fight
    rounds = to // ROUND - was // ROUND if waiting and fight else 0
    scene.alter(clock=to)
    for who, effect in effects.everyones(scene.table) if to > was else ():
        if scene.game.time.is_frozen(who, effect):
            effects.amend(scene, who, _postponed(effect, to - was, 0 if waiting else 1))
        elif effect.cue and rounds:
            effects.amend(scene, who, effect.but(cue=effect.cue.but(round=effect.cue.round - rounds)))


def _postponed(effect: Effect, seconds: int, rounds: int) -> Effect:
    return effect.but(
        ends=effect.ends and effect.ends + seconds,
        cue=effect.cue and effect.cue.but(round=effect.cue.round + rounds),
        pulse=effect.pulse and effect.pulse.but(next=effect.pulse.next + seconds),
    )


def _effects(scene: Scene, waiting: bool) -> Iterator[Due[Scene]]:
    table = scene.table
    for who, effect in effects.everyones(table):
        if scene.game.time.is_frozen(who, effect):
            continue
        ends = effect.ends
        if effect.cue and table.fight and waiting:
            ends = (table.clock // ROUND + max(1, effect.cue.round - table.fight.round)) * ROUND
        if ends is not None:
            yield Due(
                ends,
                Phase.ENDING,
                int(who.id),
                f"{who.name}'s {effect.name} {scene.game.time.ending(effect)}",
                partial(_expire, who, effect),
            )
        if pulse := effect.pulse:
            idle = who.hp == who.max_hp if pulse.heals else scene.game.health.is_past_harm(who)
            phase, what = (
                Phase.RECOVERY if pulse.heals else Phase.PULSE,
                f"{who.name}'s {effect.name} {'heals' if pulse.heals else 'hurts'}",
            )
            yield Due(pulse.next, phase, int(who.id), what, partial(_pulse, who, effect, idle), idle)


def _expire(who: Combatant, effect: Effect, scene: Scene, quiet_until: int) -> None:
    scene.game.time.expire(scene, scene[who], scene[who].effects[hyphenated(effect.name)])


def _pulse(who: Combatant, effect: Effect, idle: bool, scene: Scene, quiet_until: int) -> None:
    effect = scene[who].effects[hyphenated(effect.name)]
    assert effect.pulse
    pulse = effect.pulse
    beats = (quiet_until - pulse.next) // pulse.every + 1 if idle else 1
    effects.amend(scene, who, effect.but(pulse=pulse.but(next=pulse.next + beats * pulse.every)))
    if not idle:
        scene.say("pulse", who, secret=effect.secret, name=effect.name, when=scene.when)
        scene.game.health.pulse(scene, scene[who], effect)


def _timers(table: GmTable) -> Iterator[Due[Scene]]:
    return (
        Due(one.due, Phase.TIMER, one.serial, one.text, partial(_ring, one)) for one in table.timers.values()
    )


def _ring(timer: Timer, scene: Scene, skip_to: int) -> None:
    roll = scene.throw(None, timer.text, parse(timer.roll)) if timer.roll else None
    scene.say(
        "timer rolls" if roll else "timer due",
        roll=roll,
        secret=timer.secret,
        text=timer.text,
        when=scene.when,
    )
    timers = {key: one for key, one in scene.table.timers.items() if one.serial != timer.serial}
    if timer.every:
        if skipped := (skip_to - timer.due) // timer.every:
            scene.say("timer repeats", secret=timer.secret, text=timer.text, times=skipped)
        timers[str(timer.serial)] = timer.but(due=timer.due + (skipped + 1) * timer.every)
    scene.alter(timers=timers)
