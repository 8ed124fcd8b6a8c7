"""A list with a cursor, which paints only the rows in view."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widget import Widget

from tui.widgets.paint import MUTED, cell, text


def strip_of(widget: Widget, line: Content, width: int, style: Style) -> Strip:
    return Visual.to_strips(widget, cell(line, width), width, 1, style, apply_selection=False, pad=True)[0]


class Rows(ScrollView, can_focus=True):
    COMPONENT_CLASSES = {"rows--cursor"}
    ALLOW_SELECT = False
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
        super().__init__(classes="box" if title else "")
        self._row, self._header, self.empty, self._one_click = row, header, empty, one_click
        self._top = 1 if header else 0
        self.border_title = Content(title) if title else None
        self.auto_links = False
        self.count = self.cursor = 0
        self.selectable = True

    def show(self, count: int, cursor: int | None = None) -> None:
        self.count = count
        self.cursor = max(0, min(self.cursor if cursor is None else cursor, count - 1))
        self.virtual_size = Size(0, count + self._top)
        self._follow()
        self.refresh()

    def _follow(self) -> None:
        if self.size.height:
            in_view = Region(0, self.cursor, 1, 1 + self._top + min(2, self.size.height // 4))
            self.scroll_to_region(in_view, animate=False, force=True, immediate=True)

    def on_resize(self) -> None:
        self._follow()

    def action_move(self, by: int) -> None:
        self.show(self.count, self.cursor + by)
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place is None or place.y < self._top:
            return
        index = place.y - self._top + self.scroll_offset.y
        if index < self.count:
            chosen = self._one_click or index == self.cursor
            self.action_move(index - self.cursor)
            if chosen:
                self.post_message(self.Chosen())

    def render_line(self, y: int) -> Strip:
        width, style = self.scrollable_content_region.width, self.visual_style
        index = y - self._top + self.scroll_offset.y
        if not self.count:
            wrapped = Content.styled(self.empty, MUTED).wrap(max(width, 8))
            line = wrapped[y] if y < len(wrapped) else Content()
        elif self._header and y == 0:
            line = text("  ", self._header(width - 2)).stylize(MUTED)
        elif index >= self.count:
            line = Content()
        elif index == self.cursor and self.selectable:
            line = text(("› ", "bold $primary"), self._row(index, width - 2))
            style = self.get_visual_style("rows--cursor")
        else:
            line = text("  ", self._row(index, width - 2))
        return strip_of(self, line, width, style)
