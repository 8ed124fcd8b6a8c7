"""The dimmed page behind a dialog.

Textual works out the colours of every piece of the page again for each frame of the dialog, which is most
of the time that opening one takes. Here a line that has been dimmed before is looked up.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.css.styles import RulesMap
from textual.renderables.background_screen import BackgroundScreen
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

_LINE_END = "\n"


class _Undimmed(BackgroundScreen):
    @classmethod
    def process_segments(cls, segments: Iterable[Segment], color: Color) -> Iterable[Segment]:
        return segments


class Backdrop(Visual):
    """Draws the same as the `BackgroundScreen` that it is given."""

    def __init__(self, stock: BackgroundScreen) -> None:
        self._behind = _Undimmed(stock.screen, stock.color)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        console = self._behind.screen.app.console
        lines: list[list[Segment]] = [[]]
        for segment in self._behind.__rich_console__(console, console.options):
            assert isinstance(segment, Segment)
            if segment.text == _LINE_END:
                lines.append([])
            else:
                lines[-1].append(segment)
        color = self._behind.color
        return [_dimmed_line(tuple(line), width, color, style.rich_style) for line in islice(lines, height)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._behind.screen.size.height


@lru_cache(maxsize=256)
def _dimmed_line(segments: tuple[Segment, ...], width: int, color: Color, base: RichStyle) -> Strip:
    dimmed = [Segment(words, _dimmed_style(style, color, base)) for words, style, _ in segments]
    return Strip(Segment.adjust_line_length(dimmed, width, pad=False))


@lru_cache(maxsize=4_096)
def _dimmed_style(style: RichStyle | None, color: Color, base: RichStyle) -> RichStyle:
    if style is None:
        return base
    ink = _dimmed_color(style.color, color) if style.color else base.color
    paper = _dimmed_color(style.bgcolor, color) if style.bgcolor else base.bgcolor
    dimmed = RichStyle.from_color(ink, paper)
    # Most styles are those of pixels, which have nothing but their colours.
    has_more = style.bold or style.dim or style.italic or style.underline or style.reverse or style.strike
    return style.clear_meta_and_links() + dimmed if has_more else dimmed


@lru_cache(maxsize=4_096)
def _dimmed_color(color: RichColor, tint: Color) -> RichColor:
    return (Color.from_rich_color(color) + tint).rich_color if tint.a else color
