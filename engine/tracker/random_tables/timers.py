"""Timers that roll on a random table."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.events import Event
from engine.refusal import Ambiguous, Unknown
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.scene import Scene
from engine.tracker.time.stored import Timer

_LONGEST_REASON = 100


def roll_for(scene: Scene, timer: Timer) -> str:
    """Make the roll of a timer that has come due. Return what has happened, or "" if nothing has."""
    # Most tables have no such timer, and start sooner without these.
    from engine.tracker.random_tables.catalogue import Catalogue
    from engine.tracker.random_tables.rolling import Unrollable, roll_on

    if scene.ctx.unlogged:
        return ""
    catalogue = Catalogue.at(scene.table, scene.ctx)
    try:
        roll_on(scene, catalogue, catalogue.find(timer.table), secret=timer.secret)
    except (Unknown, Ambiguous, Unrollable) as fault:
        # A table that has since been spoiled must not keep the clock, or a fight, from going on.
        cause = str(fault).replace("\n", " ").rstrip(".")
        scene.say("timer due", secret=True, text=f"{timer.text}, with no roll. {cause}", when=scene.when)
        return f"there could be no roll on {timer.table}"
    rolled = scene.events[-1]
    assert isinstance(rolled, TableRolled)
    if not rolled.eventful:
        return ""
    words = (rolled.told or rolled.result).rstrip(".")
    return words if len(words) <= _LONGEST_REASON else f"{words[:_LONGEST_REASON].rstrip()}…"


def with_quiet_rolls_folded(events: Sequence[Event], start: int) -> list[Event]:
    """Return a log that, from place `start` on, has one line for all of a table's rolls that were quiet."""
    counts: Counter[tuple[str, bool]] = Counter()
    last_places = {}
    quiet = {}
    for place, event in enumerate(events[start:], start):
        if isinstance(event, TableRolled) and not event.eventful:
            counts[event.table, event.secret] += 1
            last_places[event.table, event.secret] = place
            quiet[place] = event
    folded: list[Event] = []
    for place, event in enumerate(events):
        if place not in quiet:
            folded.append(event)
        elif last_places[quiet[place].table, event.secret] == place:
            folded.append(replace(quiet[place], times=counts[quiet[place].table, event.secret]))
    return folded
