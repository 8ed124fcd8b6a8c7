"""A wizard's figure and colours, dealt from their name and tradition."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from textual.color import Color
from textual.content import Content

from content import artwork
from engine.astral.content import AstralContent
from engine.astral.state import Duelist, Ladder, Wizard
from engine.astral.traditions import tradition_of
from engine.core.text import folded
from tui.art.colors import SHADOW, WHITE, Rgb, mix, rgb
from tui.art.look import Look
from tui.art.picture import Picture
from tui.art.portraits import palette
from tui.widgets.paint import cell

_NIGHT = rgb("#15131f")
_PLAIN_BODY = ("   (••)   |", "   /  \\---|", "  /    \\  |", " /______\\ |")
_MIRRORED = str.maketrans("/\\()[]<>", "\\/)(][><")

Pixels = dict[tuple[int, int], Rgb]
PartT = TypeVar("PartT")


class FigureSize(Enum):
    """The sizes of figure. A size's value is its width and height in pixels."""

    LARGE = (22, 30)
    SMALL = (10, 12)

    @property
    def width(self) -> int:
        return self.value[0]

    @property
    def height(self) -> int:
        return self.value[1]


class Figure(NamedTuple):
    """How a wizard looks: parts by their names in `content/art/wizards.toml`, and colours."""

    tradition: str
    headgear: str
    robe: str
    hair: str
    staff: str
    robe_color: Rgb
    hair_color: Rgb
    skin_color: Rgb

    @property
    def magic(self) -> Rgb:
        """The colour of their spells."""
        return rgb(artwork.wizards().traditions[self.tradition].magic)

    def color(self, look: Look) -> Rgb:
        """Return the wizard's own colour, in a shade that can be read on the page."""
        return mix(self.robe_color, WHITE, 0.25) if look.dark else mix(self.robe_color, SHADOW, 0.35)

    def style(self, look: Look) -> str:
        """Return the wizard's own colour as a style for text."""
        return Color(*self.color(look)).hex

    def palette(self) -> dict[str, Rgb]:
        trim = rgb(artwork.wizards().traditions[self.tradition].trim)
        colors = palette(self.robe_color, self.hair_color, self.skin_color, trim)
        return colors | {"g": self.magic, "G": mix(self.magic, SHADOW, 0.4)}


@lru_cache(maxsize=1_024)
def dealt_figure(name: str, tradition: str) -> Figure:
    """Deal a figure. A change of tradition changes headgear, staff and trim, and leaves the person."""
    art = artwork.wizards()
    colors = artwork.portraits()
    random = Random(f"wizard {folded(name)}")

    def pick(choices: Iterable[str]) -> str:
        listed = list(choices)
        # Only `random()` is promised to stay the same in later versions of Python.
        return listed[int(random.random() * len(listed))]

    return Figure(
        tradition,
        headgear=pick(art.traditions[tradition].headgear),
        robe=pick(art.robes),
        hair=pick(art.hair),
        staff=pick(art.traditions[tradition].staves),
        robe_color=rgb(pick(art.robe_colors)),
        hair_color=rgb(pick(colors.hair.values())),
        skin_color=rgb(pick(colors.skin.values())),
    )


def figure_of(who: Wizard | Duelist, table: Ladder, content: AstralContent) -> Figure:
    """Return a wizard's figure. The first to join a table, as many as there are robe colours, all differ."""
    founders = table.roster()[: len(artwork.wizards().robe_colors)]
    ids = [wizard.id for wizard in founders]
    if who.id not in ids:
        return dealt_figure(who.name, tradition_of(who, table, content))
    so_far = founders[: ids.index(who.id) + 1]
    return figure_of_last(tuple((wizard.name, tradition_of(wizard, table, content)) for wizard in so_far))


def figure_among(name: str, tradition: str, joined: tuple[tuple[str, str], ...]) -> Figure:
    """Return the same figure from a table's names and traditions alone, in the order that they joined."""
    founders = joined[: len(artwork.wizards().robe_colors)]
    if (name, tradition) not in founders:
        return dealt_figure(name, tradition)
    return figure_of_last(founders[: founders.index((name, tradition)) + 1])


@lru_cache(maxsize=128)
def figure_of_last(names_and_traditions: tuple[tuple[str, str], ...]) -> Figure:
    """Deal figures in order, each passing over the colours and headgear that are taken. Return the last."""
    art = artwork.wizards()
    colors = [rgb(color) for color in art.robe_colors]
    figures: list[Figure] = []
    for name, tradition in names_and_traditions:
        dealt = dealt_figure(name, tradition)
        hats = art.traditions[tradition].headgear
        color = _first_free(dealt.robe_color, colors, {figure.robe_color for figure in figures})
        headgear = _first_free(dealt.headgear, hats, {figure.headgear for figure in figures})
        figures.append(dealt._replace(robe_color=color, headgear=headgear))
    return figures[-1]


def _first_free(wanted: PartT, choices: Sequence[PartT], taken: Collection[PartT]) -> PartT:
    """Go round the choices from the wanted one until one is free. If none is, return the wanted one."""
    start = choices.index(wanted)
    return next((choice for choice in [*choices[start:], *choices[:start]] if choice not in taken), wanted)


@lru_cache(maxsize=64)
def body_pixels(figure: Figure, size: FigureSize) -> Pixels:
    """Return a figure's pixels, facing right and with no staff. Wings and capes reach left of column 0."""
    art = artwork.wizards()
    back = art.traditions[figure.tradition].back
    parts = [art.backs[back]] if back else []
    parts += [art.robes[figure.robe], art.face, art.hair[figure.hair], art.headgear[figure.headgear]]
    pixels: Pixels = {}
    for part in parts:
        if size is FigureSize.LARGE:
            pixels |= _sprite_pixels(part.large, part.shift[0], part.top[0], figure)
        else:
            pixels |= _sprite_pixels(part.small, part.shift[1], part.top[1], figure)
    return pixels


def staff_pixels(figure: Figure, tip: tuple[int, int], foot: tuple[int, int]) -> Pixels:
    """Return a large figure's staff, whose head is centred on `tip`, with the hand that holds it."""
    colors = figure.palette()
    tip_x, tip_y = tip
    foot_x, foot_y = foot
    neck = tip_y + 4
    pixels = {
        (round(tip_x + (foot_x - tip_x) * (y - neck) / (foot_y - neck)), y): colors["w"]
        for y in range(neck, foot_y + 1)
    }
    pixels |= _sprite_pixels(artwork.wizards().staves[figure.staff], tip_x - 4, tip_y - 4, figure)
    return pixels | _sprite_pixels("ss ss", 19, 17, figure)


def _sprite_pixels(art: str, left: int, top: int, figure: Figure) -> Pixels:
    colors = figure.palette()
    return {
        (left + across, top + down): colors[letter]
        for down, row in enumerate(art.split())
        for across, letter in enumerate(row)
        if letter != "."
    }


def draw_figure(
    picture: Picture, x: int, y: int, figure: Figure, size: FigureSize, *, flip: bool = False
) -> None:
    """Draw a wizard at rest, with their top left at (x, y). With `flip` they face left."""
    pixels = dict(body_pixels(figure, size))
    if size is FigureSize.LARGE:
        pixels |= staff_pixels(figure, tip=(20, 4), foot=(20, 29))
        pixels |= _sprite_pixels(".g. gyg .g.", 19, 3, figure)
    for (across, down), color in pixels.items():
        picture.dot(x + (size.width - 1 - across if flip else across), y + down, color)


@lru_cache(maxsize=128)
def figure_lines(figure: Figure, size: FigureSize, look: Look, *, flip: bool = False) -> tuple[Content, ...]:
    """Return a wizard on a night tinted by their robe: 32 columns by 15 lines if large, and 14 by 6 if small.

    Where pixels may not be drawn, a plain figure stands in the same room.
    """
    margin = 5 if size is FigureSize.LARGE else 2
    width = size.width + 2 * margin
    rows = size.height // 2
    if not look.pixels:
        drawing = [line.center(width) for line in plain_figure(figure, flip=flip)]
        return tuple(cell(line, width) for line in [""] * (rows - len(drawing)) + drawing)
    picture = Picture(width, rows, mix(_NIGHT, figure.robe_color, 0.14))
    draw_figure(picture, margin, 0, figure, size, flip=flip)
    return tuple(picture.lines())


def plain_figure(figure: Figure, *, flip: bool = False) -> list[str]:
    """Return a wizard in ordinary characters, as six lines of twelve columns."""
    crown, brim = artwork.wizards().plain_headgear[figure.tradition]
    drawing = [line.ljust(12) for line in (crown.center(10), brim.center(10) + "o", *_PLAIN_BODY)]
    return [line[::-1].translate(_MIRRORED) for line in drawing] if flip else drawing
