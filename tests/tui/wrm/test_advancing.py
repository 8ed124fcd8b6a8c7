import pytest

from tests.player import Player
from tests.tui.driver import running


@pytest.fixture
def wrm():
    with Player("wrm") as player:
        player.do("pc Mira warrior=5 rogue=5 mage=0 race=halfling skills=swords,bows,riding talent=sailor")
        yield player


async def test_a_gain_is_shown_before_it_is_taken_and_leaving_takes_none(wrm):
    async with running(wrm.session) as app:
        await app.press("A")
        # Defense is 4 and half of Warrior and Rogue: 11 halves to 5, as 10 does.
        assert "5 → 6" in app.text and "Defense 9" in app.text and "Defense 9 →" not in app.text
        await app.press("'hp")
        # A halfling is Weak: 3 + Warrior, and 2 fewer from each advance.
        assert "8 → 8+d6-2" in app.text
        await app.press("escape", "escape")
        assert "advances" not in app.text
    assert wrm.fields("Mira", "warrior", "max_hp") == (5, 8)


async def test_any_letter_searches_and_enter_takes_the_gain(wrm):
    async with running(wrm.session) as app:
        await app.press("A", "'rogue", "enter", "A", "'skill", "enter", "'blunt", "enter")
        await app.press("R", "A", "'hp", "enter", "5", "enter")
    assert wrm.fields("Mira", "rogue", "max_hp") == (6, 11)
    assert "Blunt" in wrm.fields("Mira", "skills")


async def test_what_cannot_be_taken_again_is_not_offered(wrm):
    async with running(wrm.session, (140, 45)) as app:
        await app.press("A", "'skill", "enter")
        assert "[ ] Axes" in app.text and "[ ] Swords" not in app.text
        await app.press("shift+tab", "'talent", "enter")
        assert "[ ] Champion" in app.text
        for name in ("Hunter", "Sailor", "Exceptional"):
            assert f"[ ] {name}" not in app.text


async def test_a_barred_skill_is_refused_until_the_gm_overrules(wrm):
    async with running(wrm.session) as app:
        await app.press("A", "'skill", "enter", "'aware", "enter")
        assert "needs Mage 1" in app.text and "Awareness" not in wrm.fields("Mira", "skills")
        await app.press("ctrl+o")
    assert "Awareness" in wrm.fields("Mira", "skills")


async def test_the_sheet_opens_the_list_of_talents_and_is_come_back_to(wrm):
    async with running(wrm.session) as app:
        await app.press("enter", "f", "'learn a tal", "enter", "enter", "'tough", "enter")
        assert "sheets" in app.text.splitlines()[0]
    assert "Tough As Nails" in wrm.fields("Mira", "talents")
