"""What a command came to, in a sentence or two, for a page that has no log."""

from collections.abc import Sequence

from engine.core.events import Event
from engine.core.history import Entry
from engine.log.entries import rows_of
from engine.log.rows import Row, joined


def report_of(events: Sequence[Event]) -> str:
    """Word every outcome first, and only then the causes and sums, which a short notice may cut off."""
    rows = [row for row in rows_of(Entry(0, "", (), tuple(events))) if row.kind != "round"]
    outcomes = [_outcome(row) for row in rows]
    workings = dict.fromkeys(_working(row) for row in rows)
    return " ".join(filter(None, [*outcomes, *workings]))


def _outcome(row: Row) -> str:
    return f"{joined(row.outcome, row.left)}." if row.gist else row.lead


def _working(row: Row) -> str:
    check = " ".join(row.check.split())
    working = " · ".join(filter(None, [row.cause, check, row.dice]))
    return f"({working})" if working else ""
