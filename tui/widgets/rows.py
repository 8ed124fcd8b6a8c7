"""A list with a cursor, which paints only the rows in view.

Textual's `OptionList` and `DataTable` must be given every row, again after each change. Here a turn with
300 combatants costs little more than one with 30, as docs/performance.md shows.
"""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, text, wrapped
from tui.widgets.scroller import Scroller

CURSOR_KEYS = [
    Binding("up", "move(-1)", show=False),
    Binding("down", "move(1)", show=False),
    Binding("pageup", "move(-10)", show=False),
    Binding("pagedown", "move(10)", show=False),
    Binding("home", "move(-1000000)", show=False),
    Binding("end", "move(1000000)", show=False),
]
"""For a list that has the focus itself."""

LIST_KEYS = [
    key("down,tab", "move(1)", "select", shown="↑↓"),
    Binding("up,shift+tab", "move(-1)", show=False),
    Binding("pagedown", "move(10)", show=False),
    Binding("pageup", "move(-10)", show=False),
]
"""For a dialog whose list follows a line of typing, which keeps the focus."""


class Rows(Scroller, can_focus=True):
    COMPONENT_CLASSES = {"rows--cursor"}
    BINDINGS = [*CURSOR_KEYS]

    class Moved(Message):
        """The user moved the cursor."""

    class Chosen(Message):
        """The selected row was clicked."""

    def __init__(
        self,
        row: Callable[[int, int], Content],
        header: Callable[[int], Content] | None = None,
        empty: str = "",
        title: str = "",
        one_click: bool = False,
    ) -> None:
        """`row` paints from an index and a width, and `header` from a width.

        `empty` shows when there are no rows. With `one_click`, a click chooses a row that was not selected.
        """
        super().__init__(classes="box" if title else "", title=title)
        self._row = row
        self._header = header
        self._one_click = one_click
        self.empty = empty
        self.fixed = 1 if header else 0
        self.cursor = 0
        self.selectable = True
        self.boxes = 0
        """How many columns at the left hold tick boxes, where one click always chooses."""
        self._indented: dict[int, tuple[Content, Content]] = {}
        """The rows in view, each as it was painted and with its indent. Some painters keep their rows."""

    def show(self, count: int, cursor: int | None = None, ahead: bool = False) -> None:
        """Repaints with `count` rows, and moves the cursor if one is given.

        With `ahead`, a cursor that leaves the view comes back near its top, to show what follows.
        """
        if cursor is None:
            cursor = self.cursor
        self.count = count
        self.cursor = max(0, min(cursor, count - 1))
        self._scroll_to_cursor(ahead)
        self.repaint()

    def _scroll_to_cursor(self, ahead: bool) -> None:
        self._bring_into_view(self.cursor, ahead)

    def _bring_into_view(self, row: int, ahead: bool) -> None:
        height = self.size.height
        if not height:
            return
        margin = min(2, height // 4)
        earliest_first = row + margin + 1 - self.room
        in_view = earliest_first <= self.first <= row
        if ahead and not in_view:
            self.scroll_lines(row - margin)
        else:
            self.scroll_lines(min(row, max(self.first, earliest_first)))

    def resized(self) -> None:
        self._scroll_to_cursor(ahead=False)

    def action_move(self, by: int) -> None:
        self.show(self.count, self.cursor + by)
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place is None or place.y < self.fixed or self.over_bar(event):
            return
        index = place.y - self.fixed + self.first
        if index < self.count:
            chosen = self._one_click or index == self.cursor or place.x < self.boxes
            self.action_move(index - self.cursor)
            if chosen:
                self.post_message(self.Chosen())

    def draw(self, size: Size) -> list[Content]:
        if not self.count:
            return wrapped(Content.styled(self.empty, MUTED), max(size.width, 8))
        width = size.width
        room = self.room
        if self.count > room:
            width -= 1  # For the scroll bar.
        lines = []
        in_view = range(self.first, min(self.count, self.first + room))
        self._indented = {index: kept for index, kept in self._indented.items() if index in in_view}
        if self._header:
            lines.append(text("  ", self._header(width - 2)).stylize_before(MUTED))
        for index in in_view:
            lines.append(self._draw_row(index, width).truncate(width, ellipsis=True))
        return self.with_bar(lines, size)

    def _draw_row(self, index: int, width: int) -> Content:
        return self._with_cursor(self._row(index, width - 2), index, width)

    def _with_cursor(self, row: Content, index: int, width: int) -> Content:
        if index == self.cursor and self.selectable:
            line = cell(text(("› ", "bold $primary"), row), width)
            return line.stylize_before(self.get_visual_style("rows--cursor"))
        kept = self._indented.get(index)
        if kept is None or kept[0] is not row:
            kept = self._indented[index] = (row, text("  ", row))
        return kept[1]
