"""Which of a table's entries the log on the board shows."""

from itertools import islice

from engine.core.history import Entry, Past
from engine.tracker.events import TrackerEvent
from tui.widgets.log import ENTRIES_KEPT

_ENTRIES_READ = 100


def _only_passes_the_turn(entry: Entry) -> bool:
    return all(isinstance(event, TrackerEvent) and event.what == "turn" for event in entry.events)


def latest_entries(past: Past) -> list[Entry]:
    """List the latest entries that have an outcome, oldest first."""
    latest = islice(past.standing(), _ENTRIES_READ)
    worth_showing = (entry for entry in latest if not _only_passes_the_turn(entry))
    return list(islice(worth_showing, ENTRIES_KEPT))[::-1]
