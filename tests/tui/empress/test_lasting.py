"""The table shows what a lasting effect does, and a pool is spent by keys."""

import pytest

from tests.player import Player
from tests.tui.driver import running

CONDITIONS = """
[nap]
does = { helpless = true, ends_on = ["hurt"] }

[favour]
does.pool = 5
"""


@pytest.fixture
def gm(home):
    folder = home / "homebrew" / "empress" / "mine"
    folder.mkdir(parents=True)
    (folder / "conditions.toml").write_text(CONDITIONS)
    with Player("empress") as player:
        player.do("homebrew mine", "add Ada hp=9 side=party", "add Bo hp=9")
        yield player


async def test_the_order_gives_the_gist_and_the_card_all_of_it(gm):
    gm.do("effect Ada nap for=3r")
    async with running(gm.session, size=(140, 45)) as app:
        assert "nap (helpless) 3r" in app.text
        assert "helpless, ends if hurt" in app.text


async def test_points_of_a_pool_go_on_the_next_roll(gm):
    gm.do("effect Ada favour")
    async with running(gm.session, size=(140, 45)) as app:
        await app.press("ctrl+p", "'Spend points of", "enter", "'2", "enter")
        assert "2 on the next roll" in app.text
    assert gm.do("save Ada mind dc=10 dice=5").fields["total"] == 7
