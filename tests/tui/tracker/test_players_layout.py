"""The players' board takes the richest form that fits, though it does not draw every form to find it."""

import pytest
from textual.geometry import Size

from engine.tracker.scene import Scene
from engine.tracker.views import players
from tests.player import sample_of
from tui.art.look import Look
from tui.tracker.players import layout


@pytest.mark.parametrize("pixels", [True, False])
@pytest.mark.parametrize("foes", [1, 25])
def test_no_form_that_would_fit_is_passed_over(monkeypatch, foes, pixels):
    with sample_of("generic") as player:
        player.do(f"add Orc x{foes} hp=9", "roll d20")
        view = players.view(Scene(player.table, player.session.context()))
    look = Look(pixels=pixels, dark=True)
    sizes = [Size(width, height) for width in (40, 80, 140, 220) for height in (12, 22, 33, 48)]

    def boards():
        return [[line.plain for line in layout.board_lines(view, size, look)] for size in sizes]

    quick = boards()
    monkeypatch.setattr(layout, "_least_rows", lambda *_: 0)
    assert quick == boards()
