"""Unless a test says otherwise, Ada (40, 40, 40, 30) moves first against Bo (40, 40, 30, 40)."""

from fractions import Fraction

import pytest

from engine.astral.duel.prospects import prospect

PASS = "transform power armor 0"


def test_a8_the_die_runs_from_1_to_100_with_no_criticals(astral):
    astral.duel(bo=(139, 40, 30, 40))
    astral.refused("attack dice=0,5")
    assert astral.do("attack dice=100,1").fields == {"success": False, "total": 140}


@pytest.mark.parametrize(
    "action", ["attack dice=50,50", "confuse dice=40,50", "dodge dice=60,50", "feint dice=1,99"]
)
def test_a9_a_tie_or_less_only_uses_the_turn(astral, action):
    astral.duel()
    before = astral.state["characters"]
    astral.do(action)
    assert (astral.state["characters"], astral.state["turn"]) == (before, "Bo")


def test_a10_damage_drains_armor_quickness_power_technique(astral):
    astral.duel(ada=(10, 60, 41, 10), bo=(30, 55, 40, 25))
    astral.do("attack dice=70,20")
    assert astral.stats("Bo") == (0, 30, 40, 0)
    astral.do(PASS, "attack dice=1,26")
    assert astral.stats("Bo") == (0, 0, 35, 0)


@pytest.mark.parametrize(("before", "after"), [(35, 25), (15, 10), (10, 10), (7, 7)])
def test_a11_confuse_stops_at_10_and_never_heals(astral, before, after):
    astral.duel(bo=(40, 40, before, 40))
    assert astral.do("confuse dice=90,10").fields["success"]
    assert astral.fields("Bo", "technique") == after


def test_a12_a18_transform_moves_up_to_the_technique_held_before(astral):
    astral.duel(ada=(40, 40, 30, 40), bo=(40, 40, 20, 50))
    assert "at most 30" in astral.refused("transform armor power 31")
    assert "never receive" in astral.refused("transform armor technique 1")
    assert "different" in astral.refused("transform armor armor 1")
    astral.do("transform technique power 30")
    assert astral.stats("Ada") == (40, 70, 0, 40)


def test_a18_an_empty_stat_can_be_refilled_but_not_overdrawn(astral):
    astral.duel()
    assert "only 30 Quickness" in astral.refused("transform quickness power 31 force=yes")
    astral.do("transform quickness power 30", PASS, "transform armor quickness 5")
    assert astral.stats("Ada") == (35, 70, 40, 5)


def test_a13_under_20_technique_only_confuse_is_barred(astral):
    astral.duel()
    astral.do("transform technique power 20", "transform technique power 11", "confuse dice=1,99")
    assert "needs Technique 20" in astral.refused("confuse")
    astral.do("feint")


@pytest.mark.parametrize(("action", "face"), [("attack", 70), ("confuse", 80), ("dodge", 60), ("feint", 70)])
def test_a14_dodge_helps_the_dodger_against_any_action(astral, action, face):
    astral.duel()
    astral.do("dodge dice=80,50")
    assert not astral.do(f"{action} dice={face},50").fields["success"]
    assert astral.do("undo", f"{action} dice={face + 1},50").fields["success"]


def test_a15_a19_a_pass_lets_both_bonuses_lapse(astral):
    astral.duel()
    astral.do("feint dice=60,50", "dodge dice=50,50")
    assert (astral.fields("Ada", "feint"), astral.fields("Bo", "dodge")) == (20, 10)
    assert astral.do(PASS).text == "Ada passes. Ada's Feint +20 lapses. Bo's Dodge +10 lapses."
    assert (astral.fields("Ada", "feint"), astral.fields("Bo", "dodge")) == (0, 0)


def test_a16_feints_compound_up_to_a_million(astral):
    astral.duel()
    bonuses = []
    for face in [70, *[50] * 16]:
        astral.do(f"feint dice={face},50", PASS)
        bonuses.append(astral.fields("Ada", "feint"))
    assert bonuses[:3] == [40, 80, 160]
    assert bonuses[-3:] == [655_360, 1_000_000, 1_000_000]


def test_a17_both_bonuses_count_in_the_margin_and_feint_never_defends(astral):
    astral.duel()
    astral.do("feint dice=65,50", "attack dice=55,50")
    assert astral.fields("Ada", "armor") == 35
    astral.do("undo", "dodge dice=50,50", "attack dice=50,50")
    assert astral.fields("Bo", "armor") == 40 - (30 - 10)


def test_a20_the_wizard_to_move_is_the_one_who_flees(astral):
    astral.duel()
    assert astral.do(PASS, "flee").text.startswith("Ada wins: Bo flees")


def test_a21_a_wizard_fights_on_with_one_point(astral):
    astral.duel(bo=(1, 1, 20, 1))
    astral.do("attack dice=1,18")
    assert (astral.stats("Bo"), astral.state["turn"]) == ((0, 0, 1, 0), "Bo")
    astral.do(PASS, "attack dice=1,40")
    assert astral.state["turn"] is None


@pytest.mark.parametrize(
    ("edge", "wins"), [(-99, 0), (-98, 1), (-50, 1225), (0, 4950), (50, 8725), (99, 9999), (100, 10000)]
)
def test_wins_in_ten_thousand(astral, edge, wins):
    astral.duel(ada=(1, 100 + edge, 40, 1), bo=(100, 1, 30, 1))
    assert Fraction(astral.chance("attack")) == Fraction(wins, 10_000)


def test_what_an_attack_promises(astral):
    astral.duel()
    attack = prospect(astral.table, "attack")
    assert attack.gain * attack.check.chance == Fraction("16.665")
    astral.do("set Bo power=20 technique=20 quickness=19")
    assert prospect(astral.table, "attack").wipes_out == Fraction(1, 10_000)


def test_a_sure_attack_promises_its_mean_margin(astral):
    astral.duel(ada=(1, 201, 40, 1), bo=(1, 999, 30, 1))
    assert prospect(astral.table, "attack").gain == 200


def test_overruling_is_logged(astral):
    astral.duel()
    assert astral.chance("attack mod=50") == "349/400"
    assert "+ modifier 5 = 95" in astral.do("attack mod=5 dice=50,50").text
    assert "ruled a success. Ada loses 1 Armor" in astral.do("attack result=success dice=1,99").text
    assert "Overruled: Ada's technique is 5 (was 40)" in astral.do("set Ada technique=5").text
    assert "Forced past a rule: Confuse needs" in astral.do("confuse force=yes").text
    assert "no points" in astral.refused("set Ada armor=0 power=0 technique=0 quickness=0")


def test_a_move_taken_back_gets_the_same_dice_even_after_others_and_a_restart(astral):
    astral.duel()
    first = astral.do("dodge").text
    second = astral.do("feint").text
    astral.do("undo", "undo", "feint", "undo")
    astral.reopen()
    assert (astral.do("dodge").text, astral.do("feint").text) == (first, second)
    assert "Takebacks: Ada 2, Bo 1." in astral.do("flee").text


def test_typed_faces_correct_a_takeback_and_a_redo_cancels_one(astral):
    astral.duel()
    assert astral.do("attack dice=5,50", "undo", "attack dice=55,50").fields["total"] == 95
    assert "Takebacks: Ada 1." in astral.do("undo", "redo", "flee").text
    astral.duel()
    assert "Takebacks" not in astral.do("draw", "undo", "flee").text
