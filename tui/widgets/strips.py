"""Turns a line of styled text into the strip of segments that Textual sends to the terminal."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.content import Span
from textual.filter import LineFilter
from textual.strip import Strip
from textual.style import Style


class DrawnLine(NamedTuple):
    """A line in a form that compares by style too, which `Content` does not."""

    plain: str = ""
    spans: tuple[Span, ...] = ()


class Ink(NamedTuple):
    """All that decides what a span's style comes to."""

    base_style: Style
    parse_style: Callable[[str | Style], Style]
    theme: str


class Surround(NamedTuple):
    """A widget's columns of padding, its background, and the filters that its colours pass through."""

    left: int
    right: int
    background: Color
    filters: tuple[LineFilter, ...]

    def around(self, segments: list[Segment], width: int) -> Strip:
        """Pad segments that are `width` columns long."""
        style = _fill_style(self.background)
        left = [Segment(" " * self.left, style)] if self.left else []
        right = [Segment(" " * self.right, style)] if self.right else []
        strip = Strip([*left, *segments, *right], self.left + width + self.right)
        for line_filter in self.filters:
            strip = strip.apply_filter(line_filter, self.background)
        return strip

    def blank(self, width: int) -> Strip:
        return self.around([Segment(" " * width, _fill_style(self.background))], width)


@lru_cache(maxsize=64)
def _fill_style(background: Color) -> RichStyle:
    return Style(background=background).rich_style


@lru_cache(maxsize=1_024)
def strip_of(line: DrawnLine, width: int, ink: Ink, surround: Surround | None = None) -> Strip:
    """Render a line at exactly `width` columns, and then add any padding."""
    segments = Segment.adjust_line_length(_segments(line, ink), width, ink.base_style.rich_style)
    return surround.around(segments, width) if surround else Strip(segments, width)


def _segments(line: DrawnLine, ink: Ink) -> list[Segment]:
    """Cut a line wherever a span starts or ends. `Content.render` would mix each piece's style anew."""
    cuts = {0, len(line.plain)}
    for start, end, _ in line.spans:
        cuts.update((start, end))
    starts = sorted(cuts)
    piece_at = {start: piece for piece, start in enumerate(starts)}
    layers: list[tuple[str | Style, ...]] = [()] * len(starts)
    for start, end, style in line.spans:
        for piece in range(piece_at[start], piece_at[end]):
            layers[piece] += (style,)
    pieces = zip(starts, starts[1:], layers, strict=False)
    return [
        Segment(words, _mixed(styles, ink))
        for start, end, styles in pieces
        if (words := line.plain[start:end])
    ]


@lru_cache(maxsize=4_096)
def _mixed(styles: tuple[str | Style, ...], ink: Ink) -> RichStyle:
    parsed = [ink.parse_style(style) if isinstance(style, str) else style for style in styles]
    return Style.combine([ink.base_style, *parsed]).rich_style
