"""A wizard on the stage, whose Stats can be seen.

Armor thickens the shield, Power swells the orb, Technique adds diamonds, and Quickness adds streaks.
"""

import math
from functools import lru_cache
from random import Random

from engine.astral.state import Stats
from tui.art.colors import WHITE, Rgb, mix, rgb
from tui.art.picture import Picture
from tui.astral.stage.figures import Figure, Pixels, body_pixels, staff_pixels
from tui.astral.stage.layout import NIGHT, Layout, Point

SHIELD = rgb("#8fe6f2")
TECHNIQUE_PER_DIAMOND = 10
QUICKNESS_PER_STREAK = 8

_ORB = tuple(map(rgb, ("#f2803c", "#ffc57a", "#fffbe8")))
_ASH = rgb("#4a3f70")
_EMBER = rgb("#ff9fb0")
_CRACKS = ((4, 18), (31, 37), (-27, -21))
"""The angles, in degrees below the level, between which a shield that was just hit is broken."""

# For each size of figure, in the order in which they appear: a streak's row and length.
_LARGE_STREAKS = ((19, 7), (23, 9), (26, 6), (15, 7), (28, 9), (21, 5), (17, 10), (13, 5), (25, 11), (11, 7))
_SMALL_STREAKS = ((8, 3), (10, 4), (6, 3), (4, 2))
# And each diamond's place.
_LARGE_DIAMONDS = (
    (-5, 14), (-6, 10), (-5, 6), (-2, 2), (-8, 12), (-9, 8), (-8, 4), (-5, 0), (-11, 10), (-11, 6), (-11, 2),
)  # fmt: skip
_SMALL_DIAMONDS = ((-2, 3), (-1, 1), (-4, 3), (-3, 1), (-4, 5))


def draw_wizard(
    picture: Picture, layout: Layout, side: int, figure: Figure, stats: Stats, *, casting: bool, cracked: bool
) -> None:
    """Draw all of a wizard but their diamonds, which are text."""
    _draw_streaks(picture, layout, side, stats["quickness"])
    for across, down, opacity in _shield(stats["armor"], layout.is_large, cracked):
        picture.dot(*layout.at(side, across, down), SHIELD, opacity)
    _draw_orb(picture, layout, layout.orb(side, casting=casting), stats["power"])
    pixels = body_pixels(figure, layout.size)
    if layout.is_large:
        tip, foot = ((24, 11), (12, 27)) if casting else ((20, 4), (20, 29))
        pixels = pixels | staff_pixels(figure, tip, foot)
    draw_pixels(picture, layout, side, pixels)


def draw_pixels(picture: Picture, layout: Layout, side: int, pixels: Pixels, opacity: float = 1) -> None:
    left, top = layout.at(side, 0, 0)
    forward = -1 if side else 1
    for (across, down), color in pixels.items():
        picture.dot(left + forward * across, top + down, color, opacity)


def ghost(figure: Figure, layout: Layout, tint: Rgb, ahead: int, below: int = 0) -> Pixels:
    """Return a wizard's likeness in one colour, moved from where they stand."""
    pixels = body_pixels(figure, layout.size)
    tinted = {color: mix(color, tint, 0.6) for color in set(pixels.values())}
    return {(across + ahead, down + below): tinted[color] for (across, down), color in pixels.items()}


def draw_crumbling(picture: Picture, layout: Layout, side: int, pixels: Pixels, share: float) -> None:
    """Draw a figure that blows away as embers, from its back and its top."""
    random = Random(4)
    size = layout.size
    forwards = min(across for across, _ in pixels)
    for (across, down), color in pixels.items():
        exposure = 0.55 * (1 - down / size.height) + 0.62 * (1 - (across - forwards) / size.width) - 0.38
        holds, lingers, speed, lift = (random.random() for _ in range(4))
        if holds > exposure * 1.35 * share:
            picture.dot(*layout.at(side, across, down), mix(color, _ASH, 0.35 * share))
        elif lingers < 0.42:
            blown = (1 + speed * size.width / 2) * share
            ember = layout.at(side, across - blown, down - blown * (0.2 + 0.7 * lift))
            picture.dot(*ember, mix(color, _EMBER, 0.5), 1 - 0.8 * speed)


def write_diamonds(picture: Picture, layout: Layout, side: int, technique: int) -> None:
    places = _LARGE_DIAMONDS if layout.is_large else _SMALL_DIAMONDS
    for across, down in places[: technique // TECHNIQUE_PER_DIAMOND]:
        x, y = layout.at(side, across, down)
        picture.write(round(x), round(y) // 2, "◆", mix(NIGHT.color("primary"), WHITE, 0.25))


def _draw_streaks(picture: Picture, layout: Layout, side: int, quickness: int) -> None:
    streaks = _LARGE_STREAKS if layout.is_large else _SMALL_STREAKS
    for down, length in streaks[: quickness // QUICKNESS_PER_STREAK]:
        for step in range(length):
            behind = layout.at(side, -layout.pick(2, 1) - step, down)
            picture.dot(*behind, NIGHT.color("success"), 0.62 * (1 - step / length))


def _draw_orb(picture: Picture, layout: Layout, center: Point, power: int) -> None:
    if not power:
        return
    radius = min(0.6 + power / 42, 4.2) if layout.is_large else min(0.4 + power / 75, 2)
    picture.glow(*center, radius * 3.6, _ORB[0], 0.55)
    for color, share in zip(_ORB, (1, 0.68, 0.3), strict=True):
        picture.disc(*center, radius * share, color)


@lru_cache(maxsize=64)
def _shield(armor: int, is_large: bool, cracked: bool) -> list[tuple[int, int, float]]:
    """List the pixels of a shield's arc, each with its opacity."""
    if not armor:
        return []
    center_x, center_y, radius = (10, 16, 20) if is_large else (7, 6, 7.4)
    thickness = min(0.9 + armor / 20, 6) if is_large else min(0.9 + armor / 60, 2.6)
    haze = 3 if is_large else 0
    span = 50
    pixels = []
    for down in range(center_y - int(radius), center_y + int(radius) + 1):
        for across in range(center_x + int(radius / 3), center_x + int(radius) + 1):
            depth = radius - math.hypot(across - center_x, down - center_y)
            if not 0 <= depth < thickness + haze:
                continue
            angle = math.degrees(math.atan2(down - center_y, across - center_x))
            if abs(angle) > span or (cracked and any(start < angle < end for start, end in _CRACKS)):
                continue
            strength = 1 - (abs(angle) / span) ** 3 * 0.75
            body = 1 - 0.1 * int(depth) if depth < thickness else 0.14
            pixels.append((across, down, strength * body))
    return pixels
