import pytest

from tests.player import Player
from tests.tui.driver import running

MIRA = "pc Mira warrior=4 rogue=2 mage=4 skills=swords,thievery,thaumaturgy talent={} buy={}"


@pytest.fixture
def wrm():
    with Player("wrm") as player:
        yield player


async def test_an_attack_draws_the_bow_and_warns_of_a_second_action(wrm):
    wrm.do(MIRA.format("hunter", "sword,bow,large-shield"), "add Troll hp=40", "fight dice=6,1")
    wrm.do("attack Mira Troll dice=1,1")
    async with running(wrm.session) as app:
        await app.press("a", "down", "right", "right", "enter")
        assert "Mira's second action" in app.words
        assert "Mira stows the Large shield" in app.words
    assert wrm.fields("Mira", "defense") == 7


async def test_the_cast_dialog_chooses_the_weapon_to_enchant(wrm):
    wrm.do(MIRA.format("hunter", "sword,bow,enchant-weapon"), "set Mira mage=9")
    async with running(wrm.session) as app:
        await app.press("c")
        assert "damage (Sword)" in app.text
        await app.press("down", "right", "right", "right", "enter")
        await app.press("l")
        assert "on Mira's Bow" in app.words


async def test_the_sheet_retrieves_what_was_thrown(wrm):
    wrm.do(MIRA.format("hunter", "dagger"), "add Troll", "attack Mira Troll range=9 dice=1")
    async with running(wrm.session) as app:
        await app.press("enter")
        await app.click("Thrown")
        await app.press("enter", "enter")
    assert [item["name"] for item in wrm.fields("Mira", "items")] == ["Dagger"]


@pytest.mark.parametrize(("talent", "follower"), [("Familiar", "Small cat"), ("Leadership", "Soldier")])
async def test_the_sheet_brings_a_follower(wrm, talent, follower):
    wrm.do(MIRA.format(talent, "dagger"))
    async with running(wrm.session) as app:
        await app.press("enter", "end")
        await app.click(talent)
        await app.press("enter", "enter", "enter")
        assert follower in app.text
    assert wrm.fields(follower, "side") == "party"


async def test_the_shop_sells_a_high_implement(wrm):
    wrm.do(MIRA.format("hunter", "dagger"), "set Mira silver=500")
    async with running(wrm.session) as app:
        await app.press("enter", "$", "'Implement 6", "enter")
    assert wrm.fields("Mira", "silver") == 500 - 6 * 80
