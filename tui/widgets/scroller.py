"""A canvas with more lines than room. It draws its own scroll bar, so that scrolling needs no layout."""

from textual import events
from textual.content import Content
from textual.geometry import Size

from tui.widgets.canvas import Canvas
from tui.widgets.paint import cell, text

_THUMB = text(("▐", "$border-blurred"))


class Scroller(Canvas):
    count = 0
    first = 0
    """The line at the top."""
    fixed = 0
    """Lines above those that scroll."""

    @property
    def room(self) -> int:
        return max(1, self.size.height - self.fixed)

    def scroll_lines(self, first: int) -> None:
        self.first = max(0, min(first, self.count - self.room))

    def with_bar(self, lines: list[Content], size: Size) -> list[Content]:
        """The lines must leave the last column free."""
        if self.count <= (room := self.room):
            return lines
        length = max(1, room * room // self.count)
        top = self.fixed + round(self.first * (room - length) / (self.count - room))
        return [
            cell(line, size.width - 1) + _THUMB if top <= y < top + length else line
            for y, line in enumerate(lines)
        ]

    def _scroll_by_hand(self, first: int) -> None:
        self.scroll_lines(first)
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by_hand(self.first + 3)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by_hand(self.first - 3)

    def over_bar(self, event: events.MouseEvent) -> bool:
        return self.count > self.room and event.get_content_offset_capture(self).x >= self.size.width - 1

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if event.button and self.over_bar(event):
            share = (event.get_content_offset_capture(self).y - self.fixed) / max(1, self.room - 1)
            self._scroll_by_hand(round(share * (self.count - self.room)))

    on_mouse_down = on_mouse_move
