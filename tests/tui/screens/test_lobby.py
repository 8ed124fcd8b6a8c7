import os
import shutil
from datetime import datetime, timedelta

import pytest

from saves.session import Session
from saves.store import tables
from saves.store.chunks import chunk_path
from tests.player import Player
from tests.tui.driver import running
from tui.dialogs.form import Form


def names():
    return sorted(listing.name for listing in tables.tables())


async def test_new_rename_duplicate_delete_and_the_way_back():
    async with running() as app:
        await app.press("n", "'Monday", "enter")
        assert "No wizards yet" in app.text
        await app.press("escape", "e", "'[b]Friday", "enter", "c")
        assert names() == ["[b]Friday", "[b]Friday copy"] and "[b]Friday copy" in app.text
        await app.press("x", "x", "u")
        assert names() == ["[b]Friday"]
    async with running() as app:
        await app.press("u", "enter", "n", "'[B]friday", "enter")
        assert len(names()) == 2 and "already a table called [b]Friday" in app.text


async def test_a_table_that_is_being_played_elsewhere_opens_here_too(astral):
    astral.do("wizard Ada")
    async with running() as app:
        await app.press("enter", ":", "'wizard Bo", "enter")
    assert "Bo" in astral.do("show").text


async def test_a_damaged_table_offers_its_last_good_state(astral):
    astral.do("wizard Ada", "wizard Bo")
    astral.session.close()
    path = astral.session.past.journal.path
    path.write_bytes(path.read_bytes().replace(b"Bo", b"Cy"))
    async with running() as app:
        assert "Test is damaged" in app.text
        await app.press("enter", "y")
        assert "Test (recovered)" in app.text and "Ada" in app.text


async def test_a_conflict_copy_is_shown_and_both_histories_are_offered(astral):
    other = tables.duplicate(astral.listing, "Other")
    with Session(other, "a test") as session:
        session.run("wizard Bo")
    astral.do("wizard Ada")
    astral.session.close()
    shutil.copy(chunk_path(other.folder, 1), astral.listing.folder / "history/00000001 (conflict).toml")
    tables.delete(other)
    async with running() as app:
        assert "two histories" in app.text
        await app.press("enter", "down", "enter")
        assert "Ada" in app.text and "needs recovering" in app.text
        await app.press("escape", "enter", "enter")
        assert names() == ["Test", "Test (recovered)", "Test (recovered) 2"]


async def test_packing_a_table_with_older_damage_offers_to_recover_it(astral):
    astral.do(*["note x"] * 101)
    astral.session.close()
    chunk_path(astral.listing.folder, 1).write_bytes(b"")
    async with running() as app:
        await app.press("p")
        assert "Test is damaged" in app.text
        await app.press("y", "escape", "p")
        assert "Saved as" in app.text


async def test_dice_odds_and_the_notice_need_no_table():
    async with running() as app:
        await app.press("r", "'2d6", "down", "'10")
        assert "At least 10: 16.67% (1/6)" in app.text
        await app.press("up", "'3d1", "enter")
        assert "3d1 [1, 1, 1] = 3" in app.text
        await app.press("f2")
        assert "Randall Stukey" in app.text


async def test_a_field_shows_the_end_of_a_long_text():
    async with running() as app:
        await app.press("n", "'Friday night ladder at the Red Dragon inn, upstairs")
        assert "inn, upstairs" in app.text


def files_of(listing):
    return {path: path.read_bytes() for path in listing.folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_card_shows_the_party_of_a_held_table_and_writes_nothing(size):
    with Player("generic") as gm:
        gm.do("add Ada hp=20 side=party", "hurt Ada 7", "add Spy side=party hidden=yes")
        before = files_of(gm.listing)
        async with running(size=size) as app:
            await app.settle()
            assert "CONTINUE" in app.text and "13/20" in app.text and "Spy" not in app.text
        assert files_of(gm.listing) == before


async def test_the_card_follows_the_selection_and_a_click_opens_it(astral):
    astral.do("wizard Ada")
    astral.session.close()
    os.utime(astral.session.past.journal.path, (0, 0))
    tables.create("Newer", "generic")
    async with running(size=(140, 45)) as app:
        await app.press("down")
        await app.settle()
        assert "Rank 30" in app.text
        await app.click("Continue where")
        assert app.app.session.listing.name == "Test"


async def test_any_of_many_tables_is_reached_by_number_search_or_scrolling():
    for number in range(1, 41):
        listing = tables.create(f"Night {number:02}", "generic")
        os.utime(listing.open_journal().path, (number, number))
    async with running() as app:
        await app.press("end")
        assert "Night 02" in app.text and "Night 40" not in app.text
        await app.press("3")
        assert app.app.session.listing.name == "Night 38"
        await app.press("escape", "/", "'night 17", "enter")
        assert app.app.session.listing.name == "Night 17"


@pytest.mark.parametrize(
    ("keys", "game", "name"),
    [
        (["D"], "wrm", "The Dry Mile"),
        (["H"], "empress", "Telling the Bees"),
        (["s", "'barrow", "enter"], "wrm", "The Cold Barrow"),
        (["s", "'weeping", "enter"], "empress", "The Weeping Pass"),
        (["9", "W", "'Ours", "enter"], "wrm", "Ours"),
        (["E", "'Ours", "enter"], "empress", "Ours"),
        (["W", "enter"], "wrm", "My table"),
        (["W", "enter", "escape", "E", "space", "enter"], "empress", "My table 2"),
    ],
)
async def test_each_games_card_leads_a_newcomer_into_it(keys, game, name):
    async with running() as app:
        await app.press(*keys)
        assert (app.app.session.game.id, app.app.session.listing.name) == (game, name)


async def test_a_new_adventure_says_how_to_begin():
    async with running() as app:
        await app.press("D")
        assert "# shows you its opening" in app.text and "You left off" not in app.text
        await app.press("#")
        assert "The river stopped nine days ago" in app.text


async def test_the_map_makes_room_for_an_adventures_long_text():
    async with running(size=(140, 45)) as app:
        await app.press("H", "G", "'Comb", "enter")
        assert "MAP" in app.text and "h5  Half an hour of careful work" in app.text
        assert "CHOICES" not in app.text


async def test_a_way_in_can_be_clicked():
    async with running(size=(140, 45)) as app:
        await app.click("D Be the GM")
        assert app.app.session.listing.name == "The Dry Mile"


@pytest.mark.parametrize(
    "words", ["d Quick duel", "o Duel the computer", "L Learn", "W New table", "E New table"]
)
async def test_a_click_on_a_games_card_does_what_its_key_does(words):
    async with running() as app:
        await app.press(words[0])
        by_key = app.text
    async with running() as app:
        before = app.text
        await app.click(words)
        assert app.text == by_key != before


@pytest.mark.parametrize(("row", "key"), list(enumerate("doaDns")))
async def test_each_row_for_a_newcomer_does_what_the_key_beside_it_does(row, key, home):
    async with running() as app:
        await app.press(key)
        by_key = type(app.app.screen)
    shutil.rmtree(home, ignore_errors=True)
    async with running() as app:
        lobby = app.app.screen
        await app.press(*["down"] * row)
        assert f"› {key} " in app.text
        await app.press("enter")
        assert type(app.app.screen) is by_key is not type(lobby)


async def test_a_newcomers_row_can_be_clicked():
    async with running() as app:
        await app.click("Two wizards, two players")
        assert isinstance(app.app.screen, Form)


async def test_a_table_of_this_week_is_dated_by_its_day():
    played = datetime.now() - timedelta(days=3)
    listing = tables.create("Ours", "generic")
    os.utime(listing.open_journal().path, (0, played.timestamp()))
    async with running() as app:
        assert f"{played:%A}" in app.text


@pytest.mark.parametrize("sizes", [((80, 24), (200, 60)), ((140, 45), (140, 24))], ids=str)
async def test_a_resized_lobby_looks_as_if_it_had_opened_at_that_size(astral, sizes):
    astral.do("wizard Ada")
    async with running(size=sizes[1]) as app:
        await app.settle()
        expected = app.text
    async with running(size=sizes[0]) as app:
        await app.pilot.resize_terminal(*sizes[1])
        await app.settle()
        assert app.text == expected


@pytest.mark.parametrize("key", [">", "h"])
async def test_reading_or_a_hook_before_the_first_place_offers_the_places(key):
    async with running() as app:
        await app.press("D", key, "enter")
        assert app.app.session.table.progress.place


async def test_a_slip_in_the_settings_is_shown_at_the_start(home):
    home.mkdir()
    (home / "settings.toml").write_text("motoin = false")
    async with running() as app:
        assert "Did you mean motion?" in app.text
