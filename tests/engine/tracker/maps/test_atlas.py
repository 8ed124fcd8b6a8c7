import random

import pytest

from engine.tracker.adventure.markdown.parser import parse
from engine.tracker.maps.atlas import gm_map, players_map
from engine.tracker.maps.drawn import read_maps
from engine.tracker.maps.layout import travelled_layout, whole_layout
from engine.tracker.maps.plan import beside, patches
from engine.tracker.maps.ways import Way, ways_from
from saves.exchange.adventures import import_adventure
from tests.engine.tracker.maps.samples import BARROW, DRAWING, PLACES, UNDRAWN
from tests.player import Player


@pytest.fixture
def walk(tmp_path):
    """Return the players' map and the GM's after visiting some places of an adventure."""

    def maps(text, *places):
        path = tmp_path / "barrow.md"
        path.write_text(text)
        with Player("generic", f"Table {next(numbers)}") as player:
            import_adventure(player.session, path)
            player.do(*(f"enter {place}" for place in places))
            table, game = player.session.table, player.session.game
            return players_map(table, game), gm_map(table, game)

    numbers = iter(range(100))
    return maps


def test_players_see_their_rooms_and_the_start_of_each_open_way(walk):
    seen, _ = walk(BARROW, 1, 2, 3)
    assert seen["rows"] == [
        ".........     ***************   ",
        ".........=====***************+::",
        ".........     ***************   ",
        "    =         ***************   ",
        "    =         **~~~**********   ",
        "    =                           ",
        ".........                       ",
    ]
    assert [room["here"] for room in seen["rooms"]] == [False, False, True]
    assert not any(room["number"] for room in seen["rooms"])


def test_the_gm_sees_it_all(walk):
    _, chart = walk(BARROW, 1)
    assert [room["visited"] for room in chart.view["rooms"]] == [True, False, False, False, False]
    assert "S" in "".join(chart.view["rows"])
    assert [note.text for note in chart.notes] == ["$"]


def test_unvisited_parts_of_a_drawing_change_nothing_for_players(walk):
    rows = DRAWING.splitlines()[1:-1]
    rows = [row[:34].replace("S---+", "----+") for row in rows[:7]] + [row[:11] for row in rows[7:]]
    rows[2] += "----| 4 |"
    above = ["+-------+", "| 6 Pit |", "+-------+", ""]
    other = "\n".join(["```map", *above, *(" " * 9 + row for row in rows), "```", PLACES, "## 6. Pit"])
    assert walk(other.replace("Tomb", "Vault"), 1, 2, 3)[0] == walk(BARROW, 1, 2, 3)[0]


def test_unvisited_places_change_nothing_in_a_map_from_exits(walk):
    other = UNDRAWN.replace("Tomb", "Vault").replace(
        "It is dry.", "Up to [[1. Door]] and [[6. Pit]].\n\n## 6. Pit"
    )
    no_secret = UNDRAWN.replace("A secret slab in the south wall opens on the [[5. Well]].", "")
    seen = walk(UNDRAWN, 1, 2, 3)[0]
    assert ":" in "".join(seen["rows"])
    assert seen == walk(other, 1, 2, 3)[0] == walk(no_secret, 1, 2, 3)[0]


@pytest.mark.parametrize("text", [BARROW, UNDRAWN])
def test_a_secret_door_shows_once_it_has_been_used(walk, text):
    assert "S" not in "".join(walk(text, 3, 4)[0]["rows"])
    assert "S" in "".join(walk(text, 3, 5)[0]["rows"])


def test_a_secret_door_stays_secret_if_the_party_went_round(walk):
    boxes = (
        "+---+   +---+\n| 1 |---| 2 |\n+---+   +---+\n  |       |\n+---+   +---+\n| 3 |{}| 4 |\n+---+   +---+"
    )
    secret, walled = (f"```map\n{boxes.format(way)}\n```\n{PLACES}" for way in ("-S-", "   "))
    for places in ([3], [3, 1, 2, 4]):
        assert walk(secret, *places)[0] == walk(walled, *places)[0]


def test_each_level_has_its_own_map(walk):
    levels = f"```map\n[1]--[2]\n```\n\n```map\n[3]--[4]--[5]\n```\n{PLACES}"
    seen, chart = walk(levels, 1, 2, 3)
    assert [room["title"] for room in seen["rooms"]] == [chart.view["rooms"][0]["title"]]
    assert [room["number"] for room in chart.view["rooms"]] == ["3", "4", "5"]


def test_a_text_with_no_links_has_no_map(walk):
    assert walk("## One\n\n## Two\n", "One") == (None, None)


def test_the_compass_puts_a_room_on_that_side(walk):
    _, chart = walk("## A\nWest is [[B]]. To the north, [[C]].\n## B\n## C\n", "A")
    a, b, c = chart.view["rooms"]
    assert b["x"] < a["x"] == c["x"]
    assert c["y"] < a["y"] == b["y"]


def test_a_label_that_names_no_place_is_reported_on_its_line():
    _, flaws = read_maps(parse(BARROW.replace("| 5 Well |", "| 9 Moat |"), set()))
    assert [flaw.line for flaw in flaws] == [11]
    assert "9 Moat" in flaws[0].message


@pytest.mark.parametrize(("drawing", "why"), [("#" * 401, "larger than"), ("~~~", "no room has")])
def test_a_map_that_cannot_be_drawn_says_why(drawing, why):
    plans, flaws = read_maps(parse(f"```map\n{drawing}\n```\n{PLACES}", set()))
    assert not plans
    assert why in flaws[0].message


def test_maps_past_the_limit_are_left_out():
    block = "```map\n[1]--[2]" + "\n" * 298 + " " * 399 + ".\n```\n"
    plans, flaws = read_maps(parse(block * 2 + PLACES, set()))
    assert len(plans) == 1
    assert "200,000 cells" in flaws[0].message


@pytest.mark.parametrize(
    ("words", "is_secret"),
    [
        ("There is a secret door. It opens on [[B]].", True),
        ("A tapestry hides the way to [[B]].", True),
        ("The miller hides here. Back to [[B]].", False),
        ("A secret is carved here.\n\nOn to [[B]].", False),
    ],
)
def test_the_text_says_which_exits_are_secret(words, is_secret):
    assert ways_from(parse(f"## A\n{words}\n## B\n", set()).places["A"]) == [Way("B", is_secret)]


def dungeon(seed, rooms=200):
    """A tree of rooms with some loops."""
    dice = random.Random(seed)
    exits = {str(number): [] for number in range(rooms)}
    for number in range(1, rooms):
        for before in {max(0, number - dice.randint(1, 6)) for _ in range(dice.choice([1, 1, 2]))}:
            exits[str(before)].append(Way(str(number)))
    return exits


@pytest.mark.parametrize("seed", range(3))
def test_a_large_layout_has_no_overlap_and_loses_no_exit(seed):
    exits = dungeon(seed)
    plan = whole_layout(exits).plan({name: name for name in exits})
    room_at = {cell: name for name, cells in plan.rooms.items() for cell in cells}
    assert len(plan.rooms) == 200
    assert len(room_at) == sum(map(len, plan.rooms.values()))
    halls = [
        {room_at[near] for cell in patch for near in beside(cell) if near in room_at}
        for patch in patches(set(plan.ways))
    ]
    noted = {room_at[note.at] for note in plan.notes}
    for name, ways in exits.items():
        for way in ways:
            assert any({name, way.to} <= hall for hall in halls) or {name, way.to} <= noted


def test_the_players_rooms_never_move_as_they_explore():
    exits = dungeon(1, 30)
    before = {}
    for count in range(1, 31):
        rooms = travelled_layout(dict(list(exits.items())[:count])).plan({name: name for name in exits}).rooms
        assert before.items() < rooms.items()
        before = rooms
