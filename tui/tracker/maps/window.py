"""The part of a map that is in view, and the words that are written on it."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from engine.tracker.maps import shapes
from engine.tracker.maps.atlas import Chart
from engine.tracker.maps.plan import Cell, beside
from engine.tracker.maps.shapes import RoomView
from tui.widgets.paint import short

PARTY = "@"
_LEAST_TITLE = 3
_LEAST_CUT_TITLE = 8
"""A name that is cut any shorter is harder to read than the number alone."""
_SMALL_WORDS = ("the", "a", "an", "of", "in", "at", "on", "to", "and")


class Light(IntEnum):
    """How well the party knows a cell. Where two floors share a wall, it takes the brighter."""

    UNSEEN = auto()
    SEEN = auto()
    PRESENT = auto()


class Ink(Enum):
    PARTY = auto()
    PRESENT = auto()
    SEEN = auto()
    UNSEEN = auto()
    CHOSEN = auto()
    SIGN = auto()
    SECRET = auto()


class Words(NamedTuple):
    at: Cell
    text: str
    ink: Ink


_LIGHTS = {
    shapes.PRESENT: Light.PRESENT,
    shapes.SEEN: Light.SEEN,
    shapes.ONWARD: Light.SEEN,
    shapes.CORRIDOR: Light.SEEN,
    shapes.UNSEEN: Light.UNSEEN,
    shapes.UNSEEN_CORRIDOR: Light.UNSEEN,
}
_IN_ROOMS = (shapes.PRESENT, shapes.SEEN, shapes.UNSEEN, shapes.WATER)


def size_of(chart: Chart, scale: int = 1) -> Size:
    """Return the room that a whole map takes, with its outer walls."""
    rows = chart.view["rows"]
    return Size(len(rows[0]) * scale + 2, len(rows) * scale + 2)


def largest_scale(chart: Chart, most: Size) -> int:
    """Return 2 if the whole map fits when it is doubled, or else 1."""
    doubled = size_of(chart, 2)
    return 2 if doubled.width <= most.width and doubled.height <= most.height else 1


def _start(extent: int, room: int, focus: int) -> int:
    """Return the first cell in view along one side: a map that fits is centred, and any other follows."""
    if extent <= room:
        return (extent - room) // 2 - 1
    return max(0, min(focus + 1 - room // 2, extent - room)) - 1


def _focus(rooms: list[RoomView], chosen: str) -> RoomView:
    found = [room for room in rooms if room["name"] == chosen]
    found = found or [room for room in rooms if room["here"]]
    found = found or [room for room in rooms if room["visited"]]
    return found[-1] if found else rooms[0]


def room_label(room: RoomView, width: int) -> str:
    """Name a room in `width` columns, dropping words, and then its number, before cutting any."""
    number = room["number"]
    words = room["title"].split() if room["title"] != room["name"] or not number else []
    titles = [" ".join(words)]
    while len(words) > 1 and words[0].lower() in _SMALL_WORDS:
        words = words[1:]
    titles.append(" ".join(words))
    # In "Hall of the Sleepers" and in "Old Well", the noun comes before the first small word or the end.
    noun = next((index for index, word in enumerate(words) if word.lower() in _SMALL_WORDS), len(words))
    titles.append(" ".join(words[:noun]))
    last_word = " ".join(words[noun - 1 : noun])
    # A word with no capital, as in "Wheel house", is no name by itself.
    if not last_word.islower():
        titles.append(last_word)
    names = [title for title in titles if title]
    for label in (*(f"{number} {name}".strip() for name in names), *names):
        if cell_len(label) <= width:
            return label
    if number and (not words or width - len(number) - 1 < _LEAST_CUT_TITLE):
        return number
    shortest = names[-1] if names else ""
    return short(f"{number} {shortest}".strip(), max(width, _LEAST_TITLE))


class Window:
    """Its cells are the screen's, counted from its top left. It keeps a margin, for the walls at its edge."""

    def __init__(self, chart: Chart, size: Size, chosen: str = "", scale: int = 1) -> None:
        """Look at the `chosen` place, or else the party's, or else the last that was visited."""
        self.size = size
        self._chart = chart
        self._scale = scale
        self._chosen = chosen
        self._rows = chart.view["rows"]
        focus = _focus(chart.view["rooms"], chosen)
        whole = size_of(chart, scale)
        self._left = _start(whole.width, size.width, (focus["x"] + focus["width"] // 2) * scale)
        self._top = _start(whole.height, size.height, focus["y"] * scale)
        self.signs: dict[Cell, str] = {}
        self.lights: dict[Cell, Light] = {}
        for y in range(-2, size.height + 2):
            for x in range(-2, size.width + 2):
                source = ((x + self._left) // scale, (y + self._top) // scale)
                if (sign := self._sign(source)) != shapes.ROCK:
                    self.signs[x, y] = sign
                    self.lights[x, y] = _LIGHTS.get(sign) or self._light_near(source)
        self.room_floor = {cell for cell, sign in self.signs.items() if sign in _IN_ROOMS}
        self.party: Cell | None = None
        self.words = self._doors() + self._labels() + self._edges(whole)

    def _sign(self, cell: Cell) -> str:
        x, y = cell
        return self._rows[y][x] if 0 <= y < len(self._rows) and 0 <= x < len(self._rows[y]) else shapes.ROCK

    def _light_near(self, start: Cell) -> Light:
        """Light a door or a pool as the nearest floor is lit. No light passes a secret door."""
        ring, seen = {start}, {start}
        while ring:
            ring = {near for cell in ring for near in beside(cell) if self._sign(near) != shapes.ROCK} - seen
            if lights := [_LIGHTS[sign] for sign in map(self._sign, ring) if sign in _LIGHTS]:
                return min(lights) if self._sign(start) == shapes.SECRET_DOOR else max(lights)
            seen |= ring
        return Light.SEEN

    def _on_screen(self, x: int, y: int) -> Cell:
        return x * self._scale - self._left, y * self._scale - self._top

    def _doors(self) -> list[Words]:
        inks = {shapes.DOOR: Ink.SIGN, shapes.SECRET_DOOR: Ink.SECRET}
        doors = {cell: sign for cell, sign in self.signs.items() if sign in inks}
        return [
            Words((x, y), sign, inks[sign])
            for (x, y), sign in doors.items()
            if sign not in (doors.get((x - 1, y)), doors.get((x, y - 1)))
        ]

    def _labels(self) -> list[Words]:
        words = [Words(self._on_screen(*note.at), note.text, Ink.SIGN) for note in self._chart.notes]
        taken = {cell for note in self._chart.notes for cell in note.cells()}
        for room in self._chart.view["rooms"]:
            x, y = self._on_screen(room["x"], room["y"])
            end = min(x + room["width"] * self._scale, self.size.width)
            x = max(x, 0)
            if end > x and 0 <= y < self.size.height:
                below = (room["x"] + room["width"] // 2, room["y"] + 1)
                words += self._named(room, (x, y), end - x, has_floor_below=below not in taken)
        return words

    def _named(self, room: RoomView, start: Cell, width: int, has_floor_below: bool) -> list[Words]:
        x, y = start
        ink = Ink.PRESENT if room["here"] else Ink.SEEN if room["visited"] else Ink.UNSEEN
        if room["name"] == self._chosen and not room["here"]:
            ink = Ink.CHOSEN
        below = (x + (width - 1) // 2, y + 1)
        has_floor_below = has_floor_below and self.lights.get(below) is Light.PRESENT
        lead = 1 if room["here"] and not has_floor_below else 0
        label = room_label(room, width - lead)
        if lead and cell_len(label) + 2 <= width:
            lead = 2
        x += (width - cell_len(label) - lead) // 2
        words = [Words((x + lead, y), label, ink)]
        if room["here"]:
            self.party = (x, y) if lead else below
            words.append(Words(self.party, PARTY, Ink.PARTY))
        return words

    def _edges(self, whole: Size) -> list[Words]:
        """Point to each side on which the map goes on."""
        width, height = self.size
        arrows = (
            (self._left >= 0, (0, 0), "←"),
            (self._top >= 0, (1, 0), "↑"),
            (self._top + height < whole.height - 1, (width - 2, height - 1), "↓"),
            (self._left + width < whole.width - 1, (width - 1, height - 1), "→"),
        )
        return [Words(at, arrow, Ink.SEEN) for goes_on, at, arrow in arrows if goes_on]
