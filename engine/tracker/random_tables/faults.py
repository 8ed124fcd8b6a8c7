"""The chance of each row of a random table, and what is wrong with the table."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from engine.dice.expression import Sum, parse
from engine.dice.odds import spread_of
from engine.dice.spread import NoOdds, Spread
from engine.tracker.random_tables.table import Fault, RandomTable, Row, Span
from engine.words import listed


class _Stretch(Struct):
    """Neighbouring totals that the dice can give, and that belong to the same rows."""

    span: Span
    chance: Fraction
    rows: list[Row]


def row_chances(table: RandomTable, mod: int = 0) -> dict[Row, Fraction]:
    """Work out the exact chance of each row. There are none if the dice have no exact odds."""
    try:
        stretches = _stretches(table, mod)
    except NoOdds:
        return {}
    chances = dict.fromkeys(table.rows, Fraction(0))
    for stretch in stretches:
        row = stretch.rows[0] if stretch.rows else None
        if row is None and mod and stretch.span.low is not None:
            row = table.row_for(stretch.span.low, modified=True)
        if row:
            chances[row] += stretch.chance
    return chances


def faults_of(table: RandomTable) -> list[Fault]:
    """List a table's unreadable rows, or else its gaps and overlaps, in order of line."""
    if table.unread:
        return [Fault(fault.line, f"{table.name}: {fault.text}") for fault in table.unread]
    if not table.rows:
        return [Fault(table.line, f"{table.name} has no rows.")]
    try:
        stretches = _stretches(table)
    except NoOdds:
        return []

    faults = []
    shared: dict[tuple[Row, Row], list[Span]] = {}
    line = table.rows[0].line
    for stretch in stretches:
        if not stretch.rows:
            faults.append(Fault(line, f"{table.name} has a gap: no row covers {_worded(stretch.span)}."))
            continue
        line = stretch.rows[0].line
        for later in stretch.rows[1:]:
            shared.setdefault((stretch.rows[0], later), []).append(stretch.span)
    for (first, later), spans in shared.items():
        totals = listed(map(_worded, spans))
        overlap = (
            f"{table.name} has an overlap: the rows {first.label} and {later.label} both cover {totals}."
        )
        faults.append(Fault(later.line, overlap))

    reached = {row for stretch in stretches for row in stretch.rows}
    for row in table.rows:
        # An open end shows that the table expects a modifier, which may reach any row.
        if row not in reached and not _has_open_end(table):
            faults.append(
                Fault(row.line, f"{table.name} has a row that {table.dice} cannot reach: {row.label}.")
            )
    return sorted(faults, key=lambda fault: fault.line)


def _has_open_end(table: RandomTable) -> bool:
    return any(span.low is None or span.high is None for row in table.rows for span in row.spans)


def _worded(span: Span) -> str:
    if span.low is None:
        return "any total" if span.high is None else f"{span.high} or less"
    if span.high is None:
        return f"{span.low} or more"
    return str(span.low) if span.low == span.high else f"{span.low} to {span.high}"


def _stretches(table: RandomTable, mod: int = 0) -> list[_Stretch]:
    """Cut the totals wherever a row begins or ends, and find the rows of each piece."""
    spread = spread_of(Sum((parse(table.formula), mod)))
    spans = [span for row in table.rows for span in row.spans]
    starts = {span.low for span in spans if span.low is not None}
    starts |= {span.high + 1 for span in spans if span.high is not None}
    cuts = sorted(starts)

    stretches = []
    edges: list[int | None] = [None, *cuts, None]
    for low, beyond in pairwise(edges):
        reaching = Fraction(1) if low is None else spread.at_least(low)
        passing = Fraction(0) if beyond is None else spread.at_least(beyond)
        span = _within(spread, low, None if beyond is None else beyond - 1)
        stretches.append(_Stretch(span, reaching - passing, []))
    for row in table.rows:
        for span in row.spans:
            first = 0 if span.low is None else bisect_right(cuts, span.low)
            last = len(cuts) if span.high is None else bisect_left(cuts, span.high + 1)
            for stretch in stretches[first : last + 1]:
                if not stretch.rows or stretch.rows[-1] is not row:
                    stretch.rows.append(row)
    return [stretch for stretch in stretches if stretch.chance]


def _within(spread: Spread, low: int | None, high: int | None) -> Span:
    """Trim a span to the least and the most that the dice can give."""
    if spread.least is not None:
        low = spread.least if low is None else max(low, spread.least)
    if spread.most is not None:
        high = spread.most if high is None else min(high, spread.most)
    return Span(low, high)
