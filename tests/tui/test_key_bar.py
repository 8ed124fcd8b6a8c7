"""The key bar reads the same way on every screen."""

import re

import pytest

from tests.tui.driver import running

WIDE = (200, 45)


def key_bar(app):
    return re.split(" {2,}", app.text.splitlines()[-1].strip())


async def test_the_lobbys_keys_fit_one_row_and_those_left_out_still_work(astral):
    async with running() as app:
        await app.press("c", "x")
        assert key_bar(app)[0] == "enter open" and key_bar(app)[-1] == "? help"
        await app.press("u")
        assert "Test copy is back" in app.text


async def test_an_adventures_keys_lead_between_its_fights():
    async with running(size=WIDE) as app:
        await app.press("D", "G", "enter")
        assert key_bar(app)[:3] == ["> read", "h hook", "G go"]


@pytest.mark.parametrize("adventure", ["D", "H"])
async def test_an_adventures_keys_fit_one_row_of_a_small_window(adventure):
    async with running() as app:
        await app.press(adventure, "G", "enter")
        assert key_bar(app)[0] == "> read" and "& invite" in key_bar(app)


async def test_a_fight_with_no_foes_offers_to_add_one_even_in_an_adventure():
    async with running(size=WIDE) as app:
        await app.press("D", "G", "enter", "f")
        assert "n new foe" in key_bar(app) and "& invite" not in key_bar(app)


async def test_shared_keys_end_the_bar_in_one_order_and_enter_leads_it(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "undo")
    async with running(astral.session, size=WIDE) as app:
        assert key_bar(app)[0] == "enter challenge"
        assert key_bar(app)[-6:] == ["u undo", "U redo", "esc lobby", "& invite", "^p menu", "? help"]


@pytest.mark.parametrize(("key", "opened"), [(":", "tab complete"), ("?", "Invite players")])
async def test_a_sheet_leaves_out_keys_that_are_not_about_it_but_keeps_them(key, opened):
    async with running(size=(200, 60)) as app:
        await app.press("D", "enter")
        assert key_bar(app)[0] == "enter actions"
        assert not {"& invite", ": command"} & set(key_bar(app))
        await app.press(key)
        assert opened in app.text


async def test_enter_leads_in_a_menu_too():
    async with running() as app:
        await app.press("s")
        assert "enter choose ↑↓ select esc cancel" in app.words
