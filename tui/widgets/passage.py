"""Text that may be longer than its room."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Size

from tui.widgets.paint import wrapped
from tui.widgets.scroller import Scroller


class Passage(Scroller):
    """Wraps and scrolls what its function paints for the width there is."""

    def __init__(self, paint: Callable[[int], Content], id: str | None = None) -> None:
        super().__init__(id)
        self._paint = paint
        self._wrapped: dict[int, list[Content]] = {}

    def _lines(self, width: int) -> list[Content]:
        if width not in self._wrapped:
            room = max(8, width - 2)
            self._wrapped = {width: wrapped(self._paint(room), room)}
        return self._wrapped[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def draw(self, size: Size) -> list[Content]:
        lines = self._lines(size.width)
        self.count = len(lines)
        self.scroll_lines(self.first)
        return self.with_bar(lines[self.first : self.first + size.height], size)

    def renew(self) -> None:
        """Paints the text again, and goes back to its top."""
        self._wrapped = {}
        self.first = 0
        self.repaint()

    def move(self, lines: int = 0, pages: int = 0) -> None:
        """Scrolls down, or up for a negative number."""
        page = max(1, self.room - 1)
        self.first = max(0, self.first + lines + pages * page)
        self.repaint()
