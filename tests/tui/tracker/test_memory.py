"""Writing, searching and handing out notes, and ending an evening, by keys."""

import pytest

from tests.player import Player
from tests.tui.driver import running


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party", "add Orc hp=20", "fight")
        yield player


async def test_a_note_is_written_in_paragraphs_and_one_escape_does_not_lose_it(gm):
    async with running(gm.session) as app:
        await app.press("J", "n", "'Letter", "enter", "'Come.", "enter", "enter", "'Alone.", "escape")
        assert "not saved" in app.text
        await app.press("ctrl+t", "ctrl+s")
    (thread,) = gm.table.memory.threads
    assert (thread.title, thread.text, thread.secret) == ("Letter", "Come.\n\nAlone.", True)


async def test_a_note_is_found_by_typing_and_handed_out(gm):
    gm.do("write Come alone title=Letter", "note a door", "note a pit")
    async with running(gm.session) as app:
        await app.press("J", "/", "'letter", "enter", "h")
    assert gm.table.memory.handout.text == "Come alone"


async def test_the_evening_offers_its_award_and_then_ends(gm):
    gm.do("count Ada XP 100", "hurt Orc 99", "end")
    async with running(gm.session) as app:
        await app.press(".")
        assert "for an orc" in app.text
        await app.press("enter", "'50", "enter")
        assert "✓ given" in app.text
        await app.press("enter")
    assert gm.table.memory.evenings == 1
    assert gm.fields("Ada", "counters") == {"XP": 150}


async def test_the_table_opens_on_its_last_recap_which_one_key_dismisses(gm):
    gm.do("end-evening Ambush", "hurt Orc 99", "end", "end-evening Victory")
    async with running(gm.session) as app:
        # The recap follows the first frame.
        await app.settle()
        assert "Evening 2: Victory" in app.text
        await app.press("left")
        assert "Evening 1: Ambush" in app.text
        await app.press("escape")
        assert "READ ALOUD" not in app.text
        await app.press("<")
        assert "You beat an orc" in app.text


async def test_the_players_screen_shows_a_handout_until_it_is_taken_off(gm):
    gm.do("end", r"write Come.\n\nAlone. title=Letter", "handout")
    async with running(gm.session, watching=True) as app:
        assert "│ Alone." in app.text
    gm.do("end-handout")
    async with running(gm.session, watching=True) as app:
        assert "│ Alone." not in app.text


async def test_the_side_panel_keeps_a_thread_after_newer_notes(gm):
    gm.do("write Who rang? pin=yes", *(f"note day {day}" for day in range(5)))
    async with running(gm.session, size=(140, 45)) as app:
        assert "OPEN THREADS" in app.text
        assert "◆ GM only · Who rang?" in app.text


async def test_a_level_gained_on_its_own_page_comes_back_to_the_awards():
    with Player("empress") as gm:
        gm.do("pc Ada class=warrior toughness=12 dexterity=11 mind=9 spirit=10 luck=7", "xp Ada 30")
        async with running(gm.session) as app:
            await app.press(".", "down", "enter")
            assert "Choose a class" in app.text
            await app.press("escape")
            assert "End evening 1" in app.text
