"""The stage, its motion, the tiles, the victory and the spectators' screen."""

import pytest

from content import artwork
from engine.astral.duel.moves import last_move
from engine.astral.ladder.past_duels import entries_of, frames_of
from tests.tui.driver import key_event, running
from tui.art.look import Look
from tui.astral.stage import widget
from tui.astral.stage.figures import FigureSize, body_pixels, dealt_figure, figure_of, plain_figure
from tui.astral.stage.layout import NIGHT, Layout
from tui.astral.stage.scene import STILL, Moment, duel_scene
from tui.astral.stage.widget import Stage, Timing, paint_stage

MOVES = [
    *(
        f"{action} dice={dice}"
        for action in ("attack", "confuse", "dodge", "feint")
        for dice in ("80,20", "5,95")
    ),
    "transform power armor 20",
    "transform power armor 0",
    "attack mod=999",
    "flee",
    "draw",
]


@pytest.fixture(autouse=True)
def in_colour(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture
def endless_motion(monkeypatch):
    monkeypatch.setattr(widget, "timing_of", lambda scene: Timing(1_000, 1, 1))


async def tap(app, *keys):
    """Press keys without waiting for any motion to end."""
    for key in keys:
        app.app.post_message(key_event(key))
    await app.pilot.pause()
    await app.app.typed.join()


def scene_of(astral):
    ended = None if astral.table.duel else next(astral.session.past.landmarks()).events[-1]
    entries = entries_of(astral.table.duel or ended.duel, astral.session.past)
    duel = astral.table.duel or frames_of(entries)[-1].duel
    return duel_scene(duel, last_move(entries), ended, astral.table, astral.session.context().content, None)


def test_every_tradition_has_parts_that_can_be_drawn(astral):
    art = artwork.wizards()
    assert art.traditions.keys() == astral.session.context().content.traditions.known.keys()
    for tradition, parts in art.traditions.items():
        assert set(parts.staves) <= art.staves.keys()
        for headgear in parts.headgear:
            figure = dealt_figure("Ada", tradition)._replace(headgear=headgear)
            for size in FigureSize:
                assert max(down for _, down in body_pixels(figure, size)) == size.height - 1


def test_wizards_whose_names_are_dealt_the_same_look_are_told_apart(astral):
    dealt = {f"Adept{number}": dealt_figure(f"Adept{number}", "fairy") for number in range(500)}
    model = dealt["Adept0"]
    alike = [name for name, figure in dealt.items() if figure.robe_color == model.robe_color]
    names = [name for name in alike if dealt[name].headgear == model.headgear][:3]
    astral.do(*(f"wizard {name}" for name in names), *(f"tradition {name} fairy" for name in names))
    figures = [figure_of(who, astral.table, astral.session.content) for who in astral.table.roster()]
    assert figures[0] == model
    assert len({figure.robe_color for figure in figures}) == len({figure.headgear for figure in figures}) == 3


def test_each_tradition_has_a_plain_figure_of_its_own():
    traditions = artwork.wizards().traditions
    drawings = {tuple(plain_figure(dealt_figure("Ada", tradition))) for tradition in traditions}
    assert len(drawings) == len(traditions)
    assert {len(line) for drawing in drawings for line in drawing} == {12}


async def test_the_plain_stage_keeps_its_outcome_when_small_print_takes_a_row(astral):
    astral.duel(ada=(1, 1, 35, 1))
    astral.do("attack dice=1,90")
    async with running(astral.session) as app:
        await app.press("f4", "right")
        assert "knockout" in app.text and "miss by 128" in app.text


def test_a_club_of_ten_all_look_different(astral):
    astral.do(*(f"wizard {name}" for name in ("Ada", "Bo", "Cy", "Di")), "rivals")
    content = astral.session.context().content
    figures = [figure_of(who, astral.table, content) for who in astral.table.roster()]
    assert len({figure.robe_color for figure in figures}) == 10


def test_each_move_has_its_own_picture_and_can_be_drawn_at_any_size_and_moment(astral):
    astral.duel()
    pictures = set()
    for line in MOVES:
        astral.do(line)
        scene = scene_of(astral)
        pictures.add(str(paint_stage(Layout(140, 22), scene, STILL, NIGHT).pixels))
        for layout in (Layout(0, 0), Layout(80, 3), Layout(80, 8), Layout(104, 16)):
            for moment in (Moment(0, 0, 0), Moment(1, 0.5, 0), Moment(1, 1, 0), STILL):
                for look in (NIGHT, Look(pixels=False, dark=False)):
                    drawn = paint_stage(layout, scene, moment, look).lines()
                    assert [row.cell_length for row in drawn] == [layout.width] * layout.rows
        astral.do("undo")
    assert len(pictures) == len(MOVES)


def test_a_figure_has_a_diamond_for_each_ten_technique(astral):
    astral.duel(ada=(40, 40, 59, 30), bo=(40, 40, 20, 30))
    rows = [row.plain for row in paint_stage(Layout(140, 22), scene_of(astral), STILL, NIGHT).lines()]
    assert [sum(row[half].count("◆") for row in rows) for half in (slice(70), slice(70, None))] == [5, 2]


def test_the_parts_of_a_motion_follow_one_another():
    timing = Timing(2, 0, 4)
    assert [timing.moment_at(seconds) for seconds in (1, 3, 6)] == [(0.5, 0, 0), (1, 1, 0.25), STILL]


async def test_a_move_is_saved_before_it_is_told_and_a_key_skips_the_motion_and_acts(astral, endless_motion):
    astral.duel()
    async with running(astral.session) as app:
        await tap(app, ":", *"attack", "space", *"dice=60,50", "enter")
        assert astral.fields("Bo", "armor") == 30 and "−10" not in app.text.replace("Tech. −10", "")
        await tap(app, "right")
        assert "Bo's Armor 40 → 30" in app.text and "▶ a" in app.text
        await tap(app, "d", "d")
        assert astral.table.duel.turn == 4


async def test_nothing_moves_with_motion_off_or_on_an_undo(astral, endless_motion):
    astral.duel(options="ranked=no")
    async with running(astral.session) as app:
        stage = app.app.screen.query_one(Stage)
        await tap(app, "M", "d")
        assert stage.moment == STILL
        await tap(app, "M", "d")
        assert stage.moment != STILL
        await tap(app, "u")
        assert stage.moment == STILL and astral.table.duel.turn == 2


async def test_the_arrows_point_at_a_move_and_enter_plays_it_only_then(astral):
    astral.duel()
    async with running(astral.session) as app:
        await app.press("enter")
        assert astral.table.duel.turn == 1
        await app.press("right", "right", "right")
        # Ada's die must be 11 or more above Bo's, as 89 * 90 / 2 of the 10,000 pairs are.
        assert "Dodge 40.05%: d100 + Quickness 30 against d100 + Quickness 40" in app.text
        await app.press("enter", "enter")
        assert astral.table.duel.turn == 2 and "Ada dodges" in app.text


async def test_the_chance_to_win_shows_only_with_the_coach(astral):
    astral.duel(options="ranked=no")
    async with running(astral.session, (140, 45)) as app:
        assert "chance to win" not in app.text and "wins duel" not in app.text
        await app.press("o")
        await app.press("d")
        assert "chance to win" in app.text and "wins duel" in app.text and "a turn ago" in app.text


async def test_the_arena_and_the_replay_tell_the_tale(astral):
    astral.duel()
    astral.do("attack dice=60,50")
    line = astral.do("tale").text.splitlines()[-1]
    async with running(astral.session) as app:
        assert line in app.text
        await app.press("x", "y", "p", "right")
        assert line in app.text and "Bo's Armor 40 → 30" in app.text


@pytest.mark.parametrize(
    ("line", "title"), [("attack mod=999", "KNOCKOUT"), ("flee", "FLIGHT"), ("draw", "TRUCE")]
)
async def test_each_ending_is_an_occasion_with_a_chart_and_tiles_to_click(astral, line, title):
    astral.duel()
    astral.do("dodge", "dodge")
    async with running(astral.session, (140, 45)) as app:
        await app.press(":", f"'{line}", "enter")
        assert " ".join(title) in app.text and "the lowest" in app.text
        await app.click("Watch the duel again")
        assert "replay of duel 1" in app.text


async def test_spectators_see_the_standings_and_the_next_pair_between_duels(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "club Ada,Bo,Cy")
    astral.duel()
    astral.do("flee", "note secret=yes Bo was bribed")
    async with running(astral.session, watching=True) as app:
        assert "Cy challenges Ada" in app.text or "Bo challenges Cy" in app.text
        assert "TONIGHT" in app.text and "1 ★ Bo" in app.text and "bribed" not in app.text


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_spectators_see_the_podium_until_something_else_happens(astral, size):
    astral.do("wizard Ada", "wizard Bo", "club Ada,Bo")
    astral.duel()
    astral.do("flee")
    async with running(astral.session, size, watching=True) as app:
        astral.do("end-club")
        app.app.screen.show()
        await app.settle()
        assert "CHAMPION" in app.text.replace(" ", "")
        assert "1 won, 0 drawn, 0 lost" in app.text and "1 ★ Bo" in app.text
        astral.do("wizard Cy")
        app.app.screen.show()
        await app.settle()
        assert "THE LADDER" in app.text and "CHAMPION" not in app.text.replace(" ", "")


@pytest.mark.parametrize(("points", "sparks"), [(20, 6), (0, 0)])
async def test_a_transform_has_sparks_on_the_plain_stage(astral, points, sparks):
    astral.duel()
    astral.do(f"transform power armor {points}")
    stage = paint_stage(Layout(80, 8), scene_of(astral), STILL, Look(pixels=False, dark=True))
    edges = [row.plain[column] for row in stage.lines() for column in (1, 14)]
    assert edges.count("^") == sparks


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_arrows_and_enter_choose_what_follows_a_victory(astral, size):
    astral.duel()
    async with running(astral.session, size) as app:
        await app.press("M", "x", "y", "right")
        assert "▶ Rematch" in app.text
        assert ("WHAT NEXT" in app.text) == (size == (140, 45))
        await app.press("left", "left")
        assert "▶ Replay" in app.text
        await app.press("enter")
        assert "replay" in app.text.splitlines()[0]
