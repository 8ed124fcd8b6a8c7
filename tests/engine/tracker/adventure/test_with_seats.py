"""An adventure's hooks and places as players with seats meet them."""

import pytest

from tests.engine.tracker.adventure.samples import take_up
from tests.player import Player

WELL = """# The Well
## 1. Gallery
Dodge: `check party acrobatics dl=9`, or take `hurt d6`. On to [[Cistern]].
## 2. Cistern (ambush)
> Two men look up.
"""


@pytest.fixture
def well():
    """Pat plays Ada and Sam plays Bo. Nobody plays Cy. Each has Rogue 3."""
    with Player("wrm") as gm:
        for name in ("Ada", "Bo", "Cy"):
            gm.do(f"pc {name} warrior=4 rogue=3 mage=3 skills=swords,thievery,lore talent=hunter")
        gm.do("invite Pat Ada", "invite Sam Bo")
        take_up(gm, WELL)
        gm.do("enter 1")
        yield gm


def may_reroll(gm, seat):
    return any(action.title == "Reroll it" for action in gm.session.view(seat).actions)


def test_each_player_is_asked_for_their_own_roll_in_one_step(well):
    reply = well.do("hook 1 ask=yes dice=6")
    assert "Cy" in reply.text
    assert [len(seat.asked) for seat in well.table.seats.values()] == [1, 1]
    assert "9" not in well.session.view("Pat").asks[0].text
    assert well.table.progress.at("1. Gallery").spent == (1,)
    well.do("undo")
    assert not any(seat.asked for seat in well.table.seats.values())


@pytest.mark.parametrize(
    ("line", "reason"),
    [("hook 1 who=Cy ask=yes", "nobody to ask"), ("hook 2 who=Ada ask=yes", "not a character's roll")],
)
def test_only_a_players_roll_can_be_asked_for(well, line, reason):
    assert reason in well.refused(line)


def test_one_players_fate_leaves_the_others_their_chance(well):
    well.do("hook 1 dice=1,1,1")
    well.do("fate Ada plus", seat="Pat")
    assert not may_reroll(well, "Pat") and may_reroll(well, "Sam")
    assert well.session.view("Sam").last_roll.line.startswith("Bo,")
    well.do("fate Bo plus", seat="Sam")
    assert not may_reroll(well, "Pat") and not may_reroll(well, "Sam")


def test_the_first_to_answer_keeps_their_chance_while_the_rest_roll(well):
    well.do("grant Pat real-dice=yes", "hook 1 who=Ada,Bo ask=yes")
    well.do("answer dice=1", seat="Pat")
    well.do("answer", seat="Sam")
    assert may_reroll(well, "Pat")
    well.do("fate Ada plus", seat="Pat")
    assert well.fields("Ada", "fate") == 2


def test_a_roll_at_another_task_ends_the_chance(well):
    well.do("hook 1 dice=1,1,1", "check Cy mage dl=5")
    assert not may_reroll(well, "Pat")


def test_a_new_place_has_no_number_and_no_last_roll(well):
    well.do("hook 1")
    assert well.session.view("Pat").last_roll
    well.do("enter 2")
    view = well.session.view("Pat")
    assert (view.place, view.last_roll) == ("Cistern", None)
