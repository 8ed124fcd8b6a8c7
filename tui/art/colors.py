"""Colours for pictures, as plain tuples, since a picture blends thousands of them."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from textual.color import Color

Rgb: TypeAlias = tuple[int, int, int]


@cache
def rgb(spelled: str) -> Rgb:
    """Read a colour such as "#f2c55c"."""
    return Color.parse(spelled).rgb


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    """Return the colour that lies `share` of the way from `start` to `end`."""
    share = max(0.0, min(share, 1.0))
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
        round(start[2] + (end[2] - start[2]) * share),
    )


def ramp(stops: Sequence[Rgb], share: float) -> Rgb:
    """Return the colour `share` of the way along a gradient through evenly spaced `stops`."""
    if len(stops) == 1:
        return stops[0]
    position = max(0.0, min(share, 1.0)) * (len(stops) - 1)
    index = min(int(position), len(stops) - 2)
    return mix(stops[index], stops[index + 1], position - index)


WHITE = rgb("#ffffff")
SHADOW = rgb("#120e26")
