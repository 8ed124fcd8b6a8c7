"""Works out which cells of a map the party has seen."""

from collections.abc import Mapping, Sequence

from engine.tracker.maps.plan import Cell, Plan, beside, distances, patches

_WIDEST_CORRIDOR = 4


class Sight:
    """What any party could see of one plan. It is worked out once, and then asked about each party."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._room_at = {cell: name for name, cells in plan.rooms.items() for cell in cells}
        self._open = self._without_secrets()
        self._sharing = [self._rooms_beside(patch) for patch in patches(self._open)]
        """For each stretch of open corridor, the rooms that it serves."""
        self._broad = {cell for cell in self._open if self._is_broad(cell)}
        self._rims: dict[str, list[Cell]] = {}

    def _rim(self, name: str) -> list[Cell]:
        """List the cells of a room that touch other floor, which are the only ones that lead anywhere."""
        if name not in self._rims:
            room = self._plan.rooms[name]
            outside = {near for cell in room for near in beside(cell)} - room
            floor = [cell for cell in outside if cell in self._open or cell in self._room_at]
            self._rims[name] = sorted(room.intersection(near for cell in floor for near in beside(cell)))
        return self._rims[name]

    def _rooms_beside(self, cells: set[Cell]) -> set[str]:
        return {self._room_at[near] for cell in cells for near in beside(cell) if near in self._room_at}

    def _without_secrets(self) -> set[Cell]:
        """Return the ways less the secret doors, and less the dead ends that lead only to those."""
        plan = self._plan
        ways = set(plan.ways - plan.secret_doors)
        behind = {near for door in plan.secret_doors for near in beside(door)}
        for patch in list(patches(ways)):
            if patch & behind and not patch & plan.doors and len(self._rooms_beside(patch)) < 2:
                ways -= patch
        ends = sorted(behind)
        for cell in ends:
            onward = [near for near in beside(cell) if near in ways or near in self._room_at]
            if cell in ways and cell not in plan.doors and len(onward) < 2:
                ways.remove(cell)
                ends += onward
        return ways

    def seen(self, visited: Sequence[str], open_exits: Mapping[str, set[str]]) -> set[Cell]:
        """Return the visited rooms, given in the order of arrival, and the corridors between them.

        `open_exits` has the places that each visited place links to with no word of a secret.
        """
        rooms = [name for name in visited if name in self._plan.rooms]
        paths = self._open_paths(rooms)
        cells = set[Cell]().union(*paths.values())
        joined: dict[str, set[str]] = {name: set() for name in rooms}
        for sharing in self._sharing:
            for name in sharing & joined.keys():
                joined[name] |= sharing
        for first, second in paths:
            joined[first].add(second)
            joined[second].add(first)
        for index, name in enumerate(rooms):
            earlier = set(rooms[:index])
            if earlier and not joined[name] & earlier:
                linking = {other for other in visited[: visited.index(name)] if name in open_exits[other]}
                cells |= self._secret_way_in(name, earlier, linking)
        return self._widened(cells).union(*(self._plan.rooms[name] for name in rooms))

    def _open_paths(self, rooms: Sequence[str]) -> dict[tuple[str, str], set[Cell]]:
        """Spread out from all the rooms at once, and trace a path back wherever two first meet."""
        owner = {cell: name for name in rooms for cell in self._rim(name)}
        came_from: dict[Cell, Cell] = {}
        paths: dict[tuple[str, str], set[Cell]] = {}
        queue = list(owner)
        for cell in queue:
            for near in beside(cell):
                if near not in owner and near in self._open:
                    owner[near] = owner[cell]
                    came_from[near] = cell
                    queue.append(near)
                elif near in owner and owner[near] != owner[cell]:
                    pair = (min(owner[near], owner[cell]), max(owner[near], owner[cell]))
                    if pair not in paths:
                        paths[pair] = _traced(cell, came_from) | _traced(near, came_from)
        return paths

    def _secret_way_in(self, name: str, earlier: set[str], linking: set[str]) -> set[Cell]:
        """Return the secret way by which the party must have come, unless the text gives them another."""
        came_from: dict[Cell, Cell] = {}
        queue = sorted(self._plan.rooms[name])
        for cell in queue:
            for near in beside(cell):
                if (room := self._room_at.get(near)) in earlier:
                    return set() if linking - {room} else _traced(cell, came_from)
                if near in self._plan.ways and near not in came_from:
                    came_from[near] = cell
                    queue.append(near)
        return set()

    def _widened(self, path: set[Cell]) -> set[Cell]:
        """Add the whole breadth of a wide corridor to the line that was traced through it."""
        cells = set(path)
        for _ in range(_WIDEST_CORRIDOR - 1):
            cells |= self._broad.intersection(near for cell in cells for near in beside(cell))
        doors = self._plan.doors | self._plan.secret_doors
        return cells | set(distances(path & doors, doors.__contains__))

    def _is_broad(self, cell: Cell) -> bool:
        x, y = cell
        squares = ({cell, (x + dx, y), (x, y + dy), (x + dx, y + dy)} for dx in (1, -1) for dy in (1, -1))
        return any(square <= self._open for square in squares)

    def ways_out(self, seen: set[Cell]) -> set[Cell]:
        """Return the first cell of each way out of what has been seen, but for the secret ones."""
        edge = {near for cell in seen for near in beside(cell)} - seen
        return {cell for cell in edge if cell in self._open or cell in self._room_at}


def _traced(cell: Cell, came_from: Mapping[Cell, Cell]) -> set[Cell]:
    path = set()
    while cell in came_from:
        path.add(cell)
        cell = came_from[cell]
    return path
