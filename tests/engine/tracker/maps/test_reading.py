import pytest

from engine.tracker.maps.reading import read_map
from engine.tracker.maps.sight import Sight

HASHES = """\
###########      #########
#.........########.......#
#..1......+......+...2...#
#..#..#...####.###..~~~..#
#.........#  #.# ####S####
###########  #.#    #.#
           ###.######.###
           #...3...#..4.#
           ##############"""
BOXES = """\
+---+   +---+
| 1 |---| 2 |
+---+   +---+
  |       |
+---+   +---+
| 3 |-S-| 4 |
+---+   +---+"""
LINES = """\
┌───────┐     ┌───────┐
│       └─────┘       │
│  1              2   │
│       ┌─────┐       │
└──┐  ┌─┘     └───────┘
   │  │
┌──┘  └─┐     ┌───────┐
│  3    ╞═════╡  4    │
└───────┘     └───────┘
1 = Cellar
S = secret door"""
SHARED_WALLS = """\
+-----+-----+
|  1  D  2  |
|     |     |
+-- --+--S--+
|  3  |  4  |
+-----+-----+"""
DIAGRAM = """\
[1]---[2]
 |      \\
 |       \\
[3]      [4]"""
DOORS = """\
+---+  +---+
| 1 D--| 2 |
+-D-+  +---+
  |      |
+---+  +-D-+
| 3 |-D| 4 |
+---+  +---+"""
ROGUE = """\
-------      -------
|..1..+######+..2..|
|.....|      |.....|
-------      -------"""


def read(drawing):
    return read_map(drawing, lambda label: label[0] if label[0] in "1234" else "")


def joined(plan, first, second):
    """Whether a party that has been to both sees a corridor between them."""
    return bool(Sight(plan).seen([first, second], {first: {"elsewhere"}, second: set()}) & plan.ways)


@pytest.mark.parametrize(
    ("drawing", "cells", "ways"),
    [
        (HASHES, [34, 21, 7, 4], {"12", "13", "23", "24"}),
        (BOXES, [3, 3, 3, 3], {"12", "13", "24", "34"}),
        (LINES, [21, 21, 7, 7], {"12", "13", "34"}),
        (SHARED_WALLS, [10, 10, 5, 5], {"12", "13", "24"}),
        (DOORS, [3, 3, 3, 3], {"12", "13", "24", "34"}),
        (ROGUE, [10, 10], {"12"}),
    ],
)
def test_each_style_gives_each_room_its_floor_and_its_corridors(drawing, cells, ways):
    plan = read(drawing)
    names = sorted(plan.rooms)
    assert [len(plan.rooms[name]) for name in names] == cells
    assert {a + b for a in names for b in names if a < b and joined(plan, a, b)} == ways
    assert not plan.strays


def test_bare_labels_are_joined_by_their_lines():
    plan = read(DIAGRAM)
    assert {a + b for a in "1234" for b in "1234" if a < b and joined(plan, a, b)} == {"12", "13", "24"}


@pytest.mark.parametrize("drawing", [BOXES, HASHES, LINES])
def test_odd_spaces_and_line_ends_change_nothing(drawing):
    assert read(drawing.replace(" ", "\xa0").replace("\n", "  \r\n")) == read(drawing)


def test_a_wide_character_takes_two_columns():
    plan = read("+------+\n| 1 井 |\n|      |\n+------+")
    assert len(plan.rooms["1"]) == 12


@pytest.mark.parametrize("drawing", ["", "\n", "+", "S", "....", "| 9 |", "+-+\n| |\n+-+"])
def test_a_scrap_has_no_room(drawing):
    assert not read(drawing).rooms
