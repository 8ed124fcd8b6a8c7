"""Chances, and what a choice would make of them."""

from collections.abc import Sequence

from textual.content import Content

from tui.art.parts import ACT_HERE, LABEL, SUM, meter, whole_percent
from tui.tracker.choosing.options import Odds
from tui.widgets.paint import Part, cell, text

_ROOMY_COLUMN = 12


def becoming(before: Part, after: str | None, arrow: str = " → ") -> Content:
    """Show a value, and then what it would become, if anything."""
    if after is None:
        return text(before)
    return text(before, (f"{arrow}{after}", ACT_HERE))


def odds_in_words(odds: Odds, tight: bool = False) -> Content:
    now = whole_percent(odds.now)
    style = "bold" if odds.now else SUM
    if odds.then is None or whole_percent(odds.then) == now:
        return text((now, style))
    if tight:
        return becoming((now.removesuffix("%"), style), whole_percent(odds.then), "→")
    return becoming((now, style), whole_percent(odds.then))


def column_titles(titles: Sequence[tuple[str, int]], column: int) -> Content:
    """Name each difficulty and its number over a column, or give the numbers alone over narrow ones."""
    line = text()
    for place, (name, number) in enumerate(titles, start=1):
        label = name.title() if column >= _ROOMY_COLUMN else "vs"
        # A long name pushes the next one along, and does not lose its number.
        line = text(line, (f"{label} ", LABEL), (str(number), "bold"), " ")
        line = line.pad_right(max(0, place * column - line.cell_length))
    return line.rstrip()


def odds_row(row: Sequence[Odds], column: int) -> Content:
    return text(*(cell(odds_in_words(odds, tight=column < _ROOMY_COLUMN), column) for odds in row))


def meter_row(row: Sequence[Odds], column: int, color: str) -> Content:
    return text(*(cell(meter(odds.now, column - 2, color), column) for odds in row))
