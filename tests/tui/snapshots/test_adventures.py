"""Pictures of adventures, with a GM and without."""

import pytest

from tests.tui.snapshots.sizes import SIZES
from tests.tui.solo.gate import Gate
from tests.tui.tracker.barrow import barrow
from tests.tui.tracker.mill import mill

ADVENTURE = {
    "table": [],
    "hooks": ["h", "3"],
    "who": ["h", "3", "enter"],
    "exits": ["G"],
    "page": ["#"],
    "search": ["#", "/", "'the mill"],
}


@SIZES
@pytest.mark.parametrize("scene", ADVENTURE)
def test_adventure(picture, tmp_path, scene, size):
    with mill(tmp_path, "wrm") as player:
        player.do("read", "hook 2 dice=2")
        assert picture(player.session, ADVENTURE[scene], size)


@SIZES
def test_passage(picture, tmp_path, size):
    with mill(tmp_path, "wrm") as player:
        player.do("read")
        assert picture(player.session, [], size, watching=True)


@SIZES
@pytest.mark.parametrize("drawn", [True, False], ids=["drawn", "from-exits"])
@pytest.mark.parametrize("scene", ["table", "page", "players"])
def test_map(picture, tmp_path, scene, drawn, size):
    with barrow(tmp_path, drawn) as player:
        keys = ["#", "m"] if scene == "page" else []
        assert picture(player.session, keys, size, watching=scene == "players")


NO_GM = {
    "story": [],
    "who": ["1"],
    "fight": ["2", "space"],
    "sheet": ["s"],
    "ending": ["1", "1", "2"],
    "light": ["T", "2", "space", "1"],
}


@SIZES
@pytest.mark.parametrize("scene", NO_GM)
def test_no_gm(picture, scene, size):
    with Gate() as player:
        player.win_initiative()
        assert picture(player.session, NO_GM[scene], size)


@SIZES
@pytest.mark.parametrize("keys", [["a", "2"], ["A", "enter"]], ids=["party", "bees"])
def test_no_gm_from_the_lobby(picture, keys, size):
    assert picture(None, keys, size)
