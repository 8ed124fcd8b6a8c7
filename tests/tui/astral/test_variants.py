"""What the screens tell a player of a table's rules."""

import pytest

from tests.tui.driver import running


@pytest.fixture
def pair(astral):
    astral.do("wizard Ada", "wizard Bo")
    return astral


async def test_riposte_is_explained_from_the_ladder_to_the_arena(pair):
    async with running(pair.session) as app:
        assert "the printed game · O variants" in app.text
        await app.press("O", "enter")
        assert "Riposte · O variants" in app.text and "feint-chains" not in app.text
        await app.press("h")
        assert "This table plays Riposte" in app.text
        await app.press("escape", "enter")
        assert "Confuse and Dodge leave Feint bonuses; Ada starts at +30." in app.text
        assert "the advantage" not in app.text
        await app.press("enter")
        assert "Ada starts at +30" in app.text
        await app.press("enter", "enter", "?")
        assert "Dodge: a bonus on their next turn, and on yours" in app.text


async def test_the_rules_begin_with_the_option_in_force(pair):
    async with running(pair.session) as app:
        await app.press("h")
        assert "This table plays" not in app.text
        await app.press("escape", "O", "down", "enter", "h")
        assert "This table plays without Feint chains" in app.text


async def test_a_preset_is_not_praised_for_a_build_that_is_not_its_own(pair):
    async with running(pair.session) as app:
        await app.press("enter", "enter", "enter")
        assert "Beats most builds" in app.text
        await app.press("x", "enter", "1", "2", "0", "enter", "enter")
        assert "Splits the points that are left" in app.text


async def test_a_long_name_leaves_room_for_the_tip_and_the_coachs_chance(astral):
    astral.do('wizard "Bartholomew Grey"', 'wizard "Bodicea the Younger"', "option riposte=yes")
    async with running(astral.session) as app:
        await app.press("enter")
        assert "starts at +30." in app.text
        await app.press("enter", "enter", "enter", "o", "y")
        (advice,) = [row for row in app.text.splitlines() if "Coach:" in row]
        assert "% of the time" in advice and "enter plays it" in advice
