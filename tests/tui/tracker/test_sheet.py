import pytest

from engine.tracker.roster.stored import Portrait
from tests.player import Player, sample_of
from tests.tui.driver import running
from tui.art.look import Look
from tui.tracker.likeness import dealt_likeness, likeness_for
from tui.tracker.sheet.layout import Layout, Subject
from tui.tracker.sheet.panel import whole_explanation


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada side=party hp=20 attack=3", "add Orc hp=9 defense=12")
        yield player


def ada(gm):
    return gm.table.roster()[0]


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
@pytest.mark.parametrize(
    ("width", "roomy", "pixels"), [(79, False, True), (79, True, False), (149, True, True)]
)
def test_every_line_of_every_sheet_has_a_place_of_its_own_and_an_explanation(game, width, roomy, pixels):
    with sample_of(game) as gm:
        gm.do("add spider" if game == "generic" else 'add "giant spider"')
        for who in gm.table.roster():
            lines = gm.sheet(who)
            layout = Layout(Subject(who.name, likeness_for(who), lines), width, Look(pixels, True), roomy)
            stops = [block for block in layout.blocks if block.line]
            assert sorted(id(block.line) for block in stops) == sorted(map(id, lines))
            for block in stops:
                assert block.region.right <= width
                assert block.paint(True)
                explanation = " ".join(row.plain for row in whole_explanation(block.line, 72))
                assert all(offer.title in explanation for offer in block.line.offers)


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_last_of_hundreds_of_items_is_found_by_typing_and_dropped(gm, size):
    gm.do(*(f"give Ada pebble{number:03}" for number in range(120)))
    async with running(gm.session, size) as app:
        await app.press("enter")
        assert "pebble119" not in app.text
        await app.press("f", "'pebble119", "enter")
        assert "▶ pebble119" in app.text
        await app.press("enter", "'drop", "enter")
        assert "pebble119" not in ada(gm).items
        assert app.text == await app.redrawn()


@pytest.mark.parametrize("name", ["[bold]Zoë", "龍の騎士🐉", "W" * 40])
async def test_any_name_and_huge_numbers_fit_as_the_window_changes(gm, name):
    gm.do(f'rename Ada "{name}"', f'set "{name}" max_hp=999999 hp=999998 attack=-99999')
    async with running(gm.session, (200, 60)) as app:
        await app.press("enter")
        for size in (200, 60), (110, 36), (80, 24):
            await app.pilot.resize_terminal(*size)
            await app.press("home", "down")
            assert "999998" in app.text
            assert "-99999" in app.text or size == (200, 60)
            assert name[0] in app.text


async def test_the_panel_gives_chances_by_name_and_its_actions_can_be_clicked(gm):
    async with running(gm.session, (140, 45)) as app:
        await app.press("enter", "tab")
        assert any("Orc" in row and "60%" in row for row in app.text.splitlines())
        await app.click("Overrule it")
        await app.press("7", "enter")
    assert gm.fields("Ada", "attack") == 7


async def test_the_cursor_moves_sideways_and_stays_on_its_line_for_the_next_character(gm):
    async with running(gm.session) as app:
        await app.press("enter", "shift+right", "right")
        assert "[Orc]" in app.text
        assert "DEFENSE  12" in app.text


async def test_space_shows_what_the_panel_has_no_room_for(gm):
    gm.do(f"note {'Long ago. ' * 40}[bold]The end. about=Ada")
    async with running(gm.session) as app:
        await app.press("enter", "f", "'long ago", "enter")
        assert "space for more" in app.text
        await app.press("space")
        assert "[bold]The" in app.text


async def test_a_portrait_is_stepped_through_kept_and_given_back(gm):
    gm.do("portrait Ada head=hat robe=red")
    async with running(gm.session) as app:
        await app.press("enter", "p", "right", "down", "left")
        assert "▲ blue" in app.text
        await app.press("enter")
        assert likeness_for(ada(gm))[:2] == ("hood", "blue")
        await app.press("home", "enter", "right", "escape")
        assert ada(gm).portrait.head == "hood"
        await app.press("p", "d", "enter")
    assert ada(gm).portrait == Portrait()


def test_a_part_that_has_no_art_is_drawn_as_it_was_dealt(gm):
    who = ada(gm).but(portrait=Portrait(head="[teapot]", robe="gold", hair="?", skin="?"))
    assert likeness_for(who) == dealt_likeness(who)._replace(robe="gold")
