"""A list with a cursor, which paints only the rows in view."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, text, wrapped
from tui.widgets.scroller import Scroller

LIST_KEYS = [
    key("down,tab", "move(1)", "select", shown="↑↓"),
    Binding("up,shift+tab", "move(-1)", show=False),
    Binding("pagedown", "move(10)", show=False),
    Binding("pageup", "move(-10)", show=False),
]
"""For a dialog whose list follows a line of typing, which keeps the focus."""


class Rows(Scroller, can_focus=True):
    COMPONENT_CLASSES = {"rows--cursor"}
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]

    class Moved(Message):
        pass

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
        """`row` takes an index and a width, `header` a width."""
        super().__init__(classes="box" if title else "", title=title)
        self._row, self._header, self.empty, self._one_click = row, header, empty, one_click
        self.fixed = 1 if header else 0
        self.cursor = 0
        self.selectable = True
        self.boxes = 0
        """Columns at the left in which one click chooses."""

    def show(self, count: int, cursor: int | None = None, ahead: bool = False) -> None:
        """With `ahead`, a cursor that leaves the view comes back near its top, to show what follows."""
        self.count = count
        self.cursor = max(0, min(self.cursor if cursor is None else cursor, count - 1))
        self._follow(ahead)
        self.repaint()

    def _follow(self, ahead: bool) -> None:
        if self.size.height:
            margin = min(2, self.size.height // 4)
            least = self.cursor + margin + 1 - self.room
            leaping = ahead and not least <= self.first <= self.cursor
            self.scroll_lines(self.cursor - margin if leaping else min(self.cursor, max(self.first, least)))

    def resized(self) -> None:
        self._follow(ahead=False)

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
        width = size.width - (self.count > self.room)
        lines = [text("  ", self._header(width - 2)).stylize(MUTED)] if self._header else []
        for index in range(self.first, min(self.count, self.first + self.room)):
            chosen = index == self.cursor and self.selectable
            line = text(("› ", "bold $primary") if chosen else "  ", self._row(index, width - 2))
            if chosen:
                line = cell(line, width).stylize_before(self.get_visual_style("rows--cursor"))
            lines.append(line.truncate(width, ellipsis=True))
        return self.with_bar(lines, size)
