"""Lays a map out from the exits, one room at a time, so that a room never moves when another is added.

Rooms stand on the even points of a lattice, and corridors run through the other points. Corridors meet
only where they serve one room, so no crossing suggests a way that is not there.
"""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from engine.tracker.maps.plan import Cell, Label, Plan
from engine.tracker.maps.ways import EAST, NORTH, SOUTH, WEST, Way

_SIDES = (EAST, SOUTH, NORTH, WEST)
_ROOM_WIDTH = 12
_ROOM_ROWS = 3
_ACROSS = _ROOM_WIDTH + 4
_DOWN = _ROOM_ROWS + 3
_LONGEST_CORRIDOR = 12
_SPOTS_TRIED = 24


def _step(point: Cell, side: Cell, times: int = 1) -> Cell:
    return point[0] + side[0] * times, point[1] + side[1] * times


def _corner(point: Cell) -> Cell:
    return point[0] // 2 * _ACROSS, point[1] // 2 * _DOWN


def _middle(point: Cell) -> Cell:
    """Return the left cell of the two that a corridor takes at a point."""
    left, top = _corner(point)
    across = _ROOM_WIDTH + 1 if point[0] % 2 else _ROOM_WIDTH // 2 - 1
    return left + across, top + (_ROOM_ROWS + 1 if point[1] % 2 else _ROOM_ROWS // 2)


def _room_cells(point: Cell) -> frozenset[Cell]:
    left, top = _corner(point)
    return frozenset((left + x, top + y) for x in range(_ROOM_WIDTH) for y in range(_ROOM_ROWS))


def _stretch(start: Cell, end: Cell) -> set[Cell]:
    (left, top), (right, bottom) = sorted((_middle(start), _middle(end)))
    return {(x, y) for x in range(left, right + 2) for y in range(top, bottom + 1)}


def _in_wall(point: Cell, side: Cell) -> list[Cell]:
    """List the cells of a room's wall where a corridor leaves by that side."""
    left, top = _corner(point)
    if side[0]:
        return [(left + _ROOM_WIDTH if side == EAST else left - 1, top + _ROOM_ROWS // 2)]
    x = _middle(point)[0]
    y = top + _ROOM_ROWS if side == SOUTH else top - 1
    return [(x, y), (x + 1, y)]


class Layout:
    def __init__(self) -> None:
        self._points: dict[str, Cell] = {}
        self._rooms: dict[Cell, str] = {}
        self._serves: dict[Cell, set[str]] = {}
        """For each point of corridor, the rooms that every way through it leads to."""
        self._sides: dict[str, dict[str, Cell]] = {}
        """For each room, the side that is set aside for each exit to a place that had no room yet."""
        self._kept: dict[Cell, tuple[str, str]] = {}
        """The points on those sides, each with its room and the place that it is kept for."""
        self._corridors: set[Cell] = set()
        self._secret_doors: set[Cell] = set()
        self._afar: dict[str, list[str]] = {}

    def add(self, name: str, back: Sequence[Way], onward: Sequence[Way]) -> None:
        """Add a room, with its ways `back` to rooms that are laid out, of which the first is its way in."""
        point = self._spot(name, back[0] if back else None)
        self._points[name] = point
        self._rooms[point] = name
        for way in back:
            self._join(name, way)
        self._set_sides_aside(name, onward)

    def _is_free(self, point: Cell) -> bool:
        return point not in self._rooms and point not in self._serves

    def _is_kept(self, point: Cell, but_for: set[str]) -> bool:
        """Say whether a point is kept for an exit that is still to come, and is none of these places'."""
        room, to = self._kept.get(point, ("", ""))
        return bool(to) and to not in self._points and but_for.isdisjoint((room, to))

    def _spots_near(self, point: Cell, side: Cell) -> Iterator[Cell]:
        """Yield the free points for a room, nearest first, and of those the ones to that side."""
        for reach in count(1):
            ring = {(x, sign * (reach - abs(x))) for x in range(-reach, reach + 1) for sign in (1, -1)}
            for x, y in sorted(ring, key=lambda at: (-at[0] * side[0] - at[1] * side[1], -at[0], -at[1])):
                if self._is_free(spot := (point[0] + 2 * x, point[1] + 2 * y)):
                    yield spot

    def _spot(self, name: str, way_in: Way | None) -> Cell:
        if not self._points:
            return 0, 0
        if way_in is None:
            return next(self._spots_near((0, 0), SOUTH))
        origin = self._points[way_in.to]
        aside = self._sides[way_in.to]
        opposite = way_in.bearing and (-way_in.bearing[0], -way_in.bearing[1])
        side = aside.get(name) or opposite or EAST
        spots = self._spots_near(origin, side)
        nearest = [next(spots) for _ in range(_SPOTS_TRIED)]
        for spot in nearest:
            if self._is_kept(spot, {name}):
                continue
            if self._route(spot, origin, set() if way_in.secret else {name, way_in.to}):
                return spot
        return nearest[0]

    def _route(self, start: Cell, end: Cell, rooms: set[str]) -> list[Cell]:
        """Find the shortest run of points between two rooms, sharing only the corridors of these `rooms`."""
        ends = {self._rooms[end], self._rooms.get(start, "")} | rooms
        routes = [[start]]
        seen = {start}
        for route in routes:
            if len(route) + abs(route[-1][0] - end[0]) + abs(route[-1][1] - end[1]) > _LONGEST_CORRIDOR + 1:
                continue
            for side in _SIDES:
                point = _step(route[-1], side)
                if point == end:
                    return [*route, end]
                if point in seen or self._is_kept(point, ends):
                    continue
                if self._is_free(point) or rooms & self._serves.get(point, set()):
                    seen.add(point)
                    routes.append([*route, point])
        return []

    def _join(self, name: str, way: Way) -> None:
        rooms = set() if way.secret else {name, way.to}
        route = self._route(self._points[name], self._points[way.to], rooms)
        if not route:
            self._afar.setdefault(name, []).append(way.to)
            self._afar.setdefault(way.to, []).append(name)
            return
        for point in route[1:-1]:
            self._serves[point] = self._serves.get(point, rooms) & rooms
        for start, end in pairwise(route):
            self._corridors |= _stretch(start, end)
        if way.secret:
            side = (route[-2][0] - route[-1][0], route[-2][1] - route[-1][1])
            self._secret_doors.update(_in_wall(route[-1], side))

    def _set_sides_aside(self, name: str, onward: Sequence[Way]) -> None:
        point = self._points[name]
        unused = [side for side in _SIDES if self._is_free(_step(point, side))]
        free = sorted(unused, key=lambda side: not self._is_free(_step(point, side, 2))) or list(_SIDES)
        sides = {way.to: way.bearing for way in onward if way.bearing}
        for way in onward:
            if way.to not in sides:
                sides[way.to] = min(free, key=list(sides.values()).count)
        self._sides[name] = sides
        for to, side in sides.items():
            for kept in (_step(point, side), _step(point, side, 2)):
                if not self._is_kept(kept, set()):
                    self._kept[kept] = (name, to)

    def stubs(self) -> set[Cell]:
        """Return a gap in the wall for each exit to a place that has no room, as far as the walls allow."""
        gaps: set[Cell] = set()
        for name, sides in self._sides.items():
            point = self._points[name]
            spare = [
                [(x + shift, y) for x, y in _in_wall(point, side)]
                for shift in (-4, 4)
                for side in (SOUTH, NORTH)
            ]
            for side in (side for to, side in sides.items() if to not in self._points):
                for cells in (_in_wall(point, side), *spare):
                    if cells[0] not in gaps and cells[0] not in self._corridors:
                        gaps.update(cells)
                        break
        return gaps

    def plan(self, short_names: dict[str, str]) -> Plan:
        """Return the map. Where no corridor could be run, a room has a note of where the way leads."""
        rooms = {name: _room_cells(point) for name, point in self._points.items()}
        notes = []
        for name, others in self._afar.items():
            left, top = _corner(self._points[name])
            words = "›" + ",".join(short_names[other] for other in others)
            fitted = words if len(words) <= _ROOM_WIDTH else words[: _ROOM_WIDTH - 1] + "…"
            notes.append(Label(fitted, (left, top)))
        ways = frozenset(self._corridors.difference(*rooms.values()))
        return Plan(rooms, ways, secret_doors=frozenset(self._secret_doors), notes=tuple(notes))


def _both_ways(exits: dict[str, list[Way]]) -> dict[str, dict[str, Way]]:
    """List each place's ways by where they lead. A way is secret if either end says so."""
    links: dict[str, dict[str, Way]] = {name: {way.to: way for way in ways} for name, ways in exits.items()}
    for name, ways in exits.items():
        for way in ways:
            if way.to in links:
                back = links[way.to].get(name, Way(name))
                opposite = way.bearing and (-way.bearing[0], -way.bearing[1])
                links[way.to][name] = Way(name, back.secret or way.secret, back.bearing or opposite)
    return links


def whole_layout(exits: dict[str, list[Way]]) -> Layout:
    """Lay out every place that has a way in or out, from the first in the text outwards."""
    links = _both_ways(exits)
    layout = Layout()
    placed: dict[str, int] = {}
    for first in links:
        queue = [first] if links[first] else []
        for name in queue:
            if name in placed:
                continue
            back = sorted(
                (way for way in links[name].values() if way.to in placed), key=lambda way: placed[way.to]
            )
            onward = [way for way in links[name].values() if way.to not in placed]
            layout.add(name, back, onward)
            placed[name] = len(placed)
            queue += [way.to for way in onward]
    return layout


def travelled_layout(exits: dict[str, list[Way]]) -> Layout:
    """Lay out the visited places alone, which are given in the order of arrival.

    A secret way appears only if the party had no other into a place.
    """
    links = _both_ways(exits)
    layout = Layout()
    placed: dict[str, int] = {}
    for name, ways in exits.items():
        back = sorted(
            (way for way in links[name].values() if way.to in placed), key=lambda way: -placed[way.to]
        )
        known = [way for way in back if not way.secret] or back[:1]
        layout.add(name, known, [way for way in ways if way.to not in placed and not way.secret])
        placed[name] = len(placed)
    return layout
