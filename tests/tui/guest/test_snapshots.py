import pytest

from tests.player import sample_of
from tests.tui.driver import matches_snapshot
from tui.guest.app import Guest
from tui.serve.protocol import Update, encode

SIZES = pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=["80x24", "140x45"])


def picture(snap_compare, player, keys, size):
    async def sit_down(guest):
        guest.app.call_later(guest.app.receive, encode(Update("epoch", 1, player.session.view("Pat"))))
        await guest.settle()
        await guest.press(*keys)

    return matches_snapshot(snap_compare, Guest(lambda message: None), size, sit_down)


@SIZES
@pytest.mark.parametrize("keys", [[], ["2"]], ids=["table", "sheet"])
def test_guest_in_a_fight(snap_compare, keys, size):
    with sample_of("wrm") as gm:
        gm.do("invite Pat Mira", "add Wolf hp=9 side=foes", "fight", "whisper Pat It is limping.")
        assert picture(snap_compare, gm, keys, size)


@SIZES
@pytest.mark.parametrize("keys", [[], ["1"]], ids=["arena", "ladder"])
def test_guest_in_a_duel(snap_compare, ladder, keys, size):
    ladder.duel()
    ladder.do("dodge dice=20,70", "attack dice=68,43")
    assert picture(snap_compare, ladder, keys, size)
