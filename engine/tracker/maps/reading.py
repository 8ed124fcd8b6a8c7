"""Reads a map as GMs draw it, and works out which cells belong to which place.

Walls, doors and narrow gaps cut the paper into patches. A patch with a place's label is its room, and
one that can be walked into from a room is a corridor. A stroke that walls in neither is itself a corridor.
"""

from collections.abc import Callable

from engine.tracker.maps.drawing import (
    FLOOR,
    LEVEL,
    ROCK,
    SLANTED,
    TALLEST_GAP,
    UPRIGHT,
    WALLS,
    WATER,
    WIDEST_GAP,
    Drawing,
    spelling,
)
from engine.tracker.maps.plan import Cell, Label, Plan, around, beside, bounds, distances, patches

_BRACKETS = frozenset("[]()")
_ARROWS = frozenset("<>")


def extent(text: str) -> tuple[int, int]:
    """Count a drawing's columns and rows."""
    rows = text.split("\n")
    return max(len(row.rstrip().expandtabs(4)) for row in rows), len(rows)


def read_map(text: str, place_named: Callable[[str], str]) -> Plan:
    """Read a drawing. `place_named` gives the name of the place that a label means, or an empty one."""
    return _Reader(Drawing(text), place_named).plan()


def _has_number(label: Label) -> bool:
    return any(char.isdigit() for char in label.text)


def _nooks(room: set[Cell], free: set[Cell]) -> set[Cell]:
    """Find the free floor within a room's bounds, and along any side that is too open to be a wall."""
    left, top, right, bottom = bounds(room)
    columns, rows = range(left, right + 1), range(top, bottom + 1)
    within = {(x, y) for x in columns for y in rows} & free
    sides = [({(x, y) for x in columns}, WIDEST_GAP) for y in (top - 1, bottom + 1)]
    sides += [({(x, y) for y in rows}, TALLEST_GAP) for x in (left - 1, right + 1)]
    for side, gap in sides:
        opening = side & free
        is_mostly_open = len(opening) > gap and 3 * len(opening) > 2 * len(side)
        if is_mostly_open or (opening == side and len(side) > 2):
            within |= opening
    return set(distances(room, within.__contains__)) - room


class _Reader:
    def __init__(self, drawing: Drawing, place_named: Callable[[str], str]) -> None:
        self.drawing = drawing
        self.place_of = {label: place_named(spelling(label)) for label in drawing.labels}
        self.doors = drawing.doors | drawing.secret_doors
        self.gaps = drawing.gaps()
        self.patches = list(patches(drawing.space - self.gaps))
        self.outside = next((patch for patch in self.patches if (-1, -1) in patch), set())
        self.rooms: dict[str, set[Cell]] = {}
        self.nameless: set[Cell] = set()
        self.strays: list[Label] = []
        self.used: set[Label] = set()

    def plan(self) -> Plan:
        if self._is_diagram():
            self.outside = self.drawing.space
            ways: set[Cell] = set()
        else:
            self._find_rooms()
            ways = self._corridors()
        walled = ways.union(*self.rooms.values())
        lines = self._lines(walled)
        self._find_bare_labels(lines)
        in_rooms = set[Cell]().union(*self.rooms.values())
        ways |= self.nameless
        ways |= self._joined(lines, walled, in_rooms | ways)
        ways -= in_rooms
        floor = ways | in_rooms
        return Plan(
            rooms={name: frozenset(cells) for name, cells in self.rooms.items()},
            ways=frozenset(ways),
            doors=frozenset(self.drawing.doors & ways),
            secret_doors=frozenset(self.drawing.secret_doors & ways),
            water=frozenset(self.drawing.cells_of(WATER) & floor),
            notes=self._notes(floor),
            strays=tuple(Label(spelling(label), label.at) for label in self.strays),
        )

    def _is_diagram(self) -> bool:
        """Say whether the places are bare labels with lines between, and have no walls."""
        strokes = {self.drawing.at(*cell) for cell in self.drawing.walls}
        if strokes <= LEVEL | UPRIGHT | SLANTED and not self.drawing.cells_of(FLOOR):
            return "_" not in strokes
        named = [label for label, place in self.place_of.items() if place]
        bare = [
            label for label in named if label.at in self.outside and self._touches(label, self.drawing.walls)
        ]
        return 2 * len(bare) > len(named)

    def _find_rooms(self) -> None:
        starts = {label.at: label for label in self.drawing.labels}
        for patch in self.patches:
            labels = [starts[cell] for cell in sorted(patch & starts.keys())]
            if patch is self.outside or not labels:
                continue
            named = [label for label in labels if self.place_of[label]]
            # Beside a number, a word such as "well" describes the room and is not another place.
            owners = [label for label in named if _has_number(label)] or named
            unknown = [label for label in labels if not self.place_of[label]]
            if owners:
                self._share(patch, owners)
                self.used.update(label for label in named if self.place_of[label] == self.place_of[owners[0]])
                self.used.update(owners)
                self.strays += [label for label in unknown if label.text.isdigit()]
            elif strays := [label for label in unknown if len(label.text) > 1 or _has_number(label)]:
                self.nameless |= patch
                self.strays.append(min(strays, key=lambda label: (not _has_number(label), label.at[1])))

    def _share(self, patch: set[Cell], labels: list[Label]) -> None:
        """Give each cell of a patch to the nearest label, as in a cave that holds several places."""
        owner = {cell: self.place_of[label] for label in labels for cell in label.cells()}
        queue = list(owner)
        for cell in queue:
            self.rooms.setdefault(owner[cell], set()).add(cell)
            for near in beside(cell):
                if near in patch and near not in owner:
                    owner[near] = owner[cell]
                    queue.append(near)

    def _corridors(self) -> set[Cell]:
        """Find the walled floor that can be walked to from the rooms."""
        in_rooms = set[Cell]().union(*self.rooms.values())
        indoors = self.drawing.space - self.outside - in_rooms
        self._take_nooks(indoors)
        in_rooms = in_rooms.union(*self.rooms.values())
        walkable = (indoors | self.doors) - in_rooms
        dotted = self.drawing.cells_of(FLOOR) & indoors
        return set(distances(in_rooms | self.nameless | dotted, walkable.__contains__)) - in_rooms

    def _take_nooks(self, indoors: set[Cell]) -> None:
        """Give a room the floor that pillars or rough walls seemed to cut off from it."""
        for cells in self.rooms.values():
            while nooks := _nooks(cells, indoors):
                cells |= nooks
                indoors -= nooks

    def _lines(self, walled: set[Cell]) -> set[Cell]:
        """Find the strokes and dots that stand for corridors."""
        drawing = self.drawing
        edge = {near for cell in walled - self.doors for near in around(cell)}
        walls = drawing.walls & edge
        rock = drawing.cells_of(ROCK)
        lines = (drawing.walls & drawing.chars.keys()) - edge
        if 4 * len(walls & rock) > len(walls):
            lines -= rock
        lines |= self.doors - walled
        dots = drawing.cells_of(FLOOR) - drawing.written - walled
        # The stop in "1." is no floor.
        lines |= {(x, y) for x, y in dots if (x - 1, y) not in drawing.written or (x + 1, y) in dots}
        lines |= {cell for cell in drawing.cells_of(_ARROWS) - walled if not lines.isdisjoint(beside(cell))}
        for x, y in sorted(lines):
            if drawing.at(x, y) in SLANTED:
                lean = 1 if drawing.at(x, y) in "/╱" else -1
                lines |= {(x + lean, y), (x - lean, y + 1), (x, y + 1)} - edge
        return lines

    def _reach(self, label: Label) -> set[Cell]:
        """Return a bare label's cells, with its brackets and the space before a line."""
        (left, y), right = label.at, label.at[0] + len(label.text) - 1
        cells = set(label.cells())
        for x, step in ((left, -1), (right, 1)):
            for distance in (1, 2):
                if self.drawing.at(x + step * distance, y) in _BRACKETS | {" "}:
                    cells.add((x + step * distance, y))
                else:
                    break
        return cells

    def _touches(self, label: Label, lines: set[Cell]) -> bool:
        x, y = label.at
        # A legend's "1 = Cellar" or "1 - Cellar" has a stroke too, but with a space on each side.
        for stroke in (x - 2, x + len(label.text) + 1):
            if (
                self.drawing.at(stroke, y) in "=-"
                and self.drawing.rows[y][stroke - 1 : stroke + 2 : 2] == "  "
            ):
                return False
        return any(near in lines for cell in self._reach(label) for near in beside(cell))

    def _find_bare_labels(self, lines: set[Cell]) -> None:
        """Make a small room of each label that has no walls but stands at the end of a line."""
        walled = set(self.rooms)
        for label, place in self.place_of.items():
            if label.at not in self.outside or place in walled or not self._touches(label, lines):
                continue
            if place:
                self.rooms.setdefault(place, set()).update(self._reach(label) - self.nameless)
                self.used.add(label)
            elif _has_number(label) or (len(label.text) > 1 and not walled):
                self.nameless |= self._reach(label)
                self.strays.append(label)

    def _joined(self, lines: set[Cell], walled: set[Cell], floor: set[Cell]) -> set[Cell]:
        """Open the wall where a line meets it, and keep the lines that lead to some floor."""
        openings = set()
        for x, y in lines:
            char = self.drawing.at(x, y)
            for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                runs_alongside = char in (LEVEL if down else UPRIGHT)
                wall = (x + across, y + down)
                is_through = wall in self.drawing.walls and (x + 2 * across, y + 2 * down) in walled
                if is_through and not runs_alongside:
                    ends_here = (x + down, y + across) not in lines or (x - down, y - across) not in lines
                    if ends_here:
                        openings.add(wall)
        return set(distances(floor, (lines | openings).__contains__))

    def _notes(self, floor: set[Cell]) -> tuple[Label, ...]:
        """Gather the other words and signs that stand on the floor."""
        drawing = self.drawing
        words = [label for label in drawing.labels if label not in self.used and label.at in floor]
        plain = WALLS | FLOOR | WATER | _BRACKETS
        signs = [
            Label(char, cell)
            for cell, char in drawing.chars.items()
            if char not in plain and cell in floor and cell not in drawing.written and cell not in self.doors
        ]
        return tuple(Label(spelling(label), label.at) for label in words + signs)
