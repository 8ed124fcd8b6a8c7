"""The computer at the GM's page: handing over, pausing, and taking a suggestion."""

import asyncio

import pytest

from engine.tracker.state import GmTable
from saves import autopilot
from saves.session import Session
from tests.player import Player
from tests.tui.driver import running

NEVER = 3600


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(autopilot, "BEAT", 0)
    monkeypatch.setattr("tui.others.REACTION_TIME", 0)


@pytest.fixture
def gm():
    """Ada is acting. Two orcs and their chief follow."""
    with Player("generic") as player:
        player.do("add Ada hp=40 defense=10 init=9 side=party", "add Orc x2 attack=2 damage=1 init=5")
        player.do("add Chief attack=4 damage=2 init=1", "fight")
        yield player


def handed_over(table: GmTable):
    return [who.name for who in table.roster() if who.computer]


async def comes_to(app, words):
    async with asyncio.timeout(30):
        while words not in app.words:
            await asyncio.sleep(0.01)
    await app.settle()


async def test_one_key_hands_over_the_rank_and_file_and_takes_them_back(gm):
    async with running(gm.session) as app:
        await app.press("K")
        assert handed_over(gm.table) == ["Orc 1", "Orc 2"]
        assert "The computer plays Orc 1 and Orc 2." in app.words
        await app.press("K", "4", ";")
        assert handed_over(gm.table) == ["Chief"]


async def test_handing_over_says_which_standing_foes_the_gm_still_plays(gm):
    gm.do("add Shaman", "hurt Shaman 99")
    async with running(gm.session) as app:
        await app.press("K")
        assert "You still play Chief. The ; key hands over the selected one." in app.words
        await app.press("K")
        assert "You still play" not in app.words


async def test_the_computer_plays_on_to_a_foe_of_the_gms_and_suggests_its_move(gm):
    async with running(gm.session) as app:
        await app.press("K", "space")
        await comes_to(app, "Suggested: attack Ada")
        assert "75%" in app.words
        await app.press(",")
        last = next(gm.session.past.standing())
        assert last.command.startswith("attack Chief Ada")
        assert not last.by_computer
        await comes_to(app, "Suggested: end the turn")


async def test_space_pauses_the_computer_and_lets_it_go_on(gm, monkeypatch):
    monkeypatch.setattr(autopilot, "BEAT", NEVER)
    async with running(gm.session) as app:
        await app.press("K", "space")
        assert "space pause" in app.words
        await app.press("space")
        assert "The computer is paused." in app.words
        assert gm.table.actor.name == "Orc 1"
        monkeypatch.setattr(autopilot, "BEAT", 0)
        await app.press("space")
        await comes_to(app, "Suggested: attack Ada")


async def test_the_computer_waits_after_an_undo(gm):
    gm.do("control o1,o2 computer", "next", "auto")
    async with running(gm.session) as app:
        await app.press("u")
        assert "The computer waits, since something was undone." in app.words
        assert gm.table.actor.name == "Orc 2"
        await app.press("space")
        await comes_to(app, "Suggested: attack Ada")


async def test_a_space_that_was_meant_to_pause_skips_nobodys_turn(gm, monkeypatch):
    monkeypatch.setattr("tui.others.REACTION_TIME", NEVER)
    async with running(gm.session) as app:
        await app.press("K", "space")
        await comes_to(app, "Suggested: attack Ada")
        await app.press("space")
        assert gm.table.actor.name == "Chief"


async def test_the_computer_waits_under_a_dialog(gm):
    gm.do("control o1,o2 computer")
    async with running(gm.session) as app:
        await app.press("-")
        with Session(gm.listing, "a script") as other:
            other.run("next")
        gm.session.catch_up()
        await comes_to(app, "The computer plays Orc 1")
        assert gm.table.actor.name == "Orc 1"
        await app.press("escape")
        await comes_to(app, "Suggested: attack Ada")


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
async def test_every_game_hands_over_by_the_same_keys(game):
    with Player(game) as gm:
        gm.do("add Bandit x2", "add Wolf")
        async with running(gm.session) as app:
            await app.press("K")
            assert handed_over(gm.table) == ["Bandit 1", "Bandit 2"]
            await app.press("K", "2", ";")
            assert handed_over(gm.table) == ["Bandit 2"]


async def test_a_copys_turn_offers_to_hand_over_those_who_stand(gm):
    gm.do("hurt o2 99", "next")
    async with running(gm.session) as app:
        await comes_to(app, "K hand over foes")
        await app.press("K")
        assert handed_over(gm.table) == ["Orc 1"]
        await comes_to(app, "Suggested: attack Ada")
        assert "K hand over" not in app.words


async def test_foes_who_ran_are_not_said_to_be_down(gm):
    gm.do("hurt o1,o2 99", "set Chief temper=wary", "next")
    async with running(gm.session) as app:
        await comes_to(app, "Suggested: flee")
        await app.press(",")
        assert "Every foe is down or has fled." in app.words


async def test_a_long_list_scrolls_to_a_turn_that_another_writer_brings(gm):
    gm.do("add Rat x30 init=3")
    async with running(gm.session) as app:
        with Session(gm.listing, "a script") as other:
            for _ in range(32):
                other.run("next")
        await comes_to(app, "▶ Rat 30")
        assert "Ada · Rat 30's target" in app.words
        await app.press("down")
        assert "▶ Rat 30" not in app.words


async def test_a_suggested_spell_is_named_as_the_book_has_it():
    with Player("empress") as gm:
        gm.do("add Ada side=party", "add cult-priest", "add Orc hp=20", "hurt Orc 19", "order fixed", "fight")
        while gm.table.actor.name != "Cult priest":
            gm.do("next")
        async with running(gm.session) as app:
            await comes_to(app, "Suggested: cast Second Wind on Orc")
