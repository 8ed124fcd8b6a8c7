"""What the duel's pages keep whole and labelled when room is short."""

import re

import pytest

from engine.log.rows import Row
from tests.careers import begin
from tests.tui.astral.story import ladder_after
from tests.tui.driver import running
from tui.widgets.log_line import paint_in_full


async def test_the_coach_leaves_the_points_left_and_labels_each_cards_chance(astral):
    astral.duel(options="ranked=no")
    async with running(astral.session) as app:
        await app.press("o")
        assert app.text.count("150 left") == 2
        assert len(re.findall(r"╰ wins [<>]?\d+% ", app.text)) == 5


@pytest.mark.parametrize(
    ("size", "title"), [((80, 24), "Power to Quick."), ((140, 45), "Power to Quickness")]
)
async def test_a_review_names_transforms_and_stats_in_words(astral, size, title):
    astral.duel()
    astral.do("transform power quickness 9", "flee")
    async with running(astral.session, size) as app:
        await app.press("p", "v")
        assert f"Transform 9 {title}" in app.text
        assert re.search(r"Ada +\w+ \d+, Quickness \d+ +\d+%", app.text)
        assert not re.search(r"\b[APTQ]\d+", app.text)


async def test_the_ladders_log_cuts_nothing_short():
    with ladder_after("plain", 14) as player:
        player.do("flee")
        async with running(player.session, (140, 60)) as app:
            log = app.text[app.text.index("LOG ─") :]
            assert "Feint, next turn" in log and "month's first duel" in log
            assert "…" not in log


def test_a_wrapped_row_of_the_log_keeps_each_number_with_its_stat():
    cause = "Ilsabet, −60 Armor, −25 Quickness, −80 Power, −40 Technique"
    row = Row("hit", "Corvin", gist="−205", cause=cause)
    lines = [line.plain for line in paint_in_full(row, 60)]
    assert len(lines) > 1
    for clause in cause.split(", "):
        assert any(clause in line for line in lines)


async def test_the_results_chart_has_three_rows_on_a_small_screen(astral):
    astral.do("wizard Ada", "rivals pell")
    begin(astral)
    astral.do("dodge", "auto")
    async with running(astral.session) as app:
        await app.press("x", "y")
        chart = app.text[app.text.index("CHANCE TO WIN") :].splitlines()[1:4]
        assert [row.split()[0] for row in chart] == ["100", "50", "0"]
