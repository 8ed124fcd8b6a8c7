"""From the lobby to the first passage."""

import pytest

from saves.store import tables
from tests.tui.driver import running
from tests.tui.solo.gate import GATE


def party(app):
    return [who.name for who in app.app.session.table.present("party")]


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_four_keys_lead_from_the_lobby_to_a_fight(size):
    async with running(size=size) as app:
        assert "a Play alone" in app.text and "A Play alone" in app.text
        await app.press("a", "enter")
        assert "The ferry lies on its side" in app.text and "The river stopped" not in app.text
        await app.press("5", "1")
        assert app.app.session.table.fight and "To arms" in app.text


async def test_a_hero_can_be_left_behind_but_not_all_of_them():
    async with running() as app:
        await app.press("A", "1", "2", "3", "4", "enter")
        assert "Nobody is going" in app.text
        await app.press("2", "right", "space", "enter")
        assert party(app) == ["Nan", "Osric"] and "What do you do?" in app.text


async def test_a_hero_of_ones_own_joins_those_who_were_picked():
    async with running() as app:
        await app.press("a", "1", "n", "1", "f", "ctrl+u", "'Zed", "enter")
        assert "Set out with Fenn, Ansel, Ketta and Zed" in app.text
        await app.press("enter")
        assert party(app) == ["Fenn", "Ansel", "Ketta", "Zed"]


async def test_a_file_of_ones_own_is_played_and_an_empty_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gate.md").write_text(GATE)
    (tmp_path / "empty.md").write_text("")
    async with running() as app:
        await app.press("a", "f", "'empty", "enter")
        assert "That file is empty" in app.text
        await app.press("f", "'gate", "enter", "enter")
        assert "A wolf lies across the path" in app.text


async def test_a_look_at_the_heroes_leaves_no_table():
    async with running() as app:
        await app.press("a", "escape")
        assert tables.tables() == [] and "START HERE" in app.text


async def test_a_table_opens_again_where_it_was_left():
    async with running() as app:
        await app.press("a")
    async with running() as app:
        await app.press("enter")
        assert "WHO GOES?" in app.text
        await app.press("enter", "5", "escape")
        assert "CONTINUE" in app.text
        await app.press("enter")
        assert "You walk where the fish were" in app.text and "What do you do?" in app.text


async def test_leaving_most_heroes_behind_brings_a_warning():
    async with running() as app:
        await app.press("a", "1")
        assert "much harder" not in app.text
        await app.press("2")
        assert "Fights are much harder with so few." in app.text


async def test_those_who_do_not_go_are_logged_as_left_behind():
    async with running() as app:
        await app.press("a", "4", "enter", "l")
        assert "Ketta is left behind." in app.text and "is gone" not in app.text


async def test_a_new_heros_card_has_numbers_and_stays_in_view_while_another_is_left():
    async with running(size=(80, 24)) as app:
        await app.press("a", "n", "2")
        assert "FILLED IN AS THE RANGER" in app.text and "no skill" in app.text
        await app.press("f", "ctrl+u", "'Zed", "enter", "4")
        assert "5 Zed" in app.words and "Rogue 5" in app.words and "stays behind" in app.text
        assert all(
            f"{number} {who.name}" in app.words
            for number, who in enumerate(app.app.session.table.roster(), 1)
        )
        assert "1 more" not in app.text and "Mage …" not in app.words


async def test_a_new_heros_defense_is_explained_in_whole_words():
    async with running(size=(140, 45)) as app:
        await app.press("a", "n")
        assert "4 + (Warrior +" in app.text and "Rogue) ÷ 2" in app.text


async def test_a_small_screen_keeps_the_deadline_in_view_and_marks_the_way_back():
    async with running(size=(80, 24)) as app:
        await app.press("a", "enter", "5")
        assert "Dark in 5h 30min" in app.text and "been there" not in app.text
        await app.click("Walk on up the river")
        assert "Go back to the dry riverbed been there" in app.words
        await app.press("w")
        assert "Rest · Dark in 5h" in app.text


async def test_an_empress_hero_with_no_hit_points_is_shown_to_be_still_up():
    async with running(size=(80, 24)) as app:
        await app.press("A", "2", "3", "4", "enter", "5")
        app.app.session.run("set Garrow hp=0")
        app.app.session.run("add Dummy hp=5 damage=0")
        app.app.screen.show()
        await app.press("space")
        assert "Garrow still up" in app.words
