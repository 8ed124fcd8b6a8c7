from contextlib import asynccontextmanager

import pytest

from saves.session import Session
from tests.player import Player
from tests.tui.driver import Driver, Mirrored, running


class Watcher(Driver):
    async def look(self):
        self.app.screen.look()
        await self.settle()
        return self.text


@asynccontextmanager
async def watching(player):
    async with Mirrored(Session(player.listing, "a watcher"), True).run_test(size=(80, 24)) as pilot:
        watcher = Watcher(pilot)
        await watcher.settle()
        yield watcher


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada hp=20 init=9 side=party", "add Troll hp=77 init=3", "fight")
        yield player


async def test_the_players_follow_the_fight_with_foes_health_in_words(gm):
    async with watching(gm) as app:
        assert "▶ Ada" in app.text and "unhurt" in app.text
        gm.do("hurt Ada 7", "hurt Troll 40", "next")
        text = await app.look()
        assert "▶ Troll" in text and "13/20" in text and "bloodied" in text
        assert not any(number in text for number in ("77", "40", "37"))
        gm.do("undo", "undo")
        text = await app.look()
        assert "▶ Ada" in text and "bloodied" not in text and "Undid" not in text


async def test_secrets_and_a_hidden_turn_change_nothing_on_the_screen(gm):
    async with watching(gm) as app:
        before = app.text
        for line in ("add Spy init=5 hidden=yes", "note a trap secret=yes", "undo", "next", "hurt Ada 4"):
            gm.do(line)
            assert await app.look() == before, line
        gm.do("next")
        text = await app.look()
        assert "▶ Troll" in text and "16/20" in text and "Spy" not in text


async def test_the_gms_keys_do_nothing_there(gm):
    before = gm.table
    gm.session.close()
    async with watching(gm) as app:
        await app.press("space", "u", "x", "-", "7", "enter", "l", ":", "'next", "enter")
        assert "77" not in app.text
        gm.reopen()
        assert gm.table == before
        # Nor does a watcher hold the table against its writer.
        gm.do("next")


async def test_the_view_follows_into_a_new_chunk_of_history(gm):
    async with watching(gm) as app:
        gm.do(*["next"] * 60, "note the bell tolls")
        text = await app.look()
        assert "round 31" in text and "the bell tolls" in text


async def test_spectators_follow_a_duel_to_its_end(astral):
    astral.do("wizard Ada", "wizard Bo")
    async with watching(astral) as app:
        assert "between duels" in app.text
        astral.duel()
        text = await app.look()
        assert "duel · turn 1" in text and "Ada" in text and "Bo" in text and "Armor" in text
        astral.do("note Bo is bluffing secret=yes", "attack dice=60,50")
        text = await app.look()
        assert "duel · turn 2" in text and "bluffing" not in text
        astral.do("flee")
        assert "Ada wins" in await app.look()


async def test_the_players_cannot_open_the_gms_book():
    with Player("generic") as gm:
        async with running(Session(gm.listing, "a watcher"), watching=True) as app:
            await app.press("b", "f3")
            assert "Rule book" not in app.text
