"""The verbs of the clock."""

import re
from collections.abc import Iterable
from typing import Annotated

from engine.core.commands.kinds import DiceText, Kind, Prose, Whole, YesNo
from engine.core.commands.verb import Answer
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested, TrackerScope
from engine.tracker.fight.order import slots
from engine.tracker.roster.belongings import set_counter
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import GmTable, Timer, TrackerContent
from engine.tracker.time import clock, effects
from engine.tracker.time.durations import DAY, HOUR, MINUTE, NIGHT, ROUND, Duration, Time, spelled
from engine.words import cited

verb = SceneVerbs()

MAX_TIMERS = 50


class Hour(Kind[int]):
    shape = "HH:MM"

    def value(self, text: str, scope: Scope) -> int:
        found = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text)
        if not found:
            raise Malformed(f"{cited(text)} is not a time of day from 0:00 to 23:59.")
        return int(found[1]) * HOUR + int(found[2]) * MINUTE


def pass_time(scene: Scene, seconds: int) -> None:
    clock.run(scene, seconds)
    scene.say("waited", span=spelled(seconds), time=scene.table.time)


@verb("Let time pass")
def wait(scene: Scene, time: Annotated[Duration, Time(takes_rest=True), "How long"]) -> None:
    """Time passes, and all that falls due happens in order."""
    pass_time(scene, time.seconds)


@verb("Sleep for the night")
def sleep(scene: Scene) -> None:
    """A night of 8 hours. Counters that have a maximum refill."""
    scene.game.time.fall_asleep(scene)
    clock.run(scene, NIGHT)
    scene.game.time.wake(scene)
    for who in scene.table.roster():
        for counter in who.counters.values():
            if counter.most is not None and counter.count < counter.most:
                set_counter(scene, who, counter.but(count=counter.most))
    scene.say("slept", time=scene.table.time)


@verb("Set the time of day")
def time(
    scene: Scene,
    hour: Annotated[int, Hour(), "Time of day"],
    *,
    day: Annotated[int | None, Whole(1), "Day, if not today"] = None,
) -> None:
    """Say what time it is in the story. No time passes, and nothing falls due."""
    table = scene.table
    today = (table.dawn + table.clock) // DAY + 1
    scene.alter(dawn=((day or today) - 1) * DAY + hour - table.clock)
    scene.say("time set", time=scene.table.time)


@verb("Set a timer")
def timer(
    scene: Scene,
    time: Annotated[Duration, Time(), "Due in, such as 1h"],
    text: Annotated[str, Prose(), "Reminder"],
    *,
    repeat: Annotated[bool, YesNo(), "Again and again"] = False,
    roll: Annotated[str | None, DiceText(), "Dice to roll then"] = None,
    secret: Annotated[bool, YesNo(), "For the GM alone"] = True,
) -> None:
    """A reminder on the game clock, such as a torch going out. Players see it only with secret=no."""
    table = scene.table
    if len(table.timers) >= MAX_TIMERS:
        raise Illegal(f"A table has at most {MAX_TIMERS} timers.")
    made = Timer(
        text, table.clock + time.seconds, scene.next_serial(), time.seconds * repeat, roll or "", secret
    )
    scene.alter(timers=table.timers | {str(made.serial): made})
    scene.say(
        "timer", secret=secret, text=text, when=f"{'every' if repeat else 'in'} {spelled(time.seconds)}"
    )


def _timers(scope: TrackerScope) -> Iterable[str]:
    return (one.text[:200] for one in scope.table.timers.values())


@verb("Cancel a timer")
def cancel(scene: Scene, timer: Annotated[str, Suggested(_timers), "Timer"]) -> None:
    """Cancel a timer. Of several with the same words, the soonest goes."""
    table = scene.table
    soonest = {one.text: one for one in sorted(table.timers.values(), key=lambda one: -one.due)}
    gone = find(timer, [(text, "", one) for text, one in soonest.items()], "timer")
    scene.alter(timers={key: one for key, one in table.timers.items() if one is not gone})
    scene.say("timer cancelled", secret=gone.secret, text=gone.text)


def _soon(table: GmTable, seconds: int) -> str:
    if table.fight and seconds < MINUTE:
        return f"as round {table.fight.round + (seconds - 1) // ROUND} ends"
    return f"in {spelled(seconds, 2)}"


def agenda(table: GmTable, ctx: Context[TrackerContent]) -> list[str]:
    """All that will fall due, soonest first."""
    found = [
        ((due.at, 0), f"{due.what} {_soon(table, due.at - table.clock)}")
        for due in clock.coming(Scene(table, ctx))
        if due.listed and not due.idle
    ]
    if fight := table.fight:
        places = {slot: n for n, slot in enumerate(slots(table, fight), 1)}
        for who, effect in effects.everyones(table):
            if (cue := effect.cue) and effect.ends is None:
                at = table.clock + max(0, cue.round - fight.round) * ROUND
                turn = f"{effects.anchor_name(table, cue)}'s turn {cue.edge}s"
                ending = f"ends in round {max(cue.round, fight.round)}, as {turn}"
                found.append(((at, places.get(cue.who, 0)), f"{who.name}'s {effect.name} {ending}"))
    return [line for _, line in sorted(found, key=lambda pair: pair[0])]


@verb("What falls due")
def due(scene: Scene) -> Answer:
    """List all that will fall due, soonest first."""
    table = scene.table
    return Answer("\n".join([f"It is {table.time}.", *(agenda(table, scene.ctx) or ["Nothing is due."])]))
