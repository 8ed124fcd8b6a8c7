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
    """Takes the `rows` that its note needs, as far as there is room, and scrolls if those are too few."""

    DEFAULT_CSS = "Handout { height: 0; }"

    rows = 0
    _note: NoteView | None = None

    def show(self, note: NoteView | None, room: Size) -> None:
        if note != self._note:
            self.first = 0
        self._note = note
        self.rows = min(len(handout_lines(note, room.width)), max(1, room.height)) if note else 0
        self.styles.height = self.rows
        self.repaint()

    def draw(self, size: Size) -> list[Content]:
        lines = handout_lines(self._note, size.width) if self._note else []
        self.count = len(lines)
        self.scroll_lines(self.first)
        return self.with_bar(lines[self.first : self.first + size.height], size)
