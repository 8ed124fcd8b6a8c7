"""The quick prompts use every word that is typed, or refuse."""

import pytest

from tests.player import Player
from tests.tui.driver import running
from tui.tracker import suggestions


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party")
        yield player


def first_line(gm, offers):
    return offers[0].line(gm.session.game.verbs)


async def test_the_save_prompt_refuses_words_that_it_cannot_use(gm):
    entries = gm.session.past.next_number
    async with running(gm.session) as app:
        await app.press("s", *"17 16d6 half", "enter")
        assert '"16d6" is a word too many' in app.text
    assert gm.session.past.next_number == entries


async def test_the_page_says_how_damage_was_read(gm):
    async with running(gm.session) as app:
        await app.press("-", *"2-8", "enter")
        assert '"2-8" is read as 2d4.' in app.text


@pytest.mark.parametrize(
    ("typed", "time"),
    [("1 hour torch out", "1hour"), ("torch out 2 h", "2h"), ("1h 5min torch out", "1h5min")],
)
def test_a_timers_unit_may_stand_apart(gm, typed, time):
    assert first_line(gm, suggestions.timers(gm.table, typed)) == f"timer {time} torch out"


@pytest.mark.parametrize(
    ("typed", "rest"), [("wound 1 3", '"wound 1" for=3r'), ("hex −2 10 min", "hex mod=−2 for=10min")]
)
def test_an_effects_numbers_are_kept_apart(gm, typed, rest):
    offers = suggestions.effects(gm.session.content, ["Ada"], typed)
    assert first_line(gm, offers) == f"effect Ada {rest}"


def test_newcomers_take_hit_points_as_printed(gm):
    gm.do(first_line(gm, suggestions.foes(gm.session, "Wyrm hp 22 (5d8)")))
    gm.do(first_line(gm, suggestions.heroes(gm.session, "Bors 45/45")))
    assert (gm.fields("Wyrm", "hp"), gm.fields("Bors", "hp")) == (22, 45)
