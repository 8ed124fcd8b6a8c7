from contextlib import asynccontextmanager

import pytest
from textual.color import Color
from textual.geometry import Size
from textual.style import Style

from content import artwork
from engine.tracker.scene import Scene
from engine.tracker.views import players
from saves.session import Session
from tests.player import Player
from tests.tui.driver import Driver, Mirrored, running
from tui.art.letters import Font, big_letters
from tui.art.look import Look
from tui.tracker.players.layout import board_lines

DAYLIGHT = Look(pixels=True, dark=False)
LOW = (80, 14)
"""A window in which hit points are text, and not large letters."""


class Watcher(Driver):
    async def look(self):
        self.app.session.catch_up()
        await self.settle()
        return self.text


@asynccontextmanager
async def watching(player, size=(80, 24)):
    async with Mirrored(Session(player.listing, "a watcher"), True).run_test(size=size) as pilot:
        watcher = Watcher(pilot)
        await watcher.settle()
        yield watcher


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada hp=20 init=9 side=party", "add Troll hp=77 init=3", "fight")
        yield player


async def test_the_players_follow_the_fight_with_foes_health_in_words(gm):
    async with watching(gm, LOW) as app:
        assert "▶ Ada" in app.text and "unhurt" in app.text
        gm.do("hurt Ada 7", "hurt Troll 40", "next")
        text = await app.look()
        assert "▶ Troll" in text and "13/20" in text and "bloodied" in text
        assert not any(number in text for number in ("77", "40", "37"))
        gm.do("undo", "undo")
        text = await app.look()
        assert "▶ Ada" in text and "bloodied" not in text and "Undid" not in text


async def test_secrets_and_a_hidden_turn_change_nothing_on_the_screen(gm):
    async with watching(gm, LOW) as app:
        before = app.text
        for line in ("add Spy init=5 hidden=yes", "note a trap secret=yes", "undo", "next", "hurt Ada 4"):
            gm.do(line)
            assert await app.look() == before, line
        gm.do("next")
        text = await app.look()
        assert "▶ Troll" in text and "16/20" in text and "Spy" not in text


async def test_the_gms_keys_do_nothing_there(gm):
    before = gm.table
    gm.session.close()
    async with watching(gm) as app:
        await app.press("space", "u", "x", "-", "7", "enter", "l", ":", "'next", "enter")
        assert "77" not in app.text
        gm.reopen()
        assert gm.table == before
        # Nor does a watcher hold the table against its writer.
        gm.do("next")


async def test_the_view_follows_into_a_new_chunk_of_history(gm):
    async with watching(gm) as app:
        gm.do(*["next"] * 60, "note the bell tolls")
        text = await app.look()
        assert "round 31" in text and "the bell tolls" in text


async def test_spectators_follow_a_duel_to_its_end(astral):
    astral.do("wizard Ada", "wizard Bo")
    async with watching(astral) as app:
        assert "between duels" in app.text
        astral.duel()
        text = await app.look()
        assert "duel · turn 1" in text and "Ada" in text and "Bo" in text and "Armor" in text
        astral.do("note Bo is bluffing secret=yes", "attack dice=60,50")
        text = await app.look()
        assert "duel · turn 2" in text and "bluffing" not in text
        astral.do("flee")
        assert "Ada wins" in await app.look()


async def test_secret_entries_push_nothing_off_the_spectators_screen(astral):
    astral.do("wizard Ada", "note Tea at nine", *["roll d6 secret=yes"] * 60)
    async with watching(astral) as app:
        assert "Tea at nine" in app.text
        astral.do("hide-note")
        assert "Tea at nine" not in await app.look()


async def test_the_players_cannot_open_the_gms_book():
    with Player("generic") as gm:
        async with running(Session(gm.listing, "a watcher"), watching=True) as app:
            await app.press("b", "f3")
            assert "Rule book" not in app.text


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (140, 45)])
async def test_everyone_in_a_large_fight_can_be_read_in_any_window(gm, size):
    party = [f"Hero{letter}" for letter in "ABCDEFG"]
    foes = [f"Imp{number:02}" for number in range(29)]
    gm.do(*(f"add {name} hp=9 init=1 side=party" for name in party), *(f"add {name} init=0" for name in foes))
    async with watching(gm, size) as app:
        seen = app.text
        for _ in range(4):
            await app.press("pagedown")
            seen += app.text
        rows = [row for row in seen.splitlines() if "THEN" not in row]
        assert [name for name in party + foes if not any(name in row for row in rows)] == []
        assert "larger" not in seen


async def test_a_narrow_window_takes_keys_and_names_who_is_next(gm):
    gm.do("roll 3d1")
    async with watching(gm, (40, 20)) as app:
        assert "NEXT  Troll" in app.text and "3d1" in app.text
        await app.press("?")
        assert "Stop watching" in app.text
        await app.press("escape", "r", "'2d6", "escape", "f4")
        assert "NOW   Ada" in app.text


async def test_the_least_window_shows_the_last_roll_and_scrolls_to_supplies(gm):
    gm.do("add Bo hp=9 init=2 side=party", "add Imp x3 init=1", "give Ada arrows count=12", "roll 3d1")
    async with watching(gm, (36, 12)) as app:
        assert "ROLL 3" in app.text and "Round 1…" not in app.text
        assert "SUPPLIES" not in app.text
        await app.press("end")
        assert "Ada · arrows x12" in app.text


@pytest.mark.parametrize("size", [(100, 30), (200, 60)])
async def test_a_chosen_portrait_is_drawn(gm, monkeypatch, size):
    monkeypatch.setenv("COLORTERM", "truecolor")
    robes = artwork.portraits().robes
    async with watching(gm, size) as app:
        for chosen, other in (("teal", "rose"), ("rose", "teal")):
            gm.do(f"portrait Ada head=hood robe={chosen}")
            await app.look()
            picture = app.app.export_screenshot()
            assert robes[chosen] in picture and robes[other] not in picture


def board_of(gm, size):
    """The board's lines on a light page, where big letters are of one colour."""
    view = players.view(Scene(gm.table, gm.session.context()))
    return board_lines(view, Size(*size), DAYLIGHT)


def cells_in(color, lines):
    """The column and row of each cell that has a pixel of this colour."""
    return {
        (column, row)
        for row, line in enumerate(lines)
        for start, end, style in line.spans
        if isinstance(style, Style) and Color(*color) in (style.foreground, style.background)
        for column in range(start, end)
    }


def is_spelled(words, font, role, board):
    color = DAYLIGHT.color(role)
    shape = cells_in(color, big_letters(words, font, (color,)))
    drawn = cells_in(color, board)
    first_x, first_y = min(shape)
    right, bottom = max(x for x, _ in shape), max(y for _, y in shape)
    for x, y in drawn:
        moved = {(column - x + first_x, row - y + first_y) for column, row in drawn}
        if {(column, row) for column, row in moved if 0 <= column <= right and 0 <= row <= bottom} == shape:
            return True
    return False


def test_a_large_window_spells_the_party_and_the_roll_large(gm):
    gm.do("add Bo hp=9 init=1 side=party", "add Þórr☂ hp=9 init=0 side=party", "hurt Ada 7", "roll 47d1")
    board = board_of(gm, (200, 51))
    assert is_spelled("Bo", Font.LARGE, "foreground", board)
    assert any("Þórr☂" in line.plain and "THEN" not in line.plain for line in board)
    assert is_spelled("47", Font.HUGE, "foreground", board)
    assert is_spelled("13", Font.HUGE, "success", board)
    assert not is_spelled("20", Font.HUGE, "success", board)


def test_the_partys_hit_points_are_all_of_one_size(gm):
    gm.do(*(f"add {name} hp=6 init=1 side=party" for name in ("Bo", "Cy", "Di")))
    board = board_of(gm, (200, 51))
    assert is_spelled("20", Font.LARGE, "success", board) and is_spelled("6", Font.LARGE, "success", board)


@pytest.mark.parametrize("party", [1, 4, 7])
def test_no_line_of_the_board_is_wider_than_its_window(gm, party):
    names = [f"Ermengarde-of-the-Marches-{letter}" for letter in "ABCDEF"][: party - 1]
    gm.do(*(f"add {name} hp=1234 init=1 side=party" for name in names), "temp Ada 15", "roll 100d1")
    for size in [(36, 8), (46, 70), (80, 19), (101, 26), (139, 38), (200, 51)]:
        assert max(line.cell_length for line in board_of(gm, size)) <= size[0]


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
async def test_without_colour_the_turn_and_health_are_words(gm, monkeypatch, size):
    monkeypatch.setenv("NO_COLOR", "1")
    gm.do("hurt Ada 16", "hurt Troll 40")
    async with watching(gm, size) as app:
        for words in ("NOW   Ada", "NEXT  Troll", "NEAR DEATH", "bloodied ●●○○"):
            assert words in app.text
        assert "▀" not in app.text
