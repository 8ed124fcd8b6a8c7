"""The lower astral: a night sky, its stars, and two floating rocks."""

import math
from functools import lru_cache
from random import Random

from tui.art.colors import Rgb, mix, ramp, rgb
from tui.art.picture import Picture
from tui.astral.stage.layout import Layout

_SKY = tuple(map(rgb, ("#0d0b16", "#151129", "#211842", "#33205a", "#4d2a6c", "#7a3c80")))
_SKY_BANDS = 14
_PAGE = rgb("#15131f")
_STARLIGHT = rgb("#d8d0ff")
_ROCK_TOP = rgb("#9a8fd0")
_ROCK = rgb("#4a3f78")
_ROCK_SHADE = rgb("#1b1535")


@lru_cache(maxsize=8)
def backdrop(layout: Layout, auras: tuple[Rgb, ...], dark_page: bool) -> Picture:
    """Draw all that stays the same through a duel. Copy it before drawing on it."""
    picture = Picture(layout.width, layout.rows)
    _draw_sky(picture, layout, fade_rows=3 if dark_page and layout.is_large else 0)
    for side, aura in enumerate(auras):
        if layout.is_large:
            picture.glow(*layout.at(side, 8, 14), 19, aura, 0.2)
        _draw_rock(picture, layout, side)
    return picture


def _draw_sky(picture: Picture, layout: Layout, fade_rows: int) -> None:
    bands = [ramp(_SKY, band / _SKY_BANDS) for band in range(_SKY_BANDS + 1)]
    brightest = 0.8 if layout.is_large else 0.45
    for y in range(picture.height):
        depth = y / picture.height
        fade = y - (picture.height - fade_rows) + 1
        colors = [mix(band, _PAGE, fade / (fade_rows + 1)) for band in bands] if fade > 0 else bands
        level = (depth**2 * brightest + 0.13) * _SKY_BANDS
        swell = (0.05 + 0.11 * depth) * _SKY_BANDS
        # Two waves that drift against each other from row to row make slanting clouds.
        slow = y / 5 + 1.4 * math.sin(y / 3.1)
        quick = 2.2 * math.sin(y / 2.3) - y / 3
        for x in range(picture.width):
            cloud = 0.7 * math.sin(x / 14 + slow) + 0.35 * math.sin(x / 5.3 + quick)
            picture.pixels[y][x] = colors[max(0, min(round(level + swell * cloud), _SKY_BANDS))]


def _draw_rock(picture: Picture, layout: Layout, side: int) -> None:
    reach = layout.pick(15, 6)
    deepest = min(picture.height - layout.ground, 13)
    random = Random(side + 4)
    shade = 0.0
    jag = 0.0
    for offset in range(-reach, reach + 1):
        if offset % 3 == 0:
            shade = 0.35 * random.random()
            jag = 2.6 * random.random() - 1.4
        x, _ = layout.at(side, layout.pick(9, 4) + offset, 0)
        outward = abs(offset) / (reach + 1)
        picture.dot(x, layout.ground, mix(_ROCK_TOP, _ROCK, outward**3 * 0.8))
        picture.dot(x, layout.ground + 1, _ROCK)
        for down in range(2, round(deepest * (1 - outward) ** 0.75 + jag)):
            darkness = 0.8 if down == 2 else down / deepest * 0.8 + shade
            picture.dot(x, layout.ground + down, mix(_ROCK, _ROCK_SHADE, darkness))


@lru_cache(maxsize=8)
def _stars(layout: Layout) -> list[tuple[int, int, str, float]]:
    random = Random(2)
    stars = []
    for _ in range(layout.width * layout.rows // 24):
        x = int(random.random() * layout.width)
        row = int(random.random() ** 1.5 * layout.rows * 0.7)
        glyph = "+" if random.random() < 0.1 else "·"
        brightness = 0.2 + 0.6 * random.random() ** 2
        # Among the sums in the middle, a star would be read as a sign.
        if abs(x - layout.middle) > layout.between // 2:
            stars.append((x, row, glyph, brightness))
    return stars


def draw_stars(picture: Picture, layout: Layout, bare: Picture) -> None:
    """Put stars wherever the picture still shows the `bare` backdrop."""
    for x, row, glyph, brightness in _stars(layout):
        sky = bare.pixels[2 * row][x]
        if sky and picture.pixels[2 * row][x] == picture.pixels[2 * row + 1][x] == sky:
            picture.write(x, row, glyph, mix(sky, _STARLIGHT, brightness))
