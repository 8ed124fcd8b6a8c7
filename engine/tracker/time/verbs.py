"""The verbs of the clock."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from engine.core.commands.kinds import DiceText, Kind, Prose, Whole, YesNo
from engine.core.commands.verb import Answer
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.text import MAX_NAME
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import RandomTableName, Suggested, TrackerScope
from engine.tracker.fight.order import slots
from engine.tracker.fight.stored import Fight
from engine.tracker.random_tables.hints import LONGEST_BREAK, standing_halt
from engine.tracker.random_tables.stored import Halt
from engine.tracker.roster.belongings import set_counter
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.solo.standing import between_fights
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.time import clock, effects
from engine.tracker.time.durations import DAY, HOUR, MINUTE, NIGHT, ROUND, Duration, Time, format_duration
from engine.tracker.time.stored import Timer
from engine.words import cited, listed

verb = SceneVerbs()

MAX_TIMERS = 50


class Hour(Kind[int]):
    """A time of day, as seconds since midnight."""

    shape = "HH:MM"

    def value(self, text: str, scope: Scope) -> int:
        found = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text)
        if not found:
            raise Malformed(f"{cited(text)} is not a time of day from 0:00 to 23:59.")
        return int(found[1]) * HOUR + int(found[2]) * MINUTE


Stops = Annotated[bool | None, YesNo(), "Stop if something happens"]


def _may_stop(scene: Scene, seconds: int, stop: bool | None) -> bool:
    """Say whether this time stops for interruptions. If so, an emergency allows no more than a round."""
    if stop is None:
        stop = scene.ctx.attended
    if stop and seconds > ROUND:
        emergencies = scene.game.time.emergencies(scene)
        scene.ctx.require(not emergencies, f"{listed(emergencies)}, so time passes a round at a time.")
    return stop


def wait_for(scene: Scene, seconds: int, stop: bool | None = None) -> None:
    """Let time pass that can be cut short. Unless `stop` says, it is so only for someone at the screen."""
    start = scene.table.clock
    reasons = clock.run(scene, seconds, may_stop=_may_stop(scene, seconds, stop), may_halt=stop is not False)
    _say_waited(scene, start, seconds, reasons)
    halt = standing_halt(scene.table)
    # A short wait in a broken night, as for bandaging, leaves the night to be resumed.
    if halt and halt.night:
        return
    if reasons and scene.happenings:
        _keep_for_resuming(scene, start + seconds, night=False)
    elif scene.table.halt and not scene.table.halt.night:
        scene.alter(halt=None)


def _keep_for_resuming(scene: Scene, end: int, night: bool) -> None:
    scene.alter(halt=Halt(scene.table.clock, end - scene.table.clock, night))
    if not scene.ctx.attended:
        scene.ctx.remark("resume lets the rest of it pass.")


def _say_waited(scene: Scene, start: int, wanted: int, reasons: list[str]) -> None:
    passed = scene.table.clock - start
    scene.say("waited", span=format_duration(passed), time=scene.table.time)
    if reasons:
        scene.ctx.remark(f"Time stops, {format_duration(wanted - passed)} early: {listed(reasons)}.")


def pass_time(scene: Scene, seconds: int) -> None:
    """Let all the time pass that some task takes. At the screen, refuse if it would be interrupted."""
    start = scene.table.clock
    may_stop = _may_stop(scene, seconds, None)
    reasons = clock.run(scene, seconds, may_stop=may_stop and not scene.ctx.force)
    if reasons:
        after = format_duration(scene.table.clock - start)
        scene.ctx.require(False, f"That would be cut short after {after}, when {listed(reasons)}.")
    scene.say("waited", span=format_duration(seconds), time=scene.table.time)


@verb("Let time pass", seats=between_fights())
def wait(
    scene: Scene, time: Annotated[Duration, Time(takes_rest=True), "How long"], *, stop: Stops = None
) -> None:
    """Let time pass. In the app, or with stop=yes, it stops when a hero needs help. It also stops when a
    timer rolls something on a random table, unless you give stop=no.
    """
    wait_for(scene, time.seconds, stop)


@verb("Sleep for the night", seats=between_fights())
def sleep(scene: Scene, *, stop: Stops = None) -> None:
    """Sleep for 8 hours, and refill counters that have a maximum. It can stop early, as `wait` does, and then
    gives no rest. If a random table stopped it, `resume` finishes the night.
    """
    may_stop = _may_stop(scene, NIGHT, stop)
    scene.game.time.fall_asleep(scene)
    _sleep_for(scene, NIGHT, may_stop, may_halt=stop is not False)


def _sleep_for(scene: Scene, seconds: int, may_stop: bool, may_halt: bool) -> None:
    """Sleep through what is left of a night, and give its rest if it comes to its end."""
    start = scene.table.clock
    scene.alter(halt=None)
    reasons = clock.run(scene, seconds, may_stop=may_stop, may_halt=may_halt)
    if reasons:
        _say_waited(scene, start, seconds, reasons)
        if scene.happenings:
            _keep_for_resuming(scene, start + seconds, night=True)
        return
    scene.game.time.wake(scene)
    for who in scene.table.roster():
        for counter in who.counters.values():
            if counter.most is not None and counter.count < counter.most:
                set_counter(scene, who, counter.but(count=counter.most))
    scene.say("slept", time=scene.table.time)


@verb("Resume the night or the wait")
def resume(scene: Scene, *, stop: Stops = None) -> None:
    """Let the rest of a night or a wait pass, after a roll on a random table stopped it. A night gives its
    rest at the end, once.
    """
    halt = scene.table.halt
    if halt is None:
        raise Illegal("There is no broken night or wait to resume.")
    scene.ctx.require(not scene.table.fight, "Time cannot go on in a fight. End it first.")
    too_long = f"The break has lasted more than {format_duration(LONGEST_BREAK)}. Sleep or wait afresh."
    scene.ctx.require(standing_halt(scene.table), too_long)
    if halt.night:
        may_stop = _may_stop(scene, halt.left, stop)
        scene.game.time.sleep_on(scene, halt.left)
        _sleep_for(scene, halt.left, may_stop, may_halt=stop is not False)
    else:
        wait_for(scene, halt.left, stop)


@verb("Set the time of day")
def time(
    scene: Scene,
    hour: Annotated[int, Hour(), "Time of day"],
    *,
    day: Annotated[int | None, Whole(1), "Day, if not today"] = None,
) -> None:
    """Say what time it is in the story. No time passes, and nothing falls due."""
    table = scene.table
    if day is None:
        day = (table.dawn + table.clock) // DAY + 1
    scene.alter(dawn=(day - 1) * DAY + hour - table.clock)
    scene.say("time set", time=scene.table.time)


@verb("Set a timer")
def timer(
    scene: Scene,
    time: Annotated[Duration, Time(), "Due in, such as 1h"],
    text: Annotated[str, Prose(), "Reminder"] = "",
    *,
    repeat: Annotated[bool, YesNo(), "Again and again"] = False,
    roll: Annotated[str | None, DiceText(), "Dice to roll then"] = None,
    secret: Annotated[bool, YesNo(), "For the GM alone"] = True,
    roll_on: Annotated[str | None, RandomTableName(), "Random table to roll on then"] = None,
    halts: Annotated[bool, YesNo(), "Stop time for a result"] = True,
) -> None:
    """A reminder on the game clock, such as a torch going out. Players see it only with secret=no.
    With roll-on=, it rolls on a random table, and a wait or a night stops if something happens.
    """
    if len(scene.table.timers) >= MAX_TIMERS:
        raise Illegal(f"A table has at most {MAX_TIMERS} timers.")
    table_name = ""
    if roll_on is None:
        scene.ctx.unused("halts", because="the timer rolls on no random table")
    elif roll:
        raise Malformed("A timer takes roll= or roll-on=, but not both.")
    else:
        # The first frame needs this module's agenda, but not the reading of random tables.
        from engine.tracker.random_tables.catalogue import Catalogue
        from engine.tracker.random_tables.rolling import require_readable

        table = Catalogue.at(scene.table, scene.ctx).find(roll_on).table
        require_readable(table)
        table_name = table.name
    if not text and not table_name:
        raise Malformed("TEXT is missing. Give the timer a reminder, as in: timer 1h The torch goes out")
    # Players may see a timer's words, and a table may be named after a place that they have not found.
    text = text or (table_name if secret else "A roll")
    made = Timer(
        text,
        due=scene.table.clock + time.seconds,
        serial=scene.next_serial(),
        every=time.seconds if repeat else 0,
        roll=roll or "",
        secret=secret,
        table=table_name,
        halts=halts or not table_name,
    )
    scene.alter(timers=scene.table.timers | {str(made.serial): made})
    span = format_duration(time.seconds)
    scene.say("timer", secret=secret, text=text, when=f"every {span}" if repeat else f"in {span}")


def _timer_texts(scope: TrackerScope) -> Iterable[str]:
    return (timer.text[:MAX_NAME] for timer in scope.table.timers.values())


@verb("Cancel a timer")
def cancel(scene: Scene, timer: Annotated[str, Suggested(_timer_texts), "Timer"]) -> None:
    """Cancel a timer. Of several with the same words, the soonest goes."""
    timers = scene.table.timers
    latest_first = sorted(timers.values(), key=lambda running: -running.due)
    soonest_by_text = {running.text: running for running in latest_first}
    cancelled = find(timer, [(text, "", running) for text, running in soonest_by_text.items()], "timer")
    scene.alter(timers={key: running for key, running in timers.items() if running is not cancelled})
    scene.say("timer cancelled", secret=cancelled.secret, text=cancelled.text)


class AgendaLine(NamedTuple):
    at: int
    turn: int
    """Its turn's place in the order, from 1. What comes by the clock has 0, and goes before any turn."""
    what: str
    when: str
    cue: str = ""
    """The moment within a round, as in "as Ada's turn starts"."""

    @property
    def exactly_when(self) -> str:
        return f"{self.when}, {self.cue}" if self.cue else self.when


def agenda(table: GmTable, ctx: Context[TrackerContent]) -> list[str]:
    """Word all that will fall due, soonest first."""
    return [f"{line.what} {line.exactly_when}" for line in agenda_lines(table, ctx)]


def agenda_lines(table: GmTable, ctx: Context[TrackerContent]) -> list[AgendaLine]:
    lines = list(_due_by_the_clock(Scene(table, ctx)))
    if table.fight:
        lines += _due_on_turns(table, table.fight)
    return sorted(lines, key=lambda line: (line.at, line.turn))


def _due_by_the_clock(scene: Scene) -> Iterator[AgendaLine]:
    for coming in clock.upcoming(scene):
        if coming.listed and not coming.idle:
            yield AgendaLine(coming.at, 0, coming.what, _how_soon(scene.table, coming.at))


def _how_soon(table: GmTable, at: int) -> str:
    seconds = at - table.clock
    if table.fight and seconds < MINUTE:
        return f"as round {table.fight.round + (seconds - 1) // ROUND} ends"
    return f"in {format_duration(seconds, units=2)}"


def _due_on_turns(table: GmTable, fight: Fight) -> Iterator[AgendaLine]:
    places = {slot: place for place, slot in enumerate(slots(table, fight), 1)}
    for who, effect in effects.in_play(table):
        cue = effect.cue
        if cue is None or effect.ends is not None:
            continue
        last_round = max(cue.round, fight.round)
        at = table.clock + (last_round - fight.round) * ROUND
        yield AgendaLine(
            at,
            turn=places.get(cue.who, 0),
            what=f"{who.name}'s {effect.name} ends",
            when=f"in round {last_round}",
            cue=f"as {effects.cue_in_words(table, cue)}",
        )


@verb("What falls due")
def due(scene: Scene) -> Answer:
    """List the timers and effects that are coming up, soonest first."""
    lines = agenda(scene.table, scene.ctx) or ["Nothing is due."]
    return Answer("\n".join([f"It is {scene.table.time}.", *lines]))
