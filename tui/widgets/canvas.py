"""Widgets that draw lines of text, and send the terminal only the lines that have changed.

They use Textual's line API. Its `Static` would lay the screen out and redraw the whole widget at each
update, and a page updates nearly all its widgets at each key.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from rich.segment import Segment
from textual.content import Content, Span
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from engine.refusal import Refusal
from tui.widgets.paint import wrapped

COVERED = "-covered"
"""The CSS class of a screen whose window is too small."""


class _DrawnLine(NamedTuple):
    """A line in a form that compares by style too, which `Content` does not."""

    plain: str = ""
    spans: tuple[Span, ...] = ()


class _Look(NamedTuple):
    """All that decides how a line is rendered, besides the line itself."""

    width: int
    base_style: Style
    parse_style: Callable[[str | Style], Style]
    theme: str


@lru_cache(maxsize=1_024)
def _render_strip(line: _DrawnLine, look: _Look) -> Strip:
    content = Content(line.plain, list(line.spans), strip_control_codes=False)
    runs = content.render(look.base_style, "", look.parse_style)
    strip = Strip([Segment(words, style.rich_style) for words, style in runs if words])
    return strip.adjust_cell_length(look.width, look.base_style.rich_style)


class Canvas(Widget):
    """Shows the lines that `draw` gives. Call `repaint` when they may have changed."""

    ALLOW_SELECT = False

    # Textual's constructor calls `refresh`, so these cannot wait for ours.
    _drawn: list[_DrawnLine] | None = None
    _drawn_at = Size()

    def __init__(self, id: str | None = None, classes: str = "", title: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self.set_title(title)

    def draw(self, size: Size) -> Sequence[Content]:
        """The lines to show, from the top. Any that do not fit are dropped."""
        raise NotImplementedError

    def resized(self) -> None:
        """Called before drawing at a new size. Textual's `Resize` event comes only after that frame."""

    @property
    def covered(self) -> bool:
        """Whether the window is too small, in which case nothing is asked to fit."""
        return self.screen.has_class(COVERED)

    def set_title(self, title: str | Content) -> None:
        """Sets the title in the border."""
        if isinstance(title, str):
            title = Content(title)
        # Setting even the same title would redraw the whole widget.
        if title.markup != (self.border_title or ""):
            self.border_title = title or None

    def forget(self) -> None:
        """Has the widget measured and drawn afresh at the next layout."""
        self._drawn_at = Size()
        self.refresh(layout=True)

    def drop_lines(self) -> None:
        """Has a widget that is off the screen drawn afresh when it comes back."""
        self._drawn = None
        self._drawn_at = Size()

    def repaint(self) -> None:
        """Draws again, and refreshes only the lines that differ."""
        before = self._drawn
        if before is None or self._drawn_at != self.size:
            self.refresh()
            return
        width = self._drawn_at.width
        changed = [Region(0, y, width, 1) for y, line in enumerate(self._redraw()) if line != before[y]]
        if changed:
            super().refresh(*changed)

    def _redraw(self) -> list[_DrawnLine]:
        size = self.size
        is_new_size = size != self._drawn_at
        self._drawn_at = size
        drawn = [_DrawnLine()] * size.height
        if size and not self.covered:
            if is_new_size:
                self.resized()
            for y, line in enumerate(self.draw(size)[: size.height]):
                drawn[y] = _DrawnLine(line.plain, tuple(line.spans))
        self._drawn = drawn
        return drawn

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._drawn = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn is None or self._drawn_at != self.size:
            self._redraw()
        # It is looked up once here, and not for each line.
        self._look = _Look(
            self._drawn_at.width, self.visual_style, self.app.stylesheet.parse_style, self.app.theme
        )
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        drawn = self._drawn or self._redraw()
        line = drawn[y] if y < len(drawn) else _DrawnLine()
        return _render_strip(line, self._look)


class _Wrapping(NamedTuple):
    width: int
    content: Content
    lines: list[Content]


class Painted(Canvas):
    """Shows what its function paints for the width there is. If that raises a Refusal, it shows that."""

    DEFAULT_CSS = "Painted { height: auto; }"

    def __init__(
        self, paint: Callable[[int], Content], id: str | None = None, classes: str = "", title: str = ""
    ) -> None:
        self._paint = paint
        self._lines_by_width: dict[int, list[Content]] = {}
        self._last_wrapping = _Wrapping(0, Content(), [])
        super().__init__(id, classes, title)

    def _lines(self, width: int) -> list[Content]:
        """Paints once for both measuring and drawing, since some painters work out odds."""
        if self.covered:
            return []
        if width not in self._lines_by_width:
            try:
                content = self._paint(width)
            except Refusal as refusal:
                content = Content.styled(str(refusal), "$warning")
            self._lines_by_width[width] = self._wrap_if_changed(content, width)
        return self._lines_by_width[width]

    def _wrap_if_changed(self, content: Content, width: int) -> list[Content]:
        last = self._last_wrapping
        if width != last.width or not content.is_same(last.content):
            lines = wrapped(content, width) if content.plain else []
            self._last_wrapping = _Wrapping(width, content, lines)
        return self._last_wrapping.lines

    def draw(self, size: Size) -> list[Content]:
        if not self.styles.is_auto_height:
            self._lines_by_width.clear()
        if not size.width:
            return []
        lines = self._lines(size.width)
        loses_text = any(line.plain.strip() for line in lines[size.height :])
        if size.height and loses_text:
            last = lines[size.height - 1].rstrip().truncate(size.width - 2)
            return [*lines[: size.height - 1], last + " …"]
        return lines

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width)) if width else 0

    def forget(self) -> None:
        self._lines_by_width = {}
        super().forget()

    def repaint(self) -> None:
        """Paints again, and lays the screen out only if the height has changed."""
        before = self._lines_by_width
        self._lines_by_width = {}
        if not self.display:
            return
        if not self.styles.is_auto_height:
            super().repaint()
        elif not self._is_as_high_as(before):
            self.refresh(layout=True)
        elif any(before.values()):
            # One that takes no room is left alone, since refreshing it has Textual map the whole screen.
            super().repaint()

    def _is_as_high_as(self, before: dict[int, list[Content]]) -> bool:
        if not before:
            return False
        return all(len(self._lines(width)) == len(lines) for width, lines in before.items())
