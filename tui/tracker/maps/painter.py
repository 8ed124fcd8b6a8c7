"""Paints a map in pixels, or in plain lines where there are no pictures.

Rooms that the party has not seen have broken walls and no floor, so that colour is never the only sign.
"""

import math

from rich.cells import split_graphemes
from textual.content import Content
from textual.geometry import Size

from engine.tracker.maps import shapes
from engine.tracker.maps.atlas import Chart
from engine.tracker.maps.plan import Cell, around, beside
from tui.art.colors import Rgb, mix, ramp, rgb
from tui.art.look import Look
from tui.art.parts import ACT_HERE, LABEL, SUM
from tui.art.picture import Picture
from tui.tracker.maps.window import Ink, Light, Window, largest_scale
from tui.widgets.paint import text

_NIGHT = rgb("#0e0c17")
_WATER = rgb("#2f6f9c")
_FLOORS = {Light.SEEN: rgb("#26223c"), Light.UNSEEN: rgb("#13111e")}
_WALLS = {Light.SEEN: rgb("#625b86"), Light.UNSEEN: rgb("#3a3556")}
_BROKEN_WALL = rgb("#1c192c")
_LIT_FLOOR = (rgb("#2b202e"), rgb("#3f2c31"), rgb("#65442f"))
_LIT_WALL = (rgb("#8a6f72"), rgb("#b58f68"), rgb("#f0c888"))
_DOORWAY = rgb("#6b4a2e")
_TORCH_REACH = 13
_TORCH_BANDS = 7
_INKS = {
    Ink.PARTY: rgb("#ffffff"),
    Ink.PRESENT: rgb("#f3e4c2"),
    Ink.SEEN: rgb("#c4bedc"),
    Ink.UNSEEN: rgb("#8c86aa"),
    Ink.CHOSEN: rgb("#c7b6ff"),
    Ink.SIGN: rgb("#e9d9b8"),
    Ink.SECRET: rgb("#ff9aa2"),
}
_BOLD = (Ink.PARTY, Ink.PRESENT, Ink.CHOSEN, Ink.SIGN, Ink.SECRET)

_STYLES = {
    Ink.PARTY: f"bold reverse {ACT_HERE}",
    Ink.PRESENT: f"bold {ACT_HERE}",
    Ink.SEEN: "$foreground",
    Ink.UNSEEN: SUM,
    Ink.CHOSEN: "bold underline $primary",
    Ink.SIGN: "bold $text-story",
    Ink.SECRET: "bold $error",
}
_WALL_STYLES = {Light.PRESENT: f"bold {ACT_HERE}", Light.SEEN: LABEL, Light.UNSEEN: SUM}
_STROKES = {
    Light.PRESENT: "▪━┃┏━━┓┳┃┗┃┣┛┻┫╋",
    Light.SEEN: "▪─│┌──┐┬│└│├┘┴┤┼",
    Light.UNSEEN: "▪╌╎┌╌╌┐┬╎└╎├┘┴┤┼",
}
"""Each is indexed by the sum of the sides that it joins: 1 east, 2 south, 4 west and 8 north."""


def map_lines(
    chart: Chart, size: Size, look: Look, chosen: str = "", may_grow: bool = False
) -> list[Content]:
    """Fill `size`, around the `chosen` place or the party. If it `may_grow`, a small map is doubled."""
    scale = largest_scale(chart, size) if may_grow else 1
    window = Window(chart, size, chosen, scale)
    return _in_pixels(window) if look.pixels else _in_lines(window)


def _walls(floor: dict[Cell, Light], open_ends: set[Cell]) -> dict[Cell, Light]:
    """Return the cells or pixels that border the floor. The ways that lead off the map are left open."""
    walls: dict[Cell, Light] = {}
    for point, light in floor.items():
        if point not in open_ends:
            for near in around(point):
                if near not in floor and walls.get(near, 0) < light:
                    walls[near] = light
    return walls


def _torchlight(window: Window, pixel: Cell) -> float:
    if window.party is None:
        return 0.0
    distance = math.dist(pixel, (window.party[0], 2 * window.party[1] + 0.5))
    return round(max(0.0, 1 - distance / _TORCH_REACH) * _TORCH_BANDS) / _TORCH_BANDS


def _floor_color(window: Window, pixel: Cell, sign: str, light: Light) -> Rgb:
    color = ramp(_LIT_FLOOR, _torchlight(window, pixel)) if light is Light.PRESENT else _FLOORS[light]
    if sign == shapes.WATER:
        ripple = 0.1 if (pixel[0] + 2 * pixel[1]) % 4 == 0 else 0.0
        return mix(color, _WATER, (0.2 if light is Light.UNSEEN else 0.5) + ripple)
    if sign == shapes.DOOR:
        return mix(color, _DOORWAY, 0.35 if light is Light.UNSEEN else 0.8)
    return color


def _cells_by_pixel(window: Window) -> dict[Cell, Cell]:
    """Give each cell its two pixels. A room also takes half of an unshared wall above or below it.

    So a room of one row is still broader than the corridor that leads to it.
    """
    cells = {(x, 2 * y + half): (x, y) for x, y in window.signs for half in (0, 1)}
    for x, y in window.room_floor:
        for step, pixel_row in ((-1, 2 * y - 1), (1, 2 * y + 2)):
            near = [(x + across, y + step) for across in (-1, 0, 1)]
            beyond = [(x + across, y + 2 * step) for across in (-1, 0, 1)]
            # A way that leaves this very room is no neighbour to be walled off.
            leaving = {at for at, (column, _) in enumerate(near) if (column, y) in window.room_floor}
            others = [cell for at, cell in enumerate(near) if at not in leaving]
            others += [cell for at, cell in enumerate(beyond) if near[at] not in window.signs]
            if near[1] not in window.signs and window.signs.keys().isdisjoint(others):
                cells[x, pixel_row] = (x, y)
    return cells


def _in_pixels(window: Window) -> list[Content]:
    picture = Picture(window.size.width, window.size.height, _NIGHT)
    cells = _cells_by_pixel(window)
    floor = {pixel: window.lights[cell] for pixel, cell in cells.items()}
    onward = {pixel for pixel, cell in cells.items() if window.signs[cell] == shapes.ONWARD}
    for pixel, cell in cells.items():
        picture.dot(*pixel, _floor_color(window, pixel, window.signs[cell], floor[pixel]))
    walls = _walls(floor, onward)
    for (x, y), light in walls.items():
        if light is Light.PRESENT:
            picture.dot(x, y, ramp(_LIT_WALL, _torchlight(window, (x, y))))
        elif light is Light.UNSEEN and (x + y) % 3 == 0:
            picture.dot(x, y, _BROKEN_WALL)
        else:
            picture.dot(x, y, _WALLS[light])
    _fade_out(picture, onward, floor, walls)
    for (x, y), words, ink in window.words:
        picture.write(x, y, words, _INKS[ink], bold=ink in _BOLD)
    return picture.lines()


def _fade_out(
    picture: Picture, onward: set[Cell], floor: dict[Cell, Light], walls: dict[Cell, Light]
) -> None:
    """Draw the ways that have not been taken, with side walls that fade into the dark."""
    reached = floor.keys() - onward
    front = reached
    for strength in (1.0, 0.85, 0.6, 0.35):
        steps = {
            near: (near[1] - y, near[0] - x) for x, y in front for near in beside((x, y)) if near in onward
        }
        front = steps.keys() - reached
        reached |= front
        for x, y in front:
            picture.dot(x, y, mix(_NIGHT, _FLOORS[Light.SEEN], strength))
            across, down = steps[x, y]
            for side in ((x + across, y + down), (x - across, y - down)):
                if side not in floor and side not in walls:
                    picture.dot(*side, mix(_NIGHT, _WALLS[Light.SEEN], strength))


def _stroke(cell: Cell, walls: dict[Cell, Light], floor: dict[Cell, Light]) -> str:
    """Choose the line that joins a wall to those beside it which border the same floor."""
    faces = {near for near in around(cell) if near in floor}
    sides = 0
    for bit, near in zip((1, 2, 4, 8), beside(cell), strict=True):
        if near in walls and not faces.isdisjoint(around(near)):
            sides += bit
    return _STROKES[walls[cell]][sides]


def _in_lines(window: Window) -> list[Content]:
    rooms = {cell: window.lights[cell] for cell in window.room_floor}
    corridors = window.signs.keys() - window.room_floor
    walls = _walls(rooms, set())
    cells = {cell: (_stroke(cell, walls, rooms), _WALL_STYLES[light]) for cell, light in walls.items()}
    cells |= {cell: ("·" if window.lights[cell] is Light.UNSEEN else "░", SUM) for cell in corridors}
    cells |= {cell: ("~", "$secondary") for cell, sign in window.signs.items() if sign == shapes.WATER}
    width, height = window.size
    for (x, y), words, ink in window.words:
        for start, end, columns in split_graphemes(words)[0]:
            if columns and 0 <= x <= width - columns:
                cells |= {(x + step, y): ("", "") for step in range(columns)}
                cells[x, y] = (words[start:end], _STYLES[ink])
            x += columns
    return [text(*(cells.get((x, y), " ") for x in range(width))) for y in range(height)]
