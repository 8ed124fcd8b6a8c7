"""A roll for the players' screen, which says no more than its line in their log does."""

import re

from engine.core.events import DiceRolled, Event
from engine.tracker.events import TrackerEvent
from engine.tracker.views.shapes import RollView


def first_roll(public_events: list[Event]) -> RollView | None:
    """Find an entry's own roll, which comes before any that follows from it."""
    for event in public_events:
        if isinstance(event, DiceRolled):
            return RollView(line=event.for_players(), total=event.total, outcome="", favors=None)
        if isinstance(event, TrackerEvent) and (check := _check(event)):
            return check
    return None


def _check(event: TrackerEvent) -> RollView | None:
    if not (event.result and event.who):
        return None
    line = event.for_players()
    if not line:
        return None
    phrase = event.PHRASES[event.what]
    roll = RollView(line=line, total=None, outcome="", favors=None)
    if not event.who.foe and "{total}" in phrase.own:
        roll["total"] = event.open_total
    if "outcome" in event.facts:
        # The line ends with the outcome, less anything that only the GM may know of it.
        roll["outcome"] = re.split("[.:] ", line)[-1].removesuffix(".")
        roll["favors"] = "foes" if event.result.success == event.who.foe else "party"
    return roll
