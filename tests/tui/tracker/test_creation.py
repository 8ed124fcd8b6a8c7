import pytest

from tests.player import Player
from tests.tui.driver import running

GAMES = pytest.mark.parametrize("game", ["wrm", "empress"])


@pytest.fixture
def wrm():
    with Player("wrm") as player:
        yield player


async def test_a_choice_is_shown_before_it_is_made_and_looking_makes_none(wrm):
    async with running(wrm.session) as app:
        await app.press("N")
        assert "Hit points 10 → 11" in app.text
        await app.press("tab", "down")
        assert "Hit points 10 → 7" in app.text
        await app.press("escape")
        assert "new hero" not in app.text.splitlines()[0]


@GAMES
@pytest.mark.parametrize("size", [(80, 24), (110, 36), (200, 60)])
async def test_an_archetype_fills_every_step(game, size):
    with Player(game) as gm:
        async with running(gm.session, size) as app:
            await app.press("N", "1", "5")
            for _ in app.app.screen.plan.steps():
                await app.press("tab")
                assert "Ready to play" in app.text
            await app.press("f", "enter")
        (who,) = gm.table.roster()
        assert who.spells


async def test_an_archetype_asks_before_it_replaces_choices_and_can_be_changed(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "left", "1")
        assert "start from the Knight?" in app.text
        await app.press("escape")
        assert "Warrior 3" in app.text
        await app.press("1", "y", "left", "down", "right", "f", "'Mira", "enter")
    assert wrm.fields("Mira", "warrior", "rogue", "skills") == (5, 4, ["Athletics", "Riding", "Swords"])


async def test_typing_searches_and_keys_are_letters_until_it_ends(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "tab", "tab", "'aware")
        assert "1 found" in app.text
        assert "Athletics" not in app.text
        await app.press("enter", "ctrl+f", "'sworf", "enter")
        assert "0 found" in app.text
        await app.press("backspace", "enter", "ctrl+f", "'locks", "enter")
        assert app.app.screen.plan.sheet().lists["Skills"] == ["Awareness", "Swords", "Thievery"]
        await app.press("'axe", "escape")
        assert "▶ [ ] Axes" in app.text
        await app.press("s")
        assert "Throw these choices away" in app.text


async def test_the_mouse_turns_a_dial_picks_an_archetype_and_follows_the_trail(wrm):
    async with running(wrm.session, (140, 45)) as app:
        await app.press("N")
        await app.click("Burglar")
        assert "Warrior 2  Rogue 6" in app.text
        await app.click("◀")
        assert "Warrior 1  Rogue 6" in app.text
        await app.click("Race")
        await app.click("[ ] Orc")
        assert "[✓] Orc" in app.text


async def test_a_sorcerer_of_a_higher_level_has_a_full_focus_without_visiting_its_step():
    with Player("empress") as gm:
        async with running(gm.session) as app:
            await app.press("N", "tab", "down", "down", "space", "end", "right", "f", "'Sel", "enter")
        assert gm.fields("Sel", "focus_free") == 8


@pytest.mark.parametrize("start", [[], ["left"], ["1"]], ids=["untouched", "own choices", "ready-made"])
async def test_a_word_that_starts_with_s_searches_and_keeps_the_choices(wrm, start):
    async with running(wrm.session) as app:
        await app.press("N", *start, "tab", "tab")
        assert "To search, press ctrl+f and type" in app.text
        before = app.app.screen.plan.sheet()
        await app.press("'swords")
        assert "Search swords" in app.text and "1 found" in app.text
        assert app.app.screen.plan.sheet() == before


async def test_a_word_that_starts_with_q_searches_and_q_alone_still_quits(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "tab", "tab", "'quick")
        assert "Search quick" in app.text
        await app.press("escape", "q")
        assert "Quit, and throw it away?" in app.text


async def test_a_word_that_starts_with_f_names_nobody(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "1", "tab", "tab", "'firearms", "enter")
        assert "Search firearms" in app.text
    assert not wrm.table.roster()


@pytest.mark.parametrize("word", ["bows", "lore", "riding"])
async def test_a_word_that_opens_a_dialog_changes_nothing(wrm, word):
    async with running(wrm.session) as app:
        await app.press("N", "1", "tab", "tab")
        before = app.text
        await app.press(f"'{word}", "enter", "escape")
        assert app.text == before


async def test_help_opens_on_the_keys(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "?")
        assert "ON THIS SCREEN" in app.text.splitlines()[1]
        assert "Finish" in app.text and "TIME" not in app.text
        await app.press("end")
        assert "Go through the steps in any order" in app.text
