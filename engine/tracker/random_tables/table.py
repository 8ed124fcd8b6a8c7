"""A random table, as it is once it has been read."""

from collections.abc import Sequence

from msgspec import Struct

HOUSE = "house"
"""The source of the tables that come with the program, and are no part of any game's rules."""


class Span(Struct, frozen=True):
    """The totals from `low` to `high`. None is an open end, as in "12 or more"."""

    low: int | None
    high: int | None

    def holds(self, total: int) -> bool:
        if self.low is not None and total < self.low:
            return False
        return self.high is None or total <= self.high


class Row(Struct, frozen=True):
    label: str
    """Its totals as the file writes them."""
    spans: tuple[Span, ...]
    text: str
    """Its result in Markdown, with any hooks and links."""
    line: int

    def holds(self, total: int) -> bool:
        return any(span.holds(total) for span in self.spans)


class Fault(Struct, frozen=True):
    """Something wrong at a line of a file, in a whole sentence."""

    line: int
    text: str


class RandomTable(Struct, frozen=True):
    name: str
    dice: str
    """Its dice as people name them, such as d66."""
    formula: str
    """The same in the dice language, such as d6*10+d6."""
    rows: tuple[Row, ...]
    line: int
    unread: tuple[Fault, ...] = ()
    """The rows whose totals cannot be read. A table that has any is not rolled on."""
    source: str = ""
    """The library's file that it comes from, or `HOUSE`. It is empty for an adventure's table."""
    heading: str = ""
    """What it is listed under."""

    def row_for(self, total: int, modified: bool = False) -> Row | None:
        """Find the row of a total. Where rows overlap, it is the first of them.

        A `modified` total that is off an end of the table gets the row at that end.
        """
        found = next((row for row in self.rows if row.holds(total)), None)
        if found or not modified or not self.rows:
            return found
        ends = ends_of(self.rows)
        return self.row_for(max(min(ends), min(total, max(ends))))


def ends_of(rows: Sequence[Row]) -> list[int]:
    """List each total at which one of these rows begins or ends."""
    return [end for row in rows for span in row.spans for end in (span.low, span.high) if end is not None]
