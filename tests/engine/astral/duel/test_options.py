"""Reading (c) of A16. Ada's Technique and Bo's Quickness are both 40, and she moves first."""

from fractions import Fraction

import pytest

from content.network import analyst
from engine.astral.computer import opponent
from engine.astral.computer.positions import position_of
from engine.astral.duel.prospects import prospect

PASS = "transform armor power 0"


@pytest.fixture
def feinted(astral):
    astral.do("option feint-chains=no")
    astral.duel()
    astral.do("feint dice=70,50", PASS)
    assert astral.fields("Ada", "feint") == 40
    return astral


@pytest.mark.parametrize(("dice", "bonus"), [("60,50", 20), ("50,50", 2), ("11,50", 2), ("10,50", 0)])
def test_the_bonus_helps_a_feint_to_succeed_but_is_not_doubled_again(feinted, dice, bonus):
    feinted.do(f"feint dice={dice}")
    assert feinted.fields("Ada", "feint") == bonus


def test_the_bonus_counts_in_full_for_an_attack(feinted):
    feinted.do("attack dice=40,50")
    assert feinted.fields("Bo", "armor") == 10


def test_the_mean_gain_is_that_of_all_the_dice(feinted):
    leads = [mine - theirs for mine in range(1, 101) for theirs in range(1, 101)]
    gains = [2 * max(1, lead) for lead in leads if lead + 40 > 0]
    odds = prospect(feinted.table, "feint")
    assert (odds.check.chance, odds.gain) == (Fraction(len(gains), 10_000), Fraction(sum(gains), len(gains)))


def test_the_option_is_kept_until_it_is_switched_back(feinted):
    feinted.reopen()
    assert feinted.table.format_needed() == 2
    assert "already" in feinted.refused("update-rules")
    feinted.do("option feint-chains=yes", "feint dice=60,50")
    assert feinted.fields("Ada", "feint") == 100


def test_the_coach_thinks_less_of_a_second_feint(feinted):
    def worth_of_feint():
        worths = analyst(feinted.table.rules).worths(position_of(feinted.table.duel), depth=1)
        return next(worth.chance for worth in worths if worth.move.action == "feint")

    without_chains = worth_of_feint()
    feinted.do("option feint-chains=yes")
    assert worth_of_feint() > without_chains + 0.05


def test_the_computer_plays_a_whole_duel_legally(feinted):
    feinted.do("seat Ada adept", "seat Bo adept")
    for _ in range(300):
        if feinted.table.duel is None:
            break
        offer = opponent.reply(analyst(feinted.table.rules), feinted.table)
        feinted.do(offer.line(feinted.session.game.verbs))
    assert feinted.table.duels_fought == 1
