"""The arena's picture, which needs no browser."""

import pytest

from content import artwork
from engine.refusal import Refusal
from tui.serve import pictures

TRADITION = next(iter(artwork.wizards().traditions))
PAIR = {"left": "Ada", "left_tradition": TRADITION, "right": "Bo", "right_tradition": TRADITION}


def test_each_move_and_ending_has_a_picture_of_its_own():
    scenes = [{}, {"over": "true"}, {"over": "true", "winner": "0"}, {"over": "true", "winner": "1"}]
    scenes.append({"over": "true", "winner": "0", "right_stats": "1,1,1,1"})
    for action in ("attack", "confuse", "dodge", "feint"):
        for mover in "01":
            scenes += [{"action": action, "mover": mover, "success": hit} for hit in ("true", "false")]
    assert len({pictures.draw("arena", PAIR | scene) for scene in scenes}) == len(scenes)


def test_the_largest_stats_can_be_drawn():
    assert pictures.draw("arena", PAIR | {"left_stats": ",".join(["9999999"] * 4)}).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "fault",
    [
        {"left_stats": "1,2"},
        {"left_stats": "-1,0,0,0"},
        {"mover": "2"},
        {"right_tradition": "none such"},
        {"founders": "["},
        {"founders": '[["Ada", "none such"]]'},
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused(fault):
    with pytest.raises(Refusal):
        pictures.draw("arena", PAIR | fault)
