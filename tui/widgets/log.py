"""The latest outcomes, one to a line under their rounds, with the newest at the bottom.

Textual's `RichLog` can only grow, and cannot lay out again. This one loses an entry to an undo.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from engine.core.history import Entry
from engine.log.entries import amended_by, is_outdated, rows_of
from engine.log.initiative import with_initiative_folded
from engine.log.rows import Row
from engine.words import counted
from tui.art.parts import SUM, heading
from tui.widgets.keybar import keys_of
from tui.widgets.log_line import paint_in_full, paint_lines
from tui.widgets.paint import KEY, MUTED, Part, cell, text
from tui.widgets.scroller import Scroller

ENTRIES_KEPT = 40
"""How many entries the log keeps."""

_MOST_ROWS_OF_ENTRY = 14
_LEAST_HEIGHT_FOR_HEADING = 4
_ROOMY_HEIGHT = 7
_UNTITLED = "Log"
_MORE = "… and"


class _Line(NamedTuple):
    """A line of the log. It is painted only when it comes into view."""

    row: Row
    part: int
    """Which of the row's lines it is, since a long note has several."""
    outdated: bool
    margin: str
    section: str
    is_newest: bool


class Log(Scroller):
    DEFAULT_CSS = "Log { height: 1fr; }"

    def __init__(
        self, mark: Callable[[Entry], str] | None = None, classes: str = "", *, wraps: bool = False
    ) -> None:
        """`mark` gives up to three characters for an entry's margin, such as its turn.

        A log that `wraps` gives a long row further lines, instead of cutting it short.
        """
        super().__init__(classes=classes)
        self._mark = mark
        self._wraps = wraps
        self._entries: Sequence[Entry] = ()
        self._rows_by_number: dict[int, list[Row]] = {}
        self._lines: list[_Line] = []
        self._has_key = False
        """Whether the page has a key for the whole log, which those for onlookers have not."""

    def on_mount(self) -> None:
        self._has_key = any(entry.action == "log" for entry in keys_of(self.screen))

    def show(self, entries: Sequence[Entry]) -> None:
        """Shows the last of `entries`, which come oldest first."""
        latest = entries[-ENTRIES_KEPT:]
        if [entry.number for entry in latest] == [entry.number for entry in self._entries]:
            return
        known = self._rows_by_number
        self._rows_by_number = {
            entry.number: known[entry.number] if entry.number in known else _rows_shown(entry)
            for entry in latest
        }
        self._entries = latest
        self._lay_out()
        self.repaint()

    def shows_all_of_newest(self) -> bool:
        """Say whether every line of the newest entry is in view."""
        newest = [line for line in self._lines if line.is_newest]
        was_cut = any(line.row.lead.startswith(_MORE) for line in newest)
        return len(newest) <= self.room and not was_cut

    def resized(self) -> None:
        self._lay_out()

    @property
    def _row_width(self) -> int:
        """The columns between the margin and the scroll bar."""
        margin = 4 if self._mark else 1
        return max(self.size.width - margin - 1, 8)

    @property
    def _is_wrapping(self) -> bool:
        """Whether long rows get further lines. A log that is hidden has no width to wrap them to."""
        return self._wraps and self.size.width > 0

    def _painted(self, row: Row, outdated: bool) -> list[Content]:
        paint = paint_in_full if self._is_wrapping else paint_lines
        return paint(row, self._row_width, outdated)

    def _lay_out(self) -> None:
        """Lists the lines, and scrolls to the end."""
        self.fixed = 1 if self.size.height >= _LEAST_HEIGHT_FOR_HEADING else 0
        self._lines = []
        section = self._first_section()
        amendments = [(entry.number, number) for entry in self._entries for number in amended_by(entry)]
        for entry in self._entries:
            amended_since = {number for by, number in amendments if by > entry.number}
            margin = f"{self._mark(entry).strip('·'):>3} " if self._mark else " "
            is_newest = entry is self._entries[-1]
            for row in self._rows_by_number[entry.number]:
                if row.kind == "round":
                    section = row.lead
                outdated = is_outdated(row, entry, amended_since)
                may_be_long = self._is_wrapping or row.kind in ("note", "due")
                height = len(self._painted(row, outdated)) if may_be_long else 1
                for part in range(height):
                    self._lines.append(_Line(row, part, outdated, margin, section, is_newest))
                    margin = " " * len(margin)
        ends_in_heading = len(self._lines) > 1 and self._lines[-1].row.kind == "round"
        if ends_in_heading and self.size.height < _ROOMY_HEIGHT:
            # A short log cannot spare a line for a round in which nothing has happened yet.
            self._lines.pop()
        self.count = len(self._lines)
        self.scroll_lines(self.count)

    def _first_section(self) -> str:
        """Names the round that the oldest rows belong to, which the next heading tells."""
        for rows in self._rows_by_number.values():
            for row in rows:
                if row.kind == "round":
                    number = row.lead.removeprefix("Round ")
                    return f"Round {int(number) - 1}" if number.isdecimal() and number != "1" else _UNTITLED
        return _UNTITLED

    def draw(self, size: Size) -> list[Content]:
        in_view = self._lines[self.first : self.first + self.room]
        top = []
        if self.fixed:
            section = in_view[0].section if in_view else _UNTITLED
            if in_view and in_view[0].row.kind == "round":
                # The rows above that heading are out of view, so it may be the top line itself.
                del in_view[0]
            top = [heading(section.upper(), size.width - 1, self._aside(size))]
        if not self._lines:
            return [*top, text((" Nothing has happened yet.", MUTED))]
        return self.with_bar([*top, *(self._paint(line, size.width - 1) for line in in_view)], size)

    def _aside(self, size: Size) -> Part:
        if not self._has_key:
            return ""
        if self.first and size.height < _ROOMY_HEIGHT:
            return text(("l", KEY), (f" for {counted(self.first, 'earlier line')}", SUM))
        return text(("l", KEY), (" opens the whole log", SUM))

    def _paint(self, line: _Line, width: int) -> Content:
        if line.row.kind == "round":
            return heading(line.row.lead.upper(), width)
        painted = text((line.margin, SUM), self._painted(line.row, line.outdated)[line.part])
        return cell(painted, width).stylize_before("on $surface") if line.is_newest else painted


def _rows_shown(entry: Entry) -> list[Row]:
    """An entry's rows, cut short so that one large action cannot fill the log.

    Turns are left to the whole log, since each row names who acted.
    """
    rows = with_initiative_folded([row for row in rows_of(entry) if row.kind != "turn"])
    if len(rows) <= _MOST_ROWS_OF_ENTRY:
        return rows
    kept = _MOST_ROWS_OF_ENTRY - 2
    left_out = rows[kept:-1]
    last_heading = [row for row in left_out if row.kind == "round"][-1:]
    more = Row("plain", f"{_MORE} {len(left_out)} more (l reads them).")
    return [*rows[:kept], more, *last_heading, rows[-1]]
