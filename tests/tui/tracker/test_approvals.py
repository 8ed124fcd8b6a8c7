import pytest

from tests.engine.core.seating.conftest import HEROES, seated
from tests.tui.driver import running


@pytest.mark.parametrize("game", HEROES)
async def test_the_hint_line_offers_a_waiting_act(game):
    with seated(game) as gm:
        gm.do("grant Pat waits=yes", "give Ada pebble force=yes")
        gm.do("pass Ada pebble Bo", seat="Pat")
        async with running(gm.session) as app:
            assert "y Approve Pat: pass Ada pebble Bo" in app.text
            await app.press("y", "enter")
        assert "pebble" in gm.table.characters["2"].items
