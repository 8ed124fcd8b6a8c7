"""No single key destroys what was typed or chosen."""

import pytest

from tests.player import Player
from tests.tui.driver import running

QUESTION = "Quit, and throw it away?"
LONG = "The duke owes the smugglers forty silver, and will not pay them."
A_CHOICE = {"wrm": ["right"], "empress": ["tab", "down", "space"]}
HALF_DONE = {
    "character": ["N", "s"],
    "name of a character": ["N", "s", "f", "'Ada"],
    "homebrew": ["b", "'arming sword", "ctrl+e", "'#"],
    "form": ["ctrl+p", "':note", "enter", "'Trap"],
    "form under the book": ["ctrl+p", "':note", "enter", "'Trap", "f3"],
    "prompt": ["n", "'Ogre"],
    "command": [":", "'add Ogre"],
}


@pytest.fixture
def gm():
    with Player("empress") as player:
        yield player


@pytest.fixture
def exits(monkeypatch):
    """The times that the app has tried to exit. It stays up, to be looked at."""
    calls = []
    monkeypatch.setattr("tui.app.Runetable.exit", lambda app: calls.append(app))
    return calls


@pytest.mark.parametrize("game", A_CHOICE)
async def test_a_surprise_asks_before_it_replaces_choices(game):
    with Player(game) as gm:
        async with running(gm.session) as app:
            await app.press("N", *A_CHOICE[game])
            before = app.text
            await app.press("'staff", "escape")
            assert app.text == before
            await app.press("s", "y")
            assert "s makes another" in app.text
            await app.press("s")
            assert "Throw these choices away" not in app.text


async def test_a_look_at_the_sorcerer_is_no_choice(gm):
    async with running(gm.session) as app:
        await app.press("N", "tab")
        await app.click("[ ] Sorcerer")
        await app.press("home", "space", "escape")
        assert "new hero" not in app.text.splitlines()[0]


@pytest.mark.parametrize("keys", HALF_DONE.values(), ids=HALF_DONE)
async def test_quitting_asks_first(gm, exits, keys):
    async with running(gm.session) as app:
        await app.press(*keys)
        before = app.text
        for quit_key in ("ctrl+q", "ctrl+c"):
            await app.press(quit_key)
            assert QUESTION in app.text
            await app.press("n")
            assert app.text == before
        assert not exits
        await app.press("ctrl+q", "y")
        assert exits


async def test_q_asks_before_it_drops_a_draft_and_quitting_again_agrees(gm, exits):
    async with running(gm.session) as app:
        await app.press("N", "s", "q")
        assert QUESTION in app.text and not exits
        await app.press("ctrl+c")
        assert exits


@pytest.mark.parametrize("keys", [[], ["N"], ["?"], [":"], ["b", "'sword"], ["r"]], ids=str)
async def test_ctrl_c_quits_at_once_when_nothing_would_be_lost(gm, exits, keys):
    async with running(gm.session) as app:
        await app.press(*keys, "ctrl+c")
        assert exits


async def test_ctrl_c_copies_what_is_selected_in_the_editor(gm, exits):
    async with running(gm.session) as app:
        await app.press("b", "'arming sword", "ctrl+e", "shift+home", "ctrl+c")
        assert "arming sword" in app.app.clipboard and not exits


async def test_a_window_that_is_too_small_keeps_the_work(gm, exits):
    async with running(gm.session) as app:
        await app.press(":", "'add Ogre")
        await app.pilot.resize_terminal(60, 20)
        await app.press("q")
        assert "q twice quits without it" in app.text and not exits
        await app.press("q")
        assert exits


@pytest.mark.parametrize("keys", [[":", "'note "], ["j"], ["ctrl+p", "':note", "enter"]], ids=str)
async def test_escape_warns_before_it_drops_a_long_text(gm, keys):
    async with running(gm.session) as app:
        await app.press(*keys)
        await app.paste(LONG)
        await app.press("escape")
        assert "Press esc again" in app.text
        await app.press("escape")
        assert len(app.app.screen_stack) == 2


async def test_coming_back_to_a_long_text_does_not_select_it(gm):
    async with running(gm.session) as app:
        await app.press("ctrl+p", "':note", "enter", f"'{LONG}", "down", "up", "!", "enter")
    assert f"{LONG}!" in next(gm.session.past.standing()).command


async def test_the_editor_keeps_every_character_of_other_entries(gm, home):
    about = "👩\u200d🚀 a\u3000b\u00a0c\u200cd\u2028e"
    file = home / "homebrew/empress/house-rules/weapons.toml"
    file.parent.mkdir(parents=True)
    file.write_text(f"# {about[:-2]}\n# {about}\n", encoding="utf-8")
    async with running(gm.session) as app:
        await app.press("b", "'arming sword", "ctrl+e", "ctrl+s")
    saved = file.read_text(encoding="utf-8")
    assert saved.startswith(f"# {about[:-2]}\n# {about[:-2]}\\u2028e\n")
    assert "arming sword" in saved
