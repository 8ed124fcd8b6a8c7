"""The sheet as a widget, with a cursor that can stand on any of its lines."""

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from engine.tracker.views.sheet_line import SheetLine
from tui.art.look import look_of
from tui.screen import SMALLEST, TALL
from tui.tracker.sheet.layout import Block, Subject, fitting_layout
from tui.widgets.paint import cell
from tui.widgets.rows import CURSOR_KEYS
from tui.widgets.scroller import Scroller

_FRAME_ROWS = 4
_CONTEXT_ROWS = 2
"""How much stays in view above and below the cursor."""


class SheetCanvas(Scroller, can_focus=True):
    BINDINGS = [*CURSOR_KEYS]

    class Moved(Message):
        """The user moved the cursor."""

    class Chosen(Message):
        """The selected line was clicked."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._blocks: list[Block] = []
        self._painted: dict[tuple[int, bool], list[Content]] = {}
        self.selected = next(line for line in subject.lines if line.place == "headline")

    @property
    def _stops(self) -> list[Block]:
        """The blocks on which the cursor can stand."""
        return [block for block in self._blocks if block.line]

    @property
    def _cursor(self) -> int:
        return next(index for index, block in enumerate(self._stops) if block.line is self.selected)

    def show(self, subject: Subject) -> None:
        """Show new lines. The cursor stays on the line of the same name, or else where it was."""
        place = self._cursor if self._blocks else 0
        self._subject = subject
        self._lay_out()
        self.selected = self._line_like(self.selected, place)
        self._scroll_to_cursor()
        self.repaint()

    def _line_like(self, wanted: SheetLine, place: int) -> SheetLine:
        """Find a line, which may be from before the sheet last changed, or else the one nearest `place`."""
        lines = [block.line for block in self._stops if block.line]

        def unlikeness(index: int) -> tuple[bool, bool, int]:
            line = lines[index]
            return line is not wanted, _name_of(line) != _name_of(wanted), abs(index - place)

        return lines[min(range(len(lines)), key=unlikeness)]

    def _lay_out(self) -> None:
        # The cursor needs the order of the lines even before there is a size. One column is the scroll bar's.
        width = max(self.size.width, SMALLEST.width) - 1
        # The widget's own height changes with each notice, and the layout should not.
        size = Size(width, self.app.size.height - _FRAME_ROWS)
        layout = fitting_layout(self._subject, size, look_of(self), roomy=self.app.size.height >= TALL)
        self._blocks = layout.blocks
        self._painted = {}
        self.count = layout.height

    def resized(self) -> None:
        self._lay_out()
        if self._stops[self._cursor].region.bottom + _CONTEXT_ROWS <= self.room:
            # A smaller size may have scrolled the sheet, which there is no longer a reason for.
            self.first = 0
        self._scroll_to_cursor()

    def _scroll_to_cursor(self) -> None:
        if self.size.height:
            region = self._stops[self._cursor].region
            first = max(self.first, region.bottom + _CONTEXT_ROWS - self.room)
            self.scroll_lines(min(first, region.y - _CONTEXT_ROWS - 1))

    def select(self, line: SheetLine | None) -> None:
        if line:
            self.selected = self._line_like(line, self._cursor)
            self._scroll_to_cursor()
            self.repaint()
            self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        stops = self._stops
        self.select(stops[max(0, min(self._cursor + by, len(stops) - 1))].line)

    def move_by_section(self, by: int) -> None:
        """Go to the start of the next section, or of the previous one, round and round."""
        starts: dict[str, Block] = {}
        for block in self._stops:
            starts.setdefault(block.group, block)
        groups = list(starts)
        here = groups.index(self._stops[self._cursor].group)
        self.select(starts[groups[(here + by) % len(groups)]].line)

    def move_sideways(self, by: int) -> None:
        """Go to the nearest line to the right, or to the left."""
        here = self._stops[self._cursor].region
        if by > 0:
            beyond = [block for block in self._stops if block.region.x >= here.right]
        else:
            beyond = [block for block in self._stops if block.region.right <= here.x]
        if beyond:
            nearest = min(
                beyond, key=lambda block: (abs(block.region.y - here.y), abs(block.region.x - here.x))
            )
            self.select(nearest.line)

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place is None or self.over_bar(event):
            return
        # A later block is drawn over an earlier one.
        for block in reversed(self._stops):
            if block.region.contains(place.x, place.y + self.first):
                if block.line is self.selected:
                    self.post_message(self.Chosen())
                self.select(block.line)
                return

    def draw(self, size: Size) -> list[Content]:
        pieces: list[list[tuple[int, Content]]] = [[] for _ in range(size.height)]
        for index, block in enumerate(self._blocks):
            region = block.region
            if region.bottom > self.first and region.y < self.first + size.height:
                for y, piece in enumerate(self._paint(index), region.y - self.first):
                    if 0 <= y < size.height:
                        pieces[y].append((region.x, piece))
        return self.with_bar([_joined(row) for row in pieces], size)

    def _paint(self, index: int) -> list[Content]:
        block = self._blocks[index]
        selected = block.line is self.selected
        if (index, selected) not in self._painted:
            rows = block.paint(selected)[: block.region.height]
            self._painted[index, selected] = [cell(row, block.region.width) for row in rows]
        return self._painted[index, selected]


def _name_of(line: SheetLine) -> tuple[str, str]:
    return line.section, line.label


def _joined(pieces: list[tuple[int, Content]]) -> Content:
    """Set pieces on one row, each from its own column. One that starts inside another covers its end."""
    row = Content()
    for x, piece in sorted(pieces, key=lambda placed: placed[0]):
        row = row.truncate(x, pad=True) + piece
    return row
