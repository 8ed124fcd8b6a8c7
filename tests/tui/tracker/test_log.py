import pytest

from engine.log.rows import Row
from tests.player import Player
from tests.tui.driver import running
from tui.widgets.log_line import paint_row

HIT = Row("hit", "Mira", "−4", "7 left", "Zombie 1, bite", "[5]+6 = 11 v 10", "dmg [4]")


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do(
            "add Ada side=party hp=20 attack=3 damage=d6 init=9", "add Orc hp=9 defense=13 init=2", "fight"
        )
        yield player


def line_with(app, words):
    (line,) = [line for line in app.text.splitlines() if words in line]
    return line


async def test_a_blow_is_one_line_under_its_round_and_its_command_is_in_the_top_line(gm):
    async with running(gm.session, (140, 45)) as app:
        await app.press(":", "'attack Ada Orc dice=15,4", "enter")
        line = line_with(app, "● Orc −4")
        assert "5 left" in line and "[15]+3 = 18 v 13" in line
        assert app.text.index("ROUND 1") < app.text.index("● Orc −4")
        assert ":attack Ada Orc" in app.text.splitlines()[0]
        await app.press("u")
        assert "● Orc −4" not in app.text


async def test_the_whole_log_lays_open_the_selected_entry(gm):
    gm.do("attack Ada Orc dice=15,4", "note a pit secret=yes")
    async with running(gm.session) as app:
        await app.press("l")
        assert "GM only · Secret note: a pit" in app.text
        await app.press("down")
        assert ":attack Ada Orc dice=15,4" in app.text
        await app.press("enter")
        assert "Entry 4" in app.text and "+3  attack" in app.text
        await app.press("escape", "'pit")
        assert "Orc −4" not in app.text


def test_sums_line_up_and_are_the_first_to_go():
    miss = Row(
        "miss", "Tam", "is missed", cause="Skeleton, a very long and rusty sword", check="[2] =  2 v 10"
    )
    assert paint_row(HIT, 86).plain.index(" v 10") == paint_row(miss, 86).plain.index(" v 10")
    assert paint_row(HIT, 50).plain.split() == ["●", "Mira", "−4", "7", "left", "Zombie", "1,", "bite"]


@pytest.mark.parametrize("name", ["[bold]x" * 20, "龍" * 60, "🐉" * 60])
@pytest.mark.parametrize("width", [40, 78, 140])
def test_a_long_name_never_pushes_out_the_damage(name, width):
    line = paint_row(HIT.but(lead=name, cause=name), width)
    assert line.cell_length <= width and "−4" in line.plain and "7 left" in line.plain
