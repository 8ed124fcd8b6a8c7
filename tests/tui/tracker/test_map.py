from unittest.mock import Mock

import pytest
from textual.geometry import Size

from engine.tracker.adventure import current
from engine.tracker.maps.atlas import gm_map
from tests.engine.tracker.adventure.samples import take_up
from tests.tui.driver import Driver, Mirrored, key_event, running
from tests.tui.tracker.barrow import barrow
from tui.art.look import Look
from tui.tracker.board import first_reading, side_panel
from tui.tracker.maps.painter import map_lines
from tui.tracker.maps.window import room_label


@pytest.fixture
def gm(tmp_path):
    with barrow(tmp_path) as player:
        yield player


@pytest.mark.parametrize(("rows", "is_shown"), [(41, False), (42, True)])
async def test_the_side_panel_has_the_map_from_42_rows(gm, rows, is_shown):
    async with running(gm.session, (140, rows)) as app:
        assert ("3 of 5 seen" in app.words) == is_shown
        await app.press("G", "enter")
        assert ("4 of 5 seen" in app.words) == is_shown
        assert app.text == await app.redrawn()


async def test_the_page_shows_the_map_alone_and_the_text_again(gm):
    async with running(gm.session) as app:
        await app.press("#", "m")
        assert "5 Well" in app.words and "Six stone beds" not in app.words
        await app.press("m")
        assert "Six stone beds" in app.words


@pytest.mark.parametrize("size", [(80, 24), (140, 45), (50, 30)])
async def test_players_have_their_map_between_fights(gm, size):
    async with running(gm.session, size, watching=True) as app:
        assert "Stair" in app.words and "2 Stair" not in app.words and "@" in app.words
        assert "Tomb" not in app.words and "$" not in app.words
    gm.do("hook 1", "fight")
    async with running(gm.session, size, watching=True) as app:
        assert "@" not in app.words


def test_with_no_pictures_the_walls_tell_present_seen_and_unseen_apart(gm):
    chart = gm_map(gm.session.table, gm.session.game)
    top = map_lines(chart, Size(44, 9), Look(pixels=False, dark=True))[0]
    assert top.plain == "┌─────────┐   ┏━━━━━━━━━━━━━━━┓   ┌╌╌╌╌╌╌╌╌┐"


@pytest.mark.parametrize("pixels", [True, False])
@pytest.mark.parametrize("place", range(1, 6))
def test_a_small_window_follows_the_party(gm, place, pixels):
    gm.do(f"enter {place}")
    lines = map_lines(gm_map(gm.session.table, gm.session.game), Size(20, 4), Look(pixels=pixels, dark=True))
    assert [line.cell_length for line in lines] == [20] * 4
    drawn = "".join(line.plain for line in lines)
    assert "@" in drawn and str(place) in drawn


@pytest.mark.parametrize(
    ("title", "width", "label"),
    [
        ("The Kitchen", 9, "2 Kitchen"),
        ("The Kitchen", 7, "Kitchen"),
        ("Wheel house", 12, "Wheel house"),
        ("Riverbank", 7, "2"),
        ("Counterweights", 12, "2 Counterwe…"),
    ],
)
def test_a_narrow_room_has_its_name_or_its_number_and_no_stump(title, width, label):
    assert room_label({"number": "2", "title": title, "name": f"2. {title}"}, width) == label


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
@pytest.mark.parametrize("paragraphs", [1, 200])
async def test_an_adventure_is_read_just_after_the_first_frame(gm, size, paragraphs, monkeypatch):
    take_up(gm, "## 1. Gate\n" + ("Dust and more dust. " * 30 + "\n\n") * paragraphs, "deep")
    gm.do("enter 1")
    current._read.cache_clear()
    stand_in = Mock(wraps=side_panel.read_after_frame)
    monkeypatch.setattr(side_panel, "read_after_frame", stand_in)
    async with running(gm.session, size) as app:
        await app.press("down")
        assert stand_in.called
        assert "GATE" in app.words and "Reading the adventure" not in app.words


async def test_a_key_that_is_pressed_while_the_parser_loads_goes_before_the_reading(gm, monkeypatch):
    take_up(gm, "## 1. Gate\nDust.\n", "deep")
    gm.do("enter 1", "add Latecomer hp=3")
    current._read.cache_clear()
    was_undone = []

    def read(table, game):
        was_undone.append(bool(gm.session.past.links.redo))
        return current.adventure_of(table, game)

    app = Mirrored(gm.session)
    keys = [key_event("u")]
    monkeypatch.setattr(first_reading, "import_module", lambda _: keys and app.post_message(keys.pop()))
    monkeypatch.setattr(first_reading, "adventure_of", read)
    async with app.run_test() as pilot:
        driver = Driver(pilot)
        await driver.settle()
        assert was_undone and all(was_undone)
        assert "GATE" in driver.words
