from fractions import Fraction
from itertools import product

import pytest

from engine.core.play import play


@pytest.fixture
def cast(yard):
    yard.pc(more="gear=dagger,gladius", toughness=13, spirit=16)
    yard.pc("Bo", "mystic", "spells=sleep", luck=10)
    yard.do("rate Ada stealth 3", "rate Ada craft 0", "rate Ada tinker 6", "rate Bo perception 2")
    return yard


def results(gm, line, faces):
    events = play(f"{line} dice={','.join(map(str, faces))},*", gm.table, gm.session.context()).events
    return [one.result for one in events if getattr(one, "result", None)]


def rolls(*dice):
    return list(product(*(range(1, sides + 1) for sides in dice)))


@pytest.mark.parametrize(
    ("line", "dice", "chance"),
    [
        ("save Ada toughness dc=15", [20], "2/5"),
        ("save Ada toughness dc=40", [20], "1/20"),
        ("save Ada toughness dc=2", [20], "19/20"),
        ("check Ada spirit dc=15 skill=stealth", [20], "11/20"),
        ("check Ada spirit dc=23", [20], "0"),
        ("check Ada mind versus=Bo", [20, 20], "19/40"),
        ("check Ada spirit versus=Bo", [20, 20], "229/400"),
        ("skill Ada craft", [6, 6], "1/36"),
        ("skill Ada tinker", [6, 6], "35/36"),
        ("skill Ada stealth difficulty=very-easy", [6, 6, 6], "7/8"),
        ("skill Ada stealth difficulty=hard mod=1", [6, 6], "4/9"),
        ("sneak Ada Bo", [6, 6], "5/6"),
        ("sneak Ada Bo vigilant=yes difficulty=easy", [6, 6, 6], "1/2"),
        ("luck-test Ada", [20], "3/10"),
        ("react Ada Post", [20], "2/5"),
        ("react Ada Post mod=20", [20], "19/20"),
        ("react Ada Post mod=-20", [20], "1/20"),
        ("attack Ada Post with=dagger", [20], "11/20"),
        ("attack Ada Post with=dagger mod=-20", [20], "1/20"),
        ("attack Ada Post with=gladius", [16], "7/16"),
        ("attack Ada Post with=gladius mod=-20", [16], "0"),
        ("attack Ada Post with=gladius mod=20", [16], "15/16"),
    ],
)
def test_odds_are_the_share_of_faces_that_succeed(cast, line, dice, chance):
    outcomes = [results(cast, line, faces)[0].success for faces in rolls(*dice)]
    assert Fraction(cast.chance(line)) == Fraction(sum(outcomes), len(outcomes)) == Fraction(chance)


def test_e37_odds_count_the_skill_check_that_both_need(cast):
    line = "check Ada mind versus=Bo needs=stealth"
    outright = sum(
        results(cast, line, faces)[0].success for faces in rolls(6, 6) if faces[0] > 3 or faces[1] > 1
    )
    contested = sum(results(cast, line, (3, 1, *faces))[0].success for faces in rolls(20, 20))
    share = Fraction(outright, 36) + Fraction(3, 36) * Fraction(contested, 400)
    assert Fraction(cast.chance(line)) == share == Fraction(73, 160)


def test_e16_odds_of_opposed_luck_leave_out_the_ties(cast):
    line = "luck-test Ada,Bo opposed=yes"
    outcomes = [results(cast, line, (a, b))[0].success for a, b in rolls(20, 20) if a + 7 != b + 10]
    assert Fraction(cast.chance(line)) == Fraction(sum(outcomes), len(outcomes)) == Fraction(136, 383)


def test_odds_of_a_spell_are_the_share_of_failed_saves(cast):
    cast.do("spell sleep save=spirit")
    line = "cast Bo sleep Post"
    held = [results(cast, line, faces)[-1].success for faces in rolls(20, 20)]
    assert Fraction(cast.chance(line)) == Fraction(sum(held), 400) == Fraction(209, 400)
