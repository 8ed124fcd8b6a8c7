"""The note that the GM has handed to the players."""

from textual.content import Content
from textual.geometry import Size

from engine.tracker.views.shapes import NoteView
from tui.art.parts import STORY
from tui.widgets.paint import cell, text, wrapped
from tui.widgets.scroller import Scroller

_PROSE_WIDTH = 72
_FRAME_COLUMNS = 6


def handout_lines(note: NoteView, width: int) -> list[Content]:
    """Draw a note as a sheet of paper in the middle of this width."""
    inner = max(8, min(_PROSE_WIDTH, width - _FRAME_COLUMNS))
    margin = " " * max(0, (width - inner - 4) // 2)
    rows = [*wrapped(text((note["title"], "bold $accent")), inner), text()] if note["title"] else []
    rows += wrapped(text((note["text"], STORY)), inner)
    rule = "─" * (inner + 2)
    return [
        text(margin, (f"╭{rule}╮", "$accent")),
        *(text(margin, ("│ ", "$accent"), cell(row, inner), (" │", "$accent")) for row in rows),
        text(margin, (f"╰{rule}╯", "$accent")),
    ]


class Handout(Scroller):
    """Takes the rows that its note needs, up to `most_rows`, and scrolls if those are too few."""

    DEFAULT_CSS = "Handout { height: auto; }"

    note: NoteView | None = None
    most_rows = 0

    def rows_for(self, width: int) -> int:
        return min(len(handout_lines(self.note, width)), self.most_rows) if self.note else 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.rows_for(width)

    def draw(self, size: Size) -> list[Content]:
        lines = handout_lines(self.note, size.width) if self.note else []
        self.count = len(lines)
        self.scroll_lines(self.first)
        return self.with_bar(lines[self.first : self.first + size.height], size)
