"""Finds an adventure's drawn maps, and the places that their labels name."""

from collections.abc import Iterator
from contextlib import suppress

from engine.core.text import folded
from engine.refusal import Refusal
from engine.tracker.adventure.lookup import find_place
from engine.tracker.adventure.markdown.links import number_and_title
from engine.tracker.adventure.parsed import Adventure, Block, Flaw
from engine.tracker.maps.plan import Plan
from engine.tracker.maps.reading import extent, read_map
from engine.words import cited

MAX_COLUMNS = 400
MAX_ROWS = 300
MAX_CELLS = 200_000
"""The most columns times rows in all of an adventure's maps together."""
_LEAST_PART_OF_NAME = 3


class _Names:
    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._numbered: dict[str, list[str]] = {}
        self._found: dict[str, str] = {}
        for place in adventure.places.values():
            if place.number:
                self._numbered.setdefault(_plain(place.number), []).append(place.name)

    def place_named(self, label: str) -> str:
        """Return the place that a label means: by its number if it has one, or else as `enter` would."""
        if label not in self._found:
            self._found[label] = self._find(label)
        return self._found[label]

    def _find(self, label: str) -> str:
        number, title = number_and_title(label)
        numbered = self._numbered.get(_plain(number or label), [])
        # A small letter on its own is a mark, such as x for a trap.
        if len(numbered) == 1 and not (len(label) == 1 and label.islower()):
            return numbered[0]
        if len(title) >= _LEAST_PART_OF_NAME or not title.isascii():
            with suppress(Refusal):
                return find_place(self._adventure, title).name
        return ""


def _plain(number: str) -> str:
    return folded(number).lstrip("0")


def _map_blocks(adventure: Adventure) -> Iterator[Block]:
    for place in adventure.sections():
        yield from (block for block in place.blocks if block.kind == "code" and block.name == "map")


def has_drawn_map(adventure: Adventure) -> bool:
    return any(_map_blocks(adventure))


def read_maps(adventure: Adventure) -> tuple[list[Plan], list[Flaw]]:
    """Return the drawn maps that hold a place, and what their author would want to mend."""
    names = _Names(adventure)
    plans: list[Plan] = []
    flaws = []
    cells = 0
    for block in _map_blocks(adventure):
        columns, rows = extent(block.text)
        if columns > MAX_COLUMNS or rows > MAX_ROWS:
            limit = f"{MAX_COLUMNS} columns by {MAX_ROWS} rows"
            flaws.append(Flaw(block.line, f"This map is not drawn, since it is larger than {limit}."))
            continue
        cells += columns * rows
        if cells > MAX_CELLS:
            flaws.append(
                Flaw(block.line, f"No more maps are drawn, since they pass {MAX_CELLS:,} cells in all.")
            )
            break
        plan = read_map(block.text, names.place_named)
        for label in plan.strays:
            line = block.line + 1 + label.at[1]
            flaws.append(Flaw(line, f"The map's label {cited(label.text)} names no place, or several."))
        if plan.rooms:
            plans.append(plan)
        else:
            flaws.append(
                Flaw(block.line, "This map is not drawn, since no room has a place's number or name.")
            )
    return plans, flaws
