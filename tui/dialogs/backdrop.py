"""The screen behind a dialog: faded, and with nothing left to click."""

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip


@lru_cache(maxsize=512)
def _veiled(style: Style, veil: Color) -> Style:
    ink, paper = (
        one and (Color.from_rich_color(one) + veil).rich_color for one in (style.color, style.bgcolor)
    )
    return style.clear_meta_and_links() + Style.from_color(ink, paper)


def faded(picture: list[Strip], veil: Color) -> list[Strip]:
    return [
        Strip(
            [Segment(words, style and _veiled(style, veil)) for words, style, _ in strip], strip.cell_length
        )
        for strip in picture
    ]
