from fractions import Fraction
from itertools import product

import pytest

from engine.core.play import play


@pytest.fixture
def party(yard):
    yard.pc(more="gear=dagger,gladius", toughness=13, spirit=16)
    yard.pc("Bo", "mystic", "spells=sleep", luck=10)
    yard.do("rate Ada stealth 3", "rate Ada craft 0", "rate Ada tinker 6", "rate Bo perception 2")
    return yard


def share(outcomes):
    return Fraction(outcomes.count(True), len(outcomes))


def results(gm, line, faces):
    """Try a command with these faces, leaving the table as it is, and list the results of its checks."""
    dice = ",".join(map(str, faces))
    events = play(f"{line} dice={dice},*", gm.table, gm.session.context()).events
    return [event.result for event in events if getattr(event, "result", None)]


def rolls(*dice):
    """List every way that dice of these sizes can fall."""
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
def test_odds_are_the_share_of_faces_that_succeed(party, line, dice, chance):
    outcomes = [results(party, line, faces)[0].success for faces in rolls(*dice)]
    assert Fraction(party.chance(line)) == share(outcomes) == Fraction(chance)


def test_e37_odds_count_the_skill_check_that_both_need(party):
    line = "check Ada mind versus=Bo needs=stealth"
    not_both_pass = [(ada, bo) for ada, bo in rolls(6, 6) if ada > 3 or bo > 1]
    outright = [results(party, line, faces)[0].success for faces in not_both_pass]
    contested = [results(party, line, (3, 1, *faces))[0].success for faces in rolls(20, 20)]
    expected = Fraction(outright.count(True), 36) + Fraction(3, 36) * share(contested)
    assert Fraction(party.chance(line)) == expected == Fraction(73, 160)


def test_e16_odds_of_opposed_luck_leave_out_the_ties(party):
    line = "luck-test Ada,Bo opposed=yes"
    outcomes = [results(party, line, (ada, bo))[0].success for ada, bo in rolls(20, 20) if ada + 7 != bo + 10]
    assert Fraction(party.chance(line)) == share(outcomes) == Fraction(136, 383)


def test_odds_of_a_spell_are_the_share_of_failed_saves(party):
    party.do("spell sleep save=spirit")
    line = "cast Bo sleep Post limits=no"
    held = [results(party, line, faces)[-1].success for faces in rolls(20, 20)]
    assert Fraction(party.chance(line)) == share(held) == Fraction(209, 400)
