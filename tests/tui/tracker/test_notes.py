import re

import pytest

from tests.engine.tracker.reading import seen
from tests.player import Player
from tests.tui.driver import running


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party")
        yield player


def last_command(gm):
    return next(gm.session.past.standing()).command


async def test_the_bar_and_the_log_say_who_sees_a_note(gm):
    async with running(gm.session) as app:
        await app.press(":", "'note a pit")
        assert "Public: players will see" in app.text
        await app.press("' secret=yes")
        assert "Secret: players will not see" in app.text
        await app.press("enter", ":", "'note a door", "enter")
        assert "Secret note: a pit" in app.text and "Public note: a door" in app.text


@pytest.mark.parametrize(
    ("typed", "keys", "command"),
    [
        ("note a pit secret", ["enter"], "note a pit secret=yes"),
        ("note a pit SECRET about=Ada", ["enter"], "note a pit about=Ada secret=yes"),
        ("note secret", ["enter"], "note secret secret=yes"),
        ("note it is no secret", ["down", "enter"], "note it is no secret"),
        ("note a pit secret", ["escape", "'=yes", "enter"], "note a pit secret=yes"),
    ],
)
async def test_the_bar_asks_about_a_note_that_ends_in_secret(gm, typed, keys, command):
    async with running(gm.session) as app:
        await app.press(":", f"'{typed}", "enter")
        assert "Who is it for?" in app.text and last_command(gm).startswith("add")
        await app.press(*keys)
    assert last_command(gm) == command


@pytest.mark.parametrize("line", ["note a secret door", "note it is no secret secret=no"])
async def test_the_bar_does_not_ask_about_other_notes(gm, line):
    async with running(gm.session) as app:
        await app.press(":", f"'{line}", "enter")
    assert last_command(gm) == line


@pytest.mark.parametrize("where", ["", "about=Ada"])
async def test_a_note_is_hidden_revealed_edited_and_deleted_where_it_is_read(gm, where):
    gm.do(f"note a pit {where}", "note a door")
    async with running(gm.session) as app:
        await app.press("J", "down", "v")
        assert "a pit" not in str(seen(gm))
        await app.press("J", "down")
        assert re.search(r"only you can read it.*\n.*a pit", app.text)
        await app.press("v", "J", "down", "e", "end", "' trap", "enter" if where else "ctrl+s")
        assert "a pit trap" in str(seen(gm))
        await app.press("J", "down", "x")
        assert "a pit" not in gm.do("notes").text
        await app.press("u")
        assert "a pit trap" in gm.do("notes").text


async def test_the_notes_are_saved_as_a_file(gm, home):
    gm.do("note a pit")
    async with running(gm.session) as app:
        await app.press("J", "s")
    (saved,) = home.rglob("notes*.txt")
    assert "Public note: a pit" in saved.read_text("utf-8")
