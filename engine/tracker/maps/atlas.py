"""The map that the GM sees of a table's adventure, and the one that the players see."""

from collections.abc import Iterable, Set
from functools import cached_property, lru_cache
from itertools import groupby

from msgspec import Struct

from engine.core.context import Playable
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.limits import MAX_PLACES
from engine.tracker.adventure.markdown.links import without_remarks
from engine.tracker.adventure.parsed import Adventure, Place
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.maps import shapes
from engine.tracker.maps.drawn import read_maps
from engine.tracker.maps.layout import travelled_layout, whole_layout
from engine.tracker.maps.plan import Cell, Label, Plan, around, beside, bounds
from engine.tracker.maps.shapes import MapView, RoomView
from engine.tracker.maps.sight import Sight
from engine.tracker.maps.ways import Way, ways_from
from engine.tracker.state import GmTable


class Chart(Struct, frozen=True):
    """A map to draw, with the `notes` that only the GM has."""

    view: MapView
    notes: tuple[Label, ...] = ()


class _Atlas:
    """All of one adventure's maps. Each is worked out when it is first needed."""

    def __init__(self, adventure: Adventure) -> None:
        self.places = adventure.places
        self.drawn, _ = read_maps(adventure)
        self._sights: dict[int, Sight] = {}

    @cached_property
    def exits(self) -> dict[str, list[Way]]:
        return {name: ways_from(place) for name, place in self.places.items()}

    @cached_property
    def laid_out(self) -> Plan:
        return whole_layout(self.exits).plan(self.short_names)

    @cached_property
    def short_names(self) -> dict[str, str]:
        return {name: place.number or place.title for name, place in self.places.items()}

    def holding(self, names: Iterable[str]) -> Plan | None:
        """Return the drawn map of the first of these places that is on one."""
        return next((plan for name in names for plan in self.drawn if name in plan.rooms), None)

    def sight(self, plan: Plan) -> Sight:
        if id(plan) not in self._sights:
            self._sights[id(plan)] = Sight(plan)
        return self._sights[id(plan)]

    def seen(self, plan: Plan, visited: tuple[str, ...]) -> set[Cell]:
        open_exits = {name: {way.to for way in self.exits[name] if not way.secret} for name in visited}
        return self.sight(plan).seen(visited, open_exits)


@lru_cache(maxsize=2)
def _atlas(manuscript: Manuscript, game: Playable) -> _Atlas:
    return _Atlas(parsed(manuscript, game))


def _visited(table: GmTable, atlas: _Atlas) -> tuple[str, ...]:
    return tuple(name for name in table.progress.visited() if name in atlas.places)


def gm_map(table: GmTable, game: Playable, showing: str = "") -> Chart | None:
    """Return the whole map that holds the place that is `showing`, or else the party."""
    if table.adventure is None:
        return None
    atlas = _atlas(table.adventure, game)
    visited = _visited(table, atlas)
    plan = atlas.holding([showing, table.progress.place, *reversed(visited)])
    level = next((index for index, drawn in enumerate(atlas.drawn) if drawn is plan), 0)
    return _gm_map(atlas, level, visited, table.progress.place)


@lru_cache(maxsize=4)
def _gm_map(atlas: _Atlas, level: int, visited: tuple[str, ...], here: str) -> Chart | None:
    plan = atlas.drawn[level] if atlas.drawn else atlas.laid_out
    if not plan.rooms:
        return None
    floor = plan.ways.union(*plan.rooms.values())
    signs = dict.fromkeys(floor, shapes.UNSEEN) | dict.fromkeys(atlas.seen(plan, visited), shapes.SEEN)
    return _chart(atlas, plan, signs, visited, here, plan.notes)


def players_map(table: GmTable, game: Playable) -> MapView | None:
    """Return only what the party has seen, cut to its own bounds so that its size tells nothing."""
    if table.adventure is None or not table.progress.visited():
        return None
    atlas = _atlas(table.adventure, game)
    return _players_map(atlas, _visited(table, atlas), table.progress.place)


@lru_cache(maxsize=4)
def _players_map(atlas: _Atlas, visited: tuple[str, ...], here: str) -> MapView | None:
    if plan := atlas.holding([here, *reversed(visited)]):
        seen = atlas.seen(plan, visited)
        ways_out = atlas.sight(plan).ways_out(seen)
    else:
        layout = travelled_layout({name: atlas.exits[name] for name in visited})
        plan = layout.plan(atlas.short_names)
        seen = set(plan.ways).union(*plan.rooms.values())
        ways_out = layout.stubs()
        if not plan.ways and not ways_out:
            return None
    signs = dict.fromkeys(_stubs(ways_out, seen), shapes.ONWARD)
    signs |= dict.fromkeys(seen | (ways_out & plan.doors), shapes.SEEN)
    view = _chart(atlas, plan, signs, visited, here).view
    for room in view["rooms"]:
        room["name"] = without_remarks(room["name"])
        # A gap in the numbers would tell of a room that was missed.
        room["number"] = ""
    return view


def _stubs(gaps: Set[Cell], seen: Set[Cell]) -> set[Cell]:
    """Draw each gap out straight, whichever way the corridor behind it really turns."""
    stubs = set(gaps)
    for x, y in gaps:
        inner_x, inner_y = next(near for near in beside((x, y)) if near in seen)
        across, down = x - inner_x, y - inner_y
        for step in (1, 2) if across else (1,):
            cell = (x + across * step, y + down * step)
            if not seen.isdisjoint(around(cell)):
                break
            stubs.add(cell)
    return stubs


def _chart(
    atlas: _Atlas,
    plan: Plan,
    signs: dict[Cell, str],
    visited: tuple[str, ...],
    here: str,
    notes: tuple[Label, ...] = (),
) -> Chart:
    """Make the data for the floor that has `signs`, counted from its own top left corner."""
    floor = {cell for cell, sign in signs.items() if sign != shapes.ONWARD}
    as_corridor = {shapes.SEEN: shapes.CORRIDOR, shapes.UNSEEN: shapes.UNSEEN_CORRIDOR}
    signs = signs | {cell: as_corridor[signs[cell]] for cell in plan.ways & floor}
    signs |= dict.fromkeys(plan.rooms.get(here, ()), shapes.PRESENT)
    signs |= dict.fromkeys(plan.water & floor, shapes.WATER)
    signs |= dict.fromkeys(plan.doors & floor, shapes.DOOR)
    signs |= dict.fromkeys(plan.secret_doors & floor, shapes.SECRET_DOOR)
    left, top, right, bottom = bounds(signs)
    rows = [[shapes.ROCK] * (right - left + 1) for _ in range(top, bottom + 1)]
    for (x, y), sign in signs.items():
        rows[y - top][x - left] = sign
    written = {cell for note in notes for cell in note.cells()}
    others = [name for name in plan.rooms if name not in visited and plan.rooms[name] <= floor]
    rooms = [
        _room(atlas.places[name], plan.rooms[name] - written or plan.rooms[name], (left, top), visited, here)
        for name in (*visited, *others)
        if name in plan.rooms
    ]
    moved = tuple(Label(note.text, (note.at[0] - left, note.at[1] - top)) for note in notes)
    return Chart({"rows": ["".join(row) for row in rows], "rooms": rooms}, moved)


def _room(
    place: Place, cells: frozenset[Cell], corner: Cell, visited: tuple[str, ...], here: str
) -> RoomView:
    (x, y), width = _stretch_for_label(cells, len(place.name))
    return {
        "name": place.name,
        "number": place.number,
        "title": without_remarks(place.title),
        "x": x - corner[0],
        "y": y - corner[1],
        "width": width,
        "visited": place.name in visited,
        "here": place.name == here,
    }


@lru_cache(maxsize=2 * MAX_PLACES)
def _stretch_for_label(cells: frozenset[Cell], length: int) -> tuple[Cell, int]:
    """Return the start and width of the floor nearest a room's middle that is wide enough for its name."""
    _, top, _, bottom = bounds(cells)
    by_rows = sorted(cells, key=lambda cell: (cell[1], cell[0]))
    runs = [
        [cell for _, cell in run]
        for _, run in groupby(enumerate(by_rows), key=lambda item: (item[1][1], item[1][0] - item[0]))
    ]
    best = min(runs, key=lambda run: (-min(len(run), length), abs(2 * run[0][1] - top - bottom)))
    return best[0], len(best)
