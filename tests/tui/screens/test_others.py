"""The app at a table where another program plays too."""

import asyncio

import pytest

from saves.library import settings
from saves.session import Session
from tests.player import Player
from tests.tui.driver import running


@pytest.fixture(autouse=True)
def quick_eyes(monkeypatch):
    """Whatever has been shown has been seen, unless a test says otherwise."""
    monkeypatch.setattr("tui.others.REACTION_TIME", 0)
    settings.store(settings.Settings(motion=False))


@pytest.fixture
def other():
    with Player("generic") as player:
        player.do("add Ada hp=20 init=9 side=party", "add Bo hp=20 init=5 side=party", "add Orc hp=20 init=3")
        player.do("fight")
        yield player


def app_beside(player, **options):
    return running(Session(player.listing, "the app"), **options)


async def caught_up(app):
    app.app.session.catch_up()
    await app.settle()


async def shown(app, words):
    """Wait, with no key pressed, until the words are on the screen."""
    async with asyncio.timeout(30):
        while words not in app.words:
            await app.settle()


@pytest.mark.parametrize("watching", [False, True])
async def test_the_screen_follows_another_writer_with_no_key(other, watching):
    async with app_beside(other, watching=watching) as app:
        for name in ("Zed", "Yan"):
            other.do(f"add {name} hp=5 init=1 side=party")
            await shown(app, name)


async def test_the_selection_the_marks_and_a_half_typed_line_stay(other):
    async with app_beside(other) as app:
        await app.press("3", ":", "'note Half a tho")
        other.do("add Zed hp=5 init=30", "next")
        await shown(app, "Zed")
        assert "note Half a tho" in app.text
        await app.press("'ught", "enter")
        assert app.app.screen.board.selected.name == "Orc"
    assert "Half a thought" in other.do("log").text


@pytest.mark.parametrize("is_shown", [False, True])
async def test_two_who_press_next_at_once_skip_nobody(other, monkeypatch, is_shown):
    monkeypatch.setattr("tui.others.REACTION_TIME", 600)
    async with app_beside(other) as app:
        other.do("next")
        if is_shown:
            await caught_up(app)
        await app.press("space")
        assert other.state["turn"] == "Bo" and "someone else acted first" in app.text
        await app.press("space")
        assert other.state["turn"] == "Orc"


async def test_a_key_acts_if_what_others_did_makes_no_difference_to_it(other, monkeypatch):
    monkeypatch.setattr("tui.others.REACTION_TIME", 600)
    async with app_beside(other) as app:
        other.do("hurt Orc 3", "note Rain")
        await app.press("space")
    assert other.state["turn"] == "Bo"


async def test_undo_asks_before_it_takes_back_anothers_act(other):
    async with app_beside(other) as app:
        await app.press("space")
        other.do("hurt Orc 3")
        await app.press("u")
        assert "Someone else did the last thing" in app.text
        await app.press("n")
        assert other.fields("Orc", "hp") == 17
        await app.press("u")
        other.do("hurt Orc 1")
        await app.press("y")
        assert other.fields("Orc", "hp") == 16 and "Undo it?" in app.text
        await app.press("y", "u", "u")
    assert (other.fields("Orc", "hp"), other.state["turn"]) == (20, "Ada")


async def test_two_who_undo_at_once_undo_one_thing(other, monkeypatch):
    monkeypatch.setattr("tui.others.REACTION_TIME", 600)
    other.do("hurt Orc 3", "hurt Orc 1")
    async with app_beside(other) as app:
        other.do("undo")
        await app.press("u")
        assert "Undid hurt Orc 1" in app.text
    assert other.fields("Orc", "hp") == 17


@pytest.mark.parametrize(
    "keys", [[":", "'hurt Orc 5"], ["3", "-", "'5"], ["3", "ctrl+p", "':hurt", "enter", "'5"]]
)
async def test_a_dialog_says_what_has_changed_under_it_and_keeps_what_was_typed(other, keys):
    async with app_beside(other) as app:
        await app.press(*keys)
        other.do("hurt Orc 5")
        await app.press("enter")
        assert other.fields("Orc", "hp") == 15 and "Meanwhile: Orc" in app.text
        await app.press("enter")
    assert other.fields("Orc", "hp") == 10


async def test_a_real_die_is_kept_but_not_used_unasked_once_its_roll_has_changed(other):
    settings.store(settings.Settings(real_dice=True))
    async with app_beside(other) as app:
        await app.press(":", "'hurt Orc d6", "enter", "'4")
        other.do("hurt Orc 5")
        await caught_up(app)
        await app.press("enter")
        assert other.fields("Orc", "hp") == 15 and "The table has changed" in app.text
        await app.press("y")
    assert other.fields("Orc", "hp") == 11


async def test_a_sheet_gives_way_when_its_character_is_removed_but_not_under_a_dialog(other):
    async with app_beside(other) as app:
        await app.press("3", "enter", ":", "'note Gone")
        assert "SheetPage" in str(type(app.app.screen_stack[-2]).__mro__)
        other.do("remove Orc")
        await caught_up(app)
        assert "note Gone" in app.text
        await app.press("escape")
        assert [who.name for who in app.app.screen.board.characters] == ["Ada", "Bo"]


async def test_choosing_a_rival_after_another_writer_began_a_duel_shows_that_duel(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy")
    async with app_beside(astral) as app:
        await app.press("enter")
        assert "Whom does Ada challenge?" in app.text
        astral.duel()
        await caught_up(app)
        await app.press("enter")
        assert f"{astral.table.duel.mover.name}'s turn" in app.text


async def test_a_move_is_never_made_for_the_wrong_wizard_and_the_duel_is_followed_to_its_end(
    astral, monkeypatch
):
    monkeypatch.setattr("tui.others.REACTION_TIME", 600)
    astral.duel()
    async with app_beside(astral) as app:
        astral.do("dodge")
        turn = astral.table.duel.turn
        await app.press("d")
        astral.session.catch_up()
        assert astral.table.duel.turn == turn and "someone else acted first" in app.text
        astral.do("flee")
        await shown(app, "aftermath")
