"""Pictures of a shared table, as its host sees it."""

import pytest

from tests.player import sample_of
from tests.tui.astral.story import ladder_after
from tests.tui.screens.pretend import pretend_to_share
from tests.tui.snapshots.sizes import SIZES

SEATS = {
    "invitation": ["&"],
    "addresses": ["&", "a"],
    "causes": ["&", "?"],
    "board": ["&", "escape"],
    "talk": ['"'],
    "ask": ["%"],
}


@SIZES
@pytest.mark.parametrize("scene", SEATS)
def test_seats(picture, monkeypatch, scene, size):
    pretend_to_share(monkeypatch)
    with sample_of("wrm") as player:
        player.do("start the dice=5,2", "invite Pat Mira", "invite Sam Tam", "grant Sam waits=yes")
        player.session.run("attack Tam Skeleton", seat="Sam")
        assert picture(player.session, SEATS[scene], size)


@SIZES
@pytest.mark.parametrize("keys", [["c", "enter", "&"], ["T", "&"]], ids=["club", "light"])
def test_seats_at_a_ladder(picture, monkeypatch, keys, size):
    pretend_to_share(monkeypatch)
    with ladder_after("odd", 9) as player:
        player.do('invite "[/]" "[Fire] [/]"', "invite 李雷 李雷")
        assert picture(player.session, keys, size)
