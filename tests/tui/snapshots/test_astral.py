"""Pictures of the ladder, the duel, the lessons and the career."""

import pytest

from tests.careers import begin, store_long_career
from tests.player import Player
from tests.tui.astral.story import NAMES, ladder_after
from tests.tui.snapshots.sizes import SIZES

# How far into the story, and the keys from there.
SCENES = {
    "ladder": (9, []),
    "club": (9, ["c", "enter"]),
    "club-ended": (9, ["c", "enter", *["enter"] * 4, "=", "y", "escape", "x"]),
    "past": (9, ["p"]),
    "replay": (9, ["p", "enter", "right", "right"]),
    "challenge-1": (9, ["enter", "enter"]),
    "challenge-2": (10, ["'7"]),
    "challenge-3": (11, []),
    "arena": (14, []),
    "aftermath": (8, [":", "'attack dice=99,2", "enter"]),
    "transform": (14, ["t"]),
    "takeback": (14, ["u"]),
    "real-die": (14, ["R", "a", "'42", "enter"]),
    "command-bar": (9, [":", "'challenge "]),
    "form": (9, ["a"]),
    "share": (9, ["p", "s"]),
}

NAMELESS = {
    "empty-ladder": (0, []),
    "who-is-here": (9, ["c", "space"]),
    "help": (14, ["?"]),
    "palette": (14, ["ctrl+p"]),
    "how-to-play": (14, ["h"]),
    "dice": (14, ["r", "'3d6"]),
    "light": (14, ["T"]),
}


@SIZES
@pytest.mark.parametrize(
    ("scene", "names"),
    [(scene, names) for scene in SCENES for names in NAMES] + [(scene, "plain") for scene in NAMELESS],
)
def test_duel(picture, scene, names, size):
    lines, keys = (SCENES | NAMELESS)[scene]
    with ladder_after(names, lines) as player:
        assert picture(player.session, keys, size)


LEARNING = {
    "list": [],
    "lesson": ["3", "enter"],
    "wrong-move": ["2", "a"],
    "learned": ["1", "a", "enter", "a"],
    "builds": ["6"],
    "puzzle": ["z"],
    "verdict": ["z", "t", "enter"],
    "plain": ["f4", "2", "f"],
}


@SIZES
@pytest.mark.parametrize("scene", LEARNING)
def test_learning(picture, monkeypatch, scene, size):
    monkeypatch.setattr("tui.astral.learn.course.of_the_day", lambda puzzles, day: puzzles[100])
    assert picture(None, ["L", *LEARNING[scene]], size)


@SIZES
def test_spectators(picture, size):
    with ladder_after("odd", 14) as player:
        assert picture(player.session, [], size, watching=True)


@SIZES
@pytest.mark.parametrize(("lines", "keys"), [(14, ["o", "y"]), (9, ["p", "v", "c"])], ids=["coach", "review"])
def test_solo(picture, lines, keys, size):
    with ladder_after("plain", lines) as player:
        assert picture(player.session, keys, size)


@SIZES
@pytest.mark.parametrize("is_long", [False, True], ids=["new", "long"])
def test_career(picture, is_long, size):
    if is_long:
        store_long_career()
    assert picture(None, ["C"], size)


@SIZES
@pytest.mark.parametrize("keys", [[], ["v"]], ids=["aftermath", "builds"])
def test_rated_duel(picture, keys, size):
    with Player("astral", "Solo") as player:
        player.do("wizard Ada", "rivals pell")
        begin(player)
        player.do("dodge", "auto")
        assert picture(player.session, ["x", "y", *keys], size)


@SIZES
def test_equal_points_offered(picture, size):
    with Player("astral", "Solo") as player:
        player.do("wizard Ada rank=36", "rivals regent")
        assert picture(player.session, ["enter"], size)
