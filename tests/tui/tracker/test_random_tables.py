import pytest

from saves.library import random_tables
from tests.engine.tracker.reading import names
from tests.player import Player
from tests.tui.driver import running


@pytest.fixture
def gm():
    random_tables.folder().mkdir(parents=True)
    (random_tables.folder() / "watch.csv").write_text("d6,Result\n1-4,Nothing\n5-6,A howl: `add Wolf hp=9`\n")
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party", "count Ada spells 0 max=3")
        yield player


def script(gm, *faces):
    left = iter(faces)
    gm.session.roller = lambda sides: next(left)


async def test_a_table_is_found_shown_with_its_chances_and_rolled_and_its_hook_is_offered(gm):
    script(gm, 3)
    async with running(gm.session) as app:
        await app.press("D")
        assert "YOUR LIBRARY" in app.text
        assert "HOUSE ENCOUNTERS" in app.text
        assert "1-4 67% Nothing" in app.words
        await app.press("'watch +2")
        assert "1-4 33% Nothing" in app.words
        await app.press("enter")
        assert "A howl" in app.text
        assert "Run add Wolf hp=9" in app.words
        await app.press("enter")
    assert names(gm) == ["Ada", "Wolf"]


async def test_real_dice_are_asked_for(gm):
    async with running(gm.session) as app:
        await app.press("R", "D", "enter", "'6", "enter")
        assert "d6 [6]" in app.text


async def test_a_night_halts_with_the_hook_on_the_hint_line_and_is_resumed_from_there(gm):
    script(gm, 1, 1, 6, 1, 1, 1, 1, 1)
    async with running(gm.session) as app:
        await app.press("D", "ctrl+t", "enter", "w", "down", "down", "enter")
        assert "y add Wolf hp=9" in app.words
        await app.press("y")
        assert "Sleep on" not in app.text
        await app.press("-", "'9", "enter")
        assert "y Sleep on, for the 5h left" in app.words
        await app.press("y")
    assert gm.table.clock == 8 * 3600
    assert gm.fields("Ada", "counters") == {"spells": 3}


async def test_a_spoiled_table_says_why_and_is_not_rolled(gm):
    (random_tables.folder() / "watch.csv").write_text("d6,Result\n4-Jan,[bold]Nothing\n5-6,[red]A howl\n")
    async with running(gm.session) as app:
        await app.press("D", "enter")
        assert "watch.csv, line 2" in app.words
        assert "[red]A howl" in app.text


async def test_a_hook_that_names_nobody_asks_who(gm):
    (random_tables.folder() / "watch.csv").write_text("d2,Result\n1-2,A falling branch: `hurt 3`\n")
    async with running(gm.session) as app:
        await app.press("D", "enter", "escape", "y")
        assert "Who? hurt 3" in app.text and "[ ] Ada" in app.text
        await app.press("enter")
    assert gm.fields("Ada", "hp") == 17


async def test_a_rows_hook_shows_its_odds_in_the_result_and_on_the_hint_line(gm):
    (random_tables.folder() / "watch.csv").write_text("d2,Result\n1-2,Spores: `save dc=16`\n")
    async with running(gm.session) as app:
        await app.press("D", "enter")
        assert "Run save dc=16" in app.words and "Ada 25%" in app.words
        await app.press("escape")
        assert "y save dc=16 Ada 25%" in app.words


async def test_enter_on_a_result_with_no_hook_closes_it_and_rolls_nothing(gm):
    script(gm, 1, 6)
    async with running(gm.session) as app:
        await app.press("D", "enter", "enter")
        assert "Roll again" not in app.text and "A howl" not in app.text


async def test_the_few_seconds_that_a_fight_leaves_over_are_not_offered(gm):
    script(gm, 6)
    async with running(gm.session) as app:
        await app.press("D", "ctrl+t", "enter")
    gm.do("wait 3r", "wait 1h", "row-hook", "hurt Wolf 9")
    assert gm.table.halt.left == 18
    async with running(gm.session) as app:
        assert "Wait on" not in app.text
