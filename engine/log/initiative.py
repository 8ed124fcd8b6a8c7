"""The rows for a roll of initiative that is stored as one event for everyone."""

from itertools import groupby

from engine.log.rows import Row, with_minus
from engine.patterns import lazy_pattern
from engine.tracker.events import TrackerEvent
from engine.words import plain_minus

_ROLL = lazy_pattern(r"(.+?): (?:(.*?) = )??(-?\d+)(?:, |$)")
"""Matches `Brona: 2`, and `The party: d20 [12] + Initiative 1 = 13`."""
_AFTER_NAME = ": initiative"


def initiative_rows(event: TrackerEvent) -> list[Row]:
    """Make a row for each character or side."""
    return [
        Row("initiative", name + _AFTER_NAME, with_minus(total), cause=working, secret=event.secret)
        for name, working, total in _ROLL.findall(str(event.facts["rolls"]))
    ]


def with_initiative_folded(rows: list[Row]) -> list[Row]:
    """Make one row of each run of initiatives, for a log that stands beside the order of turns."""
    folded: list[Row] = []
    for kind, run in groupby(rows, key=lambda row: row.kind):
        if kind == "initiative":
            folded.append(_one_row(list(run)))
        else:
            folded += run
    return folded


def _one_row(rows: list[Row]) -> Row:
    if len(rows) == 1:
        return rows[0]
    highest_first = sorted(rows, key=lambda row: -int(plain_minus(row.gist)))
    first, *rest = [f"{row.lead.removesuffix(_AFTER_NAME)} ({row.gist})" for row in highest_first]
    return Row("initiative", "Initiative:", first, cause=f"then {', '.join(rest)}", secret=rows[0].secret)
