"""The pixel canvas. A terminal cell holds two pixels, one above the other, or else one letter of text."""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Self

from rich.cells import cell_len, split_graphemes
from textual.color import Color
from textual.content import Content, Span
from textual.style import Style

from tui.art.colors import SHADOW, Rgb, mix

GLOW_BANDS = 5


class Cell(NamedTuple):
    """What one terminal cell shows. A colour of None lets the widget's own show through."""

    glyph: str
    ink: Rgb | None = None
    paper: Rgb | None = None
    bold: bool = False


class Picture:
    """Pixels to draw on, counted from the top left. Whatever falls outside is dropped.

    It is `width` pixels wide and `rows` terminal rows high, which is `2 * rows` pixels.
    """

    def __init__(self, width: int, rows: int, background: Rgb | None = None) -> None:
        self.width = width
        self.rows = rows
        self.height = 2 * rows
        self.pixels: list[list[Rgb | None]] = [[background] * width for _ in range(self.height)]
        self._text: dict[tuple[int, int], Cell] = {}

    def copy(self) -> Self:
        """Return a picture to draw on further, so that a costly backdrop need be drawn only once."""
        twin = type(self)(self.width, self.rows)
        twin.pixels = [list(row) for row in self.pixels]
        twin._text = dict(self._text)
        return twin

    def enlarged(self, scale: int) -> Self:
        """Return the pixels alone, with each of them `scale` wide and high."""
        large = type(self)(self.width * scale, self.rows * scale)
        large.pixels = [
            [pixel for pixel in row for _ in range(scale)] for row in self.pixels for _ in range(scale)
        ]
        return large

    def cropped(self, width: int) -> Self:
        """Return the picture's first `width` columns."""
        part = type(self)(width, self.rows)
        part.pixels = [row[:width] for row in self.pixels]
        part._text = dict(self._text)
        return part

    def dot(self, x: float, y: float, color: Rgb, opacity: float = 1.0) -> None:
        column = round(x)
        row = round(y)
        if not (0 <= column < self.width and 0 <= row < self.height):
            return
        if opacity < 1:
            color = mix(self.pixels[row][column] or SHADOW, color, opacity)
        self.pixels[row][column] = color

    def rectangle(self, x: int, y: int, width: int, height: int, color: Rgb, opacity: float = 1.0) -> None:
        columns = range(max(0, x), min(self.width, x + width))
        for row in range(max(0, y), min(self.height, y + height)):
            pixels = self.pixels[row]
            for column in columns:
                pixels[column] = mix(pixels[column] or SHADOW, color, opacity) if opacity < 1 else color

    def line(
        self, start: tuple[float, float], end: tuple[float, float], color: Rgb, opacity: float = 1.0
    ) -> None:
        across = end[0] - start[0]
        down = end[1] - start[1]
        steps = max(round(abs(across)), round(abs(down)), 1)
        for step in range(steps + 1):
            self.dot(start[0] + across * step / steps, start[1] + down * step / steps, color, opacity)

    def disc(self, x: float, y: float, radius: float, color: Rgb, opacity: float = 1.0) -> None:
        for column, row, _ in self._within(x, y, radius):
            self.dot(column, row, color, opacity)

    def glow(self, x: float, y: float, radius: float, color: Rgb, opacity: float) -> None:
        """Shed light that fades outwards. It fades in bands, which suits pixels and needs few colours."""
        for column, row, distance in self._within(x, y, radius):
            band = round((1 - distance / radius) ** 1.5 * GLOW_BANDS)
            if band:
                self.dot(column, row, color, opacity * band / GLOW_BANDS)

    def _within(self, x: float, y: float, radius: float) -> list[tuple[int, int, float]]:
        """List the pixels inside a circle, each with its distance from the centre."""
        found = []
        for row in range(max(0, int(y - radius)), min(self.height, int(y + radius) + 2)):
            for column in range(max(0, int(x - radius)), min(self.width, int(x + radius) + 2)):
                distance = math.hypot(column - x, row - y)
                if distance <= radius:
                    found.append((column, row, distance))
        return found

    def sprite(
        self,
        x: int,
        y: int,
        art: str,
        palette: Mapping[str, Rgb],
        *,
        flip: bool = False,
        opacity: float = 1.0,
    ) -> None:
        """Draw rows of letters, each of which is a colour of the palette, or a dot for none."""
        for down, row in enumerate(art.split()):
            for across, letter in enumerate(reversed(row) if flip else row):
                if letter != ".":
                    self.dot(x + across, y + down, palette[letter], opacity)

    def write(self, x: int, row: int, words: str, color: Rgb, *, bold: bool = False) -> None:
        """Put plain text over the pixels. `row` is a terminal row."""
        graphemes, _ = split_graphemes(words)
        for start, end, width in graphemes:
            if width and 0 <= row < self.rows and 0 <= x <= self.width - width:
                self._text[x, row] = Cell(words[start:end], color, bold=bold)
            x += width

    def write_centered(self, middle: int, row: int, words: str, color: Rgb, *, bold: bool = False) -> None:
        self.write(middle - cell_len(words) // 2, row, words, color, bold=bold)

    def lines(self) -> list[Content]:
        """Return the picture as one line of exactly its width for each terminal row."""
        return [_line_of(tuple(self.cells(row))) for row in range(self.rows)]

    def cells(self, row: int) -> list[Cell]:
        uppers, lowers = self.pixels[2 * row], self.pixels[2 * row + 1]
        pixels = list(map(_pixel_cell, uppers, lowers))
        cells: list[Cell] = []
        done = 0
        for x in sorted(x for x, text_row in self._text if text_row == row):
            if done <= x < self.width:
                letter = self._text[x, row]
                upper, lower = uppers[x], lowers[x]
                paper = mix(upper, lower, 0.5) if upper and lower else None
                cells += [*pixels[done:x], letter._replace(paper=paper)]
                done = x + cell_len(letter.glyph)
        return cells + pixels[done:]


@lru_cache(maxsize=16_384)
def _pixel_cell(upper: Rgb | None, lower: Rgb | None) -> Cell:
    if upper == lower:
        return Cell(" ", paper=upper)
    if upper is None:
        return Cell("▄", lower)
    return Cell("▀", upper, lower)


@lru_cache(maxsize=16_384)
def _style(ink: Rgb | None, paper: Rgb | None, bold: bool) -> Style:
    return Style(
        foreground=Color(*ink) if ink else None,
        background=Color(*paper) if paper else None,
        bold=bold or None,
    )


@lru_cache(maxsize=512)
def _line_of(cells: tuple[Cell, ...]) -> Content:
    plain = ""
    spans = []
    for (ink, paper, bold), run in groupby(cells, key=lambda cell: (cell.ink, cell.paper, cell.bold)):
        glyphs = "".join(cell.glyph for cell in run)
        if ink or paper:
            spans.append(Span(len(plain), len(plain) + len(glyphs), _style(ink, paper, bold)))
        plain += glyphs
    return Content(plain, spans)
