"""The passage that has been read aloud, set as a page of a story across the players' screen."""

from textual.content import Content
from textual.geometry import Size

from tui.art.parts import SUM, centered
from tui.widgets.paint import text, wrapped
from tui.widgets.scroller import Scroller

_STYLE = "bold $text-story"
_MEASURES = (56, 72)
"""The widths of a line that are tried, before the whole of the window's."""


def passage_lines(passage: str, size: Size) -> list[Content]:
    """Set a passage as generously as fits in `size`, or else as tightly as it can be."""
    widest = max(8, size.width - 4)
    for measure in _MEASURES:
        rows = _rows(passage, min(measure, widest), size.width)
        spaced = [line for row in rows for line in (row, text())]
        ornament = centered(("─────  ◆  ─────", SUM), size.width)
        for form in ([text(), ornament, text(), *spaced, ornament, text()], [text(), *rows, text()]):
            if len(form) <= size.height:
                return form
    return _rows(passage, widest, size.width)


def _rows(passage: str, measure: int, width: int) -> list[Content]:
    return [centered(row.rstrip(), width) for row in wrapped(text((passage, _STYLE)), measure)]


class PassageBand(Scroller):
    """It takes no room while there is no passage, and scrolls one that is too long for the window."""

    DEFAULT_CSS = "PassageBand { height: auto; background: $accent 8%; }"

    def __init__(self) -> None:
        super().__init__()
        self._passage = ""
        self._lines: list[Content] = []
        self.rows = 0
        """How many rows it takes."""

    def show(self, passage: str, most: Size) -> None:
        if passage != self._passage:
            self.first = 0
        self._passage = passage
        self._lines = passage_lines(passage, most) if passage else []
        self.count = len(self._lines)
        self.rows = min(self.count, most.height)
        self.forget()

    @property
    def is_whole(self) -> bool:
        return self.count <= self.rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 0 if self.covered else self.rows

    def draw(self, size: Size) -> list[Content]:
        self.scroll_lines(self.first)
        return self.with_bar(self._lines[self.first : self.first + size.height], size)
