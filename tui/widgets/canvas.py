"""Widgets that draw lines of text, and send the terminal only the lines that have changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Self

from rich.segment import Segment
from textual.content import Content, Span
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from engine.refusal import Refusal
from tui.widgets.paint import wrapped

Drawn = tuple[str, tuple[Span, ...]]


@lru_cache(maxsize=1_024)
def _strip(line: Drawn, width: int, base: Style, parse: Callable[[Any], Style], _theme: str) -> Strip:
    runs = Content(line[0], list(line[1])).render(base, "", parse)
    strip = Strip([Segment(words, style.rich_style) for words, style in runs if words])
    return strip.adjust_cell_length(width, base.rich_style)


class Canvas(Widget):
    ALLOW_SELECT = False

    _drawn: list[Drawn] | None = None
    _drawn_at = Size()

    def __init__(self, id: str | None = None, classes: str = "", title: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self.entitle(title)

    def draw(self, size: Size) -> Sequence[Content]:
        raise NotImplementedError

    @property
    def covered(self) -> bool:
        """In a window that is too small, nothing is asked to fit."""
        return getattr(self.screen, "covered", False)

    def entitle(self, title: str | Content) -> None:
        """A new title redraws the whole widget, so the same one is left alone."""
        title = Content(title) if isinstance(title, str) else title
        if title.markup != (self.border_title or ""):
            self.border_title = title or None

    def resized(self) -> None:
        """Before it is drawn at a new size. Textual's own event for that can be lost under a dialog."""

    def forget(self) -> None:
        """To be measured and drawn afresh, once it has its new size."""
        self._drawn_at = Size()
        self.refresh(layout=True)

    def _redraw(self) -> list[Drawn]:
        before, self._drawn_at = self._drawn_at, self.size
        if (size := self._drawn_at) != before and size and not self.covered:
            self.resized()
        lines = self.draw(size)[: size.height] if size and not self.covered else ()
        drawn = [(line.plain, tuple(line.spans)) for line in lines]
        self._drawn = drawn + [("", ())] * (size.height - len(drawn))
        return self._drawn

    def repaint(self) -> None:
        if (before := self._drawn) is None or self._drawn_at != self.size:
            self.refresh()
        elif changed := [y for y, line in enumerate(self._redraw()) if line != before[y]]:
            super().refresh(*(Region(0, y, self._drawn_at.width, 1) for y in changed))

    def refresh(self, *regions: Region, **how: bool) -> Self:
        self._drawn = None
        return super().refresh(*regions, **how)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn is None or self._drawn_at != self.size:
            self._redraw()
        self._look = self._drawn_at.width, self.visual_style, self.app.stylesheet.parse_style, self.app.theme
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        drawn = self._drawn or self._redraw()
        return _strip(drawn[y] if y < len(drawn) else ("", ()), *self._look)


class Painted(Canvas):
    """Shows what its function paints for the width there is."""

    DEFAULT_CSS = "Painted { height: auto; }"

    def __init__(
        self, paint: Callable[[int], Content], id: str | None = None, classes: str = "", title: str = ""
    ) -> None:
        self._paint = paint
        self._painted: dict[int, list[Content]] = {}
        self._last: tuple[int, Content, list[Content]] = (0, Content(), [])
        super().__init__(id, classes, title)

    def _lines(self, width: int) -> list[Content]:
        """Once for measuring and drawing both, since some work out odds."""
        if self.covered:
            return []
        if width not in self._painted:
            try:
                content = self._paint(width)
            except Refusal as refusal:
                content = Content.styled(str(refusal), "$warning")
            if width != self._last[0] or not content.is_same(self._last[1]):
                self._last = width, content, wrapped(content, width) if content.plain else []
            self._painted[width] = self._last[2]
        return self._painted[width]

    def draw(self, size: Size) -> list[Content]:
        if not self.styles.is_auto_height:
            self._painted.clear()
        lines = self._lines(size.width) if size.width else []
        if 0 < size.height < len(lines) and any(line.plain.strip() for line in lines[size.height :]):
            last = lines[size.height - 1].rstrip().truncate(size.width - 2)
            return [*lines[: size.height - 1], last + " …"]
        return lines

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width)) if width else 0

    def forget(self) -> None:
        self._painted = {}
        super().forget()

    def repaint(self) -> None:
        """Lays the screen out again only if the height has changed."""
        before, self._painted = self._painted, {}
        if not self.display:
            return
        if not self.styles.is_auto_height or (
            before and all(len(self._lines(width)) == len(lines) for width, lines in before.items())
        ):
            super().repaint()
        else:
            super().refresh(layout=True)
