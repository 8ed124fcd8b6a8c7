"""A canvas with more lines than room.

Textual's `ScrollView` lays the screen out again and redraws all its lines whenever it scrolls or grows,
and the log grows at every command. This draws its scroll bar as part of its lines, so it needs neither.
"""

from textual import events
from textual.content import Content
from textual.geometry import Size

from tui.widgets.canvas import Canvas
from tui.widgets.paint import cell, text

_THUMB = text(("▐", "$border-blurred"))
_WHEEL_LINES = 3


class Scroller(Canvas):
    count = 0
    """How many lines there are to scroll through."""
    first = 0
    """The index of the line at the top."""
    fixed = 0
    """How many lines of header stand above those that scroll."""
    footer = 0
    """How many stand below them."""

    @property
    def room(self) -> int:
        """How many of the scrolling lines fit."""
        return max(1, self.size.height - self.fixed - self.footer)

    def scroll_lines(self, first: int) -> None:
        """Puts line `first` at the top, or as near as leaves no gap at the bottom."""
        self.first = max(0, min(first, self.count - self.room))

    def with_bar(self, lines: list[Content], size: Size) -> list[Content]:
        """Adds the scroll bar, if one is needed. The lines must leave the last column free for it."""
        room = self.room
        if self.count <= room:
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
        self._scroll_by_hand(self.first + _WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by_hand(self.first - _WHEEL_LINES)

    def over_bar(self, event: events.MouseEvent) -> bool:
        return self.count > self.room and event.get_content_offset_capture(self).x >= self.size.width - 1

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._drag_bar(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._drag_bar(event)

    def _drag_bar(self, event: events.MouseEvent) -> None:
        if event.button and self.over_bar(event):
            share = (event.get_content_offset_capture(self).y - self.fixed) / max(1, self.room - 1)
            self._scroll_by_hand(round(share * (self.count - self.room)))
