"""Widgets that draw lines of text, and send the terminal only the lines that have changed.

They use Textual's line API. Its `Static` would lay the screen out and redraw the whole widget at each
update, and a page updates nearly all its widgets at each key.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip

from engine.refusal import Refusal
from tui.widgets.boxes import Unscrolled
from tui.widgets.paint import wrapped
from tui.widgets.strips import DrawnLine, Ink, Surround, strip_of

COVERED = "-covered"
"""The CSS class of a screen whose window is too small."""


class _Look(NamedTuple):
    """All that decides how lines are rendered. A canvas with a border leaves its `surround` to Textual."""

    ink: Ink
    surround: Surround | None


class Canvas(Unscrolled):
    """Shows the lines that `draw` gives. Call `repaint` when they may have changed."""

    ALLOW_SELECT = False

    # Textual's constructor calls `refresh`, so these cannot wait for ours.
    _drawn: list[DrawnLine] | None = None
    _drawn_at = Size()
    _look: _Look | None = None

    def __init__(self, id: str | None = None, classes: str = "", title: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._strips: dict[int, Strip] = {}
        """The lines that are rendered already, by their row, counted from the first below any padding."""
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
        changed = [y for y, line in enumerate(self._redraw()) if line != before[y]]
        if changed:
            for y in changed:
                self._strips.pop(y, None)
            # Textual would crop a line that is refreshed without its padding, and then render it again.
            gutter = self.gutter
            width = self._drawn_at.width + gutter.width
            super().refresh(*(Region(-gutter.left, y, width, 1) for y in changed))

    def _redraw(self) -> list[DrawnLine]:
        size = self.size
        is_new_size = size != self._drawn_at
        if is_new_size or self._drawn is None:
            self._strips = {}
        self._drawn_at = size
        drawn = [DrawnLine()] * size.height
        if size and not self.covered:
            if is_new_size:
                self.resized()
            for y, line in enumerate(self.draw(size)[: size.height]):
                drawn[y] = DrawnLine(line.plain, tuple(line.spans))
        self._drawn = drawn
        return drawn

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._drawn = None
        self._look = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def notify_style_update(self) -> None:
        self._look = None
        super().notify_style_update()

    def _current_look(self) -> _Look:
        if self._look is None:
            ink = Ink(self.visual_style, self.app.stylesheet.parse_style, self.app.theme)
            padding = self.styles.padding
            _, background = self.background_colors
            surround = Surround(padding.left, padding.right, background, tuple(self.get_line_filters()))
            self._look = _Look(ink, None if self.styles.border else surround)
            self._strips = {}
        return self._look

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget for all its lines in each frame, and looks up its styles for each."""
        drawn = self._drawn
        if drawn is None or self._drawn_at != self.size:
            drawn = self._redraw()
        ink, surround = self._current_look()
        width = self._drawn_at.width
        is_whole_width = surround and crop.column_span == (0, surround.left + width + surround.right)
        if not (surround and is_whole_width and width):
            return super().render_lines(crop)
        top = self.styles.padding.top
        rows = range(crop.y - top, crop.bottom - top)
        strips = self._strips
        for y in rows:
            if y not in strips:
                is_padding = not 0 <= y < len(drawn)
                strips[y] = surround.blank(width) if is_padding else strip_of(drawn[y], width, ink, surround)
        return [strips[y] for y in rows]

    def render_line(self, y: int) -> Strip:
        drawn = self._drawn or self._redraw()
        line = drawn[y] if y < len(drawn) else DrawnLine()
        return strip_of(line, self._drawn_at.width, self._current_look().ink)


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
