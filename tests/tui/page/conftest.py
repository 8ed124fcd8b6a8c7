import pytest
import pytest_asyncio

from tests.player import Player
from tests.tui.page.browsing import CHROMIUM, Room, chromium


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser():
    if CHROMIUM is None:
        pytest.skip("The page's tests need Chromium, and there is no chromium on the PATH.")
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def room(browser, home):
    room = Room(browser)
    yield room
    await room.close()
    assert room.faults == []


@pytest.fixture
def gm():
    """The GM of a fight in which Pat plays Mira, who is first to act, and Sam plays Oda."""
    with Player("wrm") as player:
        player.do(
            "pc Mira warrior=4 rogue=3 mage=3 skills=swords,thievery,lore talent=hunter",
            "pc Oda warrior=6 rogue=0 mage=4 skills=swords,axes,lore talent=hunter",
            "give Mira sword",
            "add Troll hp=40 defense=9 side=foes",
            "add Rat hp=30 defense=5 side=foes",
            "invite Pat Mira",
            "invite Sam Oda",
            "disclose Troll",
            "init Mira 30",
            "init Oda 20",
            "init Troll 10",
            "init Rat 5",
            "fight",
        )
        yield player
