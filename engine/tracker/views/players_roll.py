"""A roll for the players' screen, which says no more than its line in their log does."""

import re

from engine.core.events import DiceRolled, Event
from engine.tracker.events import Seen, TrackerEvent
from engine.tracker.state import Team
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
        roll["favors"] = _favored(event.who, event.whom, event.result.success)
    return roll


def _favored(who: Seen, whom: Seen | None, success: bool) -> Team | None:
    """Name the side that a roll is good for. A neutral's matters only to the one whom it is against."""
    if not who.neutral:
        return "foes" if success == who.foe else "party"
    if whom is None or whom.neutral or whom.hidden:
        return None
    return "party" if success == whom.foe else "foes"
