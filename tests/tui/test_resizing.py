"""However a screen came to its size, it looks as if it had opened at that size."""

import pytest

from saves.library import settings
from tests.player import sample_of
from tests.tui.driver import running

SMALL, LARGE = (80, 24), (140, 45)
SCREENS = [
    ("astral", []),
    ("astral", ["p"]),
    ("astral", ["p", "v"]),
    ("astral", ["p", "enter"]),
    ("empress", []),
    ("empress", ["enter"]),
]


@pytest.fixture(autouse=True)
def without_motion():
    settings.store(settings.Settings(motion=False))


@pytest.mark.parametrize("under_help", [False, True], ids=["bare", "under help"])
@pytest.mark.parametrize("sizes", [(SMALL, LARGE), (LARGE, SMALL), (SMALL, (30, 9), (80, 40))], ids=str)
@pytest.mark.parametrize(("game", "keys"), SCREENS, ids=str)
async def test_a_resized_screen(game, keys, sizes, under_help):
    opening = ["?"] if under_help else []
    closing = ["escape"] if under_help else []
    with sample_of(game) as player:
        async with running(player.session, sizes[-1]) as app:
            await app.press(*keys, *opening, *closing)
            expected = app.text
        async with running(player.session, sizes[0]) as app:
            await app.press(*keys, *opening)
            for size in sizes[1:]:
                await app.pilot.resize_terminal(*size)
                await app.settle()
            await app.press(*closing)
            assert app.text == expected
