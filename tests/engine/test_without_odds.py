"""Dice that can be rolled but have no exact odds stop nothing that only shows odds or chooses by them."""

from random import Random

import pytest

from engine.dice.expression import parse
from engine.tracker.forecast.trial import Trial
from tests.engine.empress.conftest import Gm
from tests.engine.wrm.conftest import pc_line
from tests.player import Player
from tui.art.parts import whole_percent

AWKWARD = ["d6*d6", "2d6!kh1", "d6!*d4", "1000d1000"]


def look_at_everything(gm):
    gm.hints()
    for who in gm.table.roster():
        assert gm.card(who) and gm.sheet(who)
    random = Random(1)
    Trial(gm.table, gm.session.context(), None, {}).fight(lambda sides: random.randint(1, sides))


@pytest.mark.parametrize("damage", AWKWARD)
@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_any_damage(game, damage):
    with Player(game) as gm:
        gm.do(f"add Ada side=party damage={damage}", f"add Odd damage={damage}")
        look_at_everything(gm)


@pytest.mark.parametrize(
    ("defense", "shown"),
    # Ada adds 6 to an exploding d6: 10 takes a 4, and 25 takes three sixes, or 1 in 216.
    [(7, "100%"), (10, "50%"), (25, "<1%"), (20_000, "?")],
)
def test_a_card_never_calls_a_possible_hit_hopeless(defense, shown):
    with Player("wrm") as gm:
        gm.do(pc_line(more="buy=sword"), f"add Boss defense={defense}")
        ada, boss = gm.table.roster()
        assert whole_percent(gm.card(ada).moves[0].odds(boss).lands) == shown
        gm.do("attack Ada Boss dice=1,*")
        look_at_everything(gm)


def test_a_caster_with_a_huge_penalty():
    with Player("wrm") as gm:
        gm.do(pc_line(skills="swords,daggers,thaumaturgy"), "give Ada frostburn", "add Orc")
        gm.do("effect Ada doom mod=-20000")
        assert not gm.do("cast Ada frostburn Orc dice=1").fields["success"]
        look_at_everything(gm)


@pytest.mark.parametrize(
    ("damage", "top"),
    [("2d6!kh1", 6), ("d6!", 6), ("d6!*d4", 24), ("d8-d4", 7), ("3d6kl2/5+1", 3), ("(d4-9)*(d6-7)", 48)],
)
def test_a_critical_takes_each_die_at_its_best_face(damage, top):
    with Gm("empress") as gm:
        gm.do("add Post hp=99", f"add Odd damage={damage}")
        assert f"{parse(damage)} [top: {top}]" in gm.do("attack Odd Post dice=20").text
        assert gm.fields("Post", "hp") == 99 - top


@pytest.mark.parametrize("text", ["d6+1", "d8-d4-2", "(d4+1)*2", "-(d6+1)", "3d6kl2/5+1"])
def test_dice_are_shown_as_they_are_written(text):
    assert str(parse(text)) == text
