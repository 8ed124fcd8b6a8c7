"""The passage that has been read aloud, set as a page of a story across the players' screen."""

from textual.content import Content
from textual.geometry import Size

from tui.art.colors import rgb
from tui.art.letters import Font, big_letters
from tui.art.look import Look, look_of
from tui.art.parts import SUM, centered
from tui.themes import DARK, LIGHT
from tui.widgets.paint import text, wrapped
from tui.widgets.scroller import Scroller

_STYLE = "bold $text-story"
_MEASURES = (56, 72)
"""The widths of a line that are tried, before the whole of the window's."""
_LARGE_FROM = 120
"""From this many columns on, a passage that is short enough is drawn in large letters."""
_PLAINER_SIGNS = str.maketrans({"“": '"', "”": '"', "—": " - ", "…": "..."})


def large_lines(passage: str, size: Size, look: Look) -> list[Content]:
    """Draw a passage in large letters. Return nothing if it does not fit, or they cannot spell it."""
    words = passage.translate(_PLAINER_SIGNS).split()
    font = Font.SMALL
    if not look.pixels or size.width < _LARGE_FROM:
        return []
    rows: list[str] = []
    for word in words:
        if (font.width_of(word) or size.width) > size.width - 8:
            return []
        if rows and (font.width_of(f"{rows[-1]} {word}") or 0) <= size.width - 8:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    if len(rows) * (font.rows + 1) + 1 > size.height:
        return []
    color = rgb((DARK if look.dark else LIGHT).variables["text-story"])
    lines = [text()]
    for row in rows:
        lines += [*(centered(line, size.width) for line in big_letters(row, font, (color,))), text()]
    return lines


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
    """The widget for a passage. It scrolls a long one, and takes no room while there is none."""

    DEFAULT_CSS = "PassageBand { height: auto; background: $accent 8%; }"

    def __init__(self) -> None:
        super().__init__()
        self._passage = ""
        self._lines: list[Content] = []
        self._is_large = False
        self.rows = 0
        """How many rows it takes."""

    def show(self, passage: str, most: Size) -> None:
        if passage != self._passage:
            self.first = 0
        self._passage = passage
        large = large_lines(passage, most, look_of(self)) if passage else []
        self._is_large = bool(large)
        self._lines = large or (passage_lines(passage, most) if passage else [])
        self.count = len(self._lines)
        self.rows = min(self.count, most.height)
        self.forget()

    @property
    def is_whole(self) -> bool:
        """Whether all of it is shown as text, so that the log need not repeat it."""
        return self.count <= self.rows and not self._is_large

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 0 if self.covered else self.rows

    def draw(self, size: Size) -> list[Content]:
        self.scroll_lines(self.first)
        return self.with_bar(self._lines[self.first : self.first + size.height], size)
