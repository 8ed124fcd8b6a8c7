"""Big letters, drawn in pixels, and the thin numerals of tiles."""

import unicodedata
from collections.abc import Sequence
from enum import Enum

from textual.content import Content

from content import artwork
from tui.art.colors import Rgb, ramp
from tui.art.picture import Picture

# Signs that are drawn as another.
_LOOKALIKES = str.maketrans("−–’‘", "--''")

_THIN_NUMERALS = {
    "0": ("┏━┓", "┃ ┃", "┗━┛"),
    "1": ("╺┓ ", " ┃ ", "╺┻╸"),
    "2": ("╺━┓", "┏━┛", "┗━╸"),
    "3": ("╺━┓", " ━┫", "╺━┛"),
    "4": ("╻ ╻", "┗━┫", "  ╹"),
    "5": ("┏━╸", "┗━┓", "╺━┛"),
    "6": ("┏━╸", "┣━┓", "┗━┛"),
    "7": ("╺━┓", "  ┃", "  ╹"),
    "8": ("┏━┓", "┣━┫", "┗━┛"),
    "9": ("┏━┓", "┗━┫", "╺━┛"),
    "-": ("  ", "╺╸", "  "),
    "d": ("  ╻", "┏━┫", "┗━┛"),
    "+": (" ╻ ", "╺╋╸", " ╹ "),
}


class Font(Enum):
    """The sizes of big letter, largest first. A size's value is its height in pixels."""

    HUGE = 14
    LARGE = 7
    SMALL = 5

    @property
    def height(self) -> int:
        return self.value

    @property
    def rows(self) -> int:
        """The terminal rows that it takes."""
        return (self.height + 1) // 2

    @property
    def scale(self) -> int:
        return 2 if self is Font.HUGE else 1

    def glyphs(self, words: str) -> list[list[str]] | None:
        """Return each letter's rows of pixels, or None if the font cannot spell the words exactly."""
        shapes = artwork.letters().small if self is Font.SMALL else artwork.letters().large
        spelled = unicodedata.normalize("NFC", words).translate(_LOOKALIKES).upper()
        if not spelled or any(letter not in shapes for letter in spelled):
            return None
        return [shapes[letter].split() for letter in spelled]

    def width_of(self, words: str) -> int | None:
        """Measure words in pixels, or return None if the font cannot spell them."""
        glyphs = self.glyphs(words)
        if glyphs is None:
            return None
        gaps = len(glyphs) - 1
        return (sum(len(glyph[0]) for glyph in glyphs) + gaps) * self.scale


def fitting_font(words: str, width: int, largest: Font = Font.LARGE) -> Font | None:
    """Choose the largest font in which the words fit. With None, they must be shown as plain text."""
    for font in Font:
        needed = font.width_of(words)
        if font.height <= largest.height and needed is not None and needed <= width:
            return font
    return None


def draw_letters(picture: Picture, x: int, y: int, words: str, font: Font, colors: Sequence[Rgb]) -> None:
    """Draw words that the font can spell, shaded through `colors` from top to bottom."""
    scale = font.scale
    for glyph in font.glyphs(words) or ():
        for down in range(font.height):
            color = ramp(colors, down / (font.height - 1))
            for across, pixel in enumerate(glyph[down // scale]):
                if pixel == "#":
                    picture.rectangle(x + across * scale, y + down, scale, 1, color)
        x += (len(glyph[0]) + 1) * scale


def big_letters(words: str, font: Font, colors: Sequence[Rgb]) -> list[Content]:
    """Return words that the font can spell as lines, on the widget's own background."""
    picture = Picture(font.width_of(words) or 0, font.rows)
    draw_letters(picture, 0, 0, words, font, colors)
    return picture.lines()


def thin_numerals(number: str, style: str = "") -> list[Content]:
    """Return a number or dice, with any sign, as three lines of box characters. These need no colour."""
    glyphs = [_THIN_NUMERALS[sign] for sign in number.translate(_LOOKALIKES)]
    return [Content.styled("".join(glyph[row] for glyph in glyphs), style) for row in range(3)]
