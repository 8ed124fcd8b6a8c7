"""Pictures of the screens that belong to WRM or to Empress."""

import pytest

from tests.player import sample_of
from tests.tui.snapshots.sizes import SIZES

WRM = {
    "table": [":", "'attack Tam gs range=50 dice=5,2", "enter"],
    "attack": ["4", "a"],
    "cast": ["3", "c", "'fire", "enter", "down", "right"],
    "check": ["*", "s"],
    "give": ["g", "'heal"],
    "options": ["o"],
    "sheet": ["3", "enter", "tab", "tab"],
    "creation-attributes": ["N"],
    "creation-skills": ["N", "enter", "down", "enter", "space"],
    "creation-surprise": ["N", "s"],
    "advance": ["1", "A"],
    "advance-skill": ["1", "A", "'skill", "enter"],
    "bestiary": ["b", "'drake"],
    "rule-book": ["b", "'stasis"],
}


@SIZES
@pytest.mark.parametrize("scene", WRM)
def test_wrm(picture, scene, size):
    with sample_of("wrm") as player:
        player.do("start the dice=5,2")
        assert picture(player.session, WRM[scene], size)


EMPRESS = {
    "cast-changed": [":", "'add warlock init=-9", "enter", "9", "c", "'hold", "enter", "up", "right"],
    "table": [":", "'attack Brona Ogre dice=6", "enter"],
    "attack": ["1", "a", "down", "down", "down", "m", "m", "down", "d"],
    "rolls": ["1", "s"],
    "cast": [":", "'act Ysa", "enter", "c", "'breath", "enter"],
    "sheet": ["4", "enter", "f", "'casting", "enter"],
    "portrait": ["2", "enter", "p", "right", "down", "right"],
    "creation-scores": ["N"],
    "creation-magic": [
        "N",
        "enter",
        "end",
        "up",
        "enter",
        "backspace",
        "backspace",
        "backspace",
        "backspace",
    ],
    "level-up": ["1", "A", "down", "enter", "right", "right", "down", "space"],
}


@SIZES
@pytest.mark.parametrize("scene", EMPRESS)
def test_empress(picture, scene, size):
    with sample_of("empress") as player:
        player.do("xp Brona 30", "order fixed", "start ambush")
        player.do(
            "shock Wren dc=12 dice=5,3,2",
            "fatigue Wren physical 2",
            "loss Wren spirit 1",
            "hurt Sel 7 dice=2",
        )
        assert picture(player.session, EMPRESS[scene], size)
