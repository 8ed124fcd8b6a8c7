"""Gives a terminal of 256 colours the nearest that it has.

Rich rounds each channel by itself and passes over the greys, which turns a dim glow into a red ring.
"""

from functools import lru_cache
from math import dist

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tui.art.colors import Rgb

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_LEVELS = tuple(range(8, 239, 10))
_FIRST_OF_CUBE = 16
_FIRST_GREY = 232


def _nearest_level(value: float, levels: tuple[int, ...]) -> int:
    return min(range(len(levels)), key=lambda index: abs(levels[index] - value))


@lru_cache(maxsize=8_192)
def nearest_number(color: Rgb) -> int:
    """Return the number of the nearest colour, leaving out the first sixteen, which users may change."""
    red, green, blue = (_nearest_level(channel, _CUBE_LEVELS) for channel in color)
    in_cube = (_CUBE_LEVELS[red], _CUBE_LEVELS[green], _CUBE_LEVELS[blue])
    grey = _nearest_level(sum(color) / 3, _GREY_LEVELS)
    if dist(color, [_GREY_LEVELS[grey]] * 3) < dist(color, in_cube):
        return _FIRST_GREY + grey
    return _FIRST_OF_CUBE + 36 * red + 6 * green + blue


def _nearest_color(color: RichColor | None) -> RichColor | None:
    return RichColor.from_ansi(nearest_number(color.triplet)) if color and color.triplet else color


@lru_cache(maxsize=8_192)
def _nearest_style(style: Style) -> Style:
    return style + Style.from_color(_nearest_color(style.color), _nearest_color(style.bgcolor))


class NearestOf256(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(words, _nearest_style(style) if style else None) for words, style, _ in segments]


NEAREST_OF_256 = NearestOf256()
