"""A map as cells of floor. Walls are not kept, since they are whatever borders the floor."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct

Cell: TypeAlias = tuple[int, int]
"""A column and a row, each the size of one character."""


class Label(Struct, frozen=True):
    """Words on a map, which start at a cell."""

    text: str
    at: Cell

    def cells(self) -> list[Cell]:
        x, y = self.at
        return [(x + step, y) for step in range(len(self.text))]


class Plan(Struct, frozen=True):
    """One map. Its `rooms` are keyed by the name of their place, and `ways` are all the rest of its floor.

    `doors` and `secret_doors` lie among the ways. `notes` are for the GM alone, and `strays` are those of
    them that look like a place's label but name none.
    """

    rooms: dict[str, frozenset[Cell]]
    ways: frozenset[Cell] = frozenset()
    doors: frozenset[Cell] = frozenset()
    secret_doors: frozenset[Cell] = frozenset()
    water: frozenset[Cell] = frozenset()
    notes: tuple[Label, ...] = ()
    strays: tuple[Label, ...] = ()


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


def around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return *beside(cell), (x + 1, y + 1), (x - 1, y + 1), (x - 1, y - 1), (x + 1, y - 1)


def distances(starts: Iterable[Cell], is_open: Callable[[Cell], bool]) -> dict[Cell, int]:
    """Count the steps to each cell that can be reached over open cells from any of the starts."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for cell in queue:
        for near in beside(cell):
            if near not in steps and is_open(near):
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def patches(cells: set[Cell]) -> Iterator[set[Cell]]:
    """Split cells into the groups that touch side to side."""
    seen: set[Cell] = set()
    for cell in sorted(cells):
        if cell not in seen:
            patch = set(distances([cell], cells.__contains__))
            seen |= patch
            yield patch


def bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom cell's coordinate. There must be a cell."""
    columns, rows = zip(*cells, strict=True)
    return min(columns), min(rows), max(columns), max(rows)
