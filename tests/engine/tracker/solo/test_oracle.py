from fractions import Fraction

import pytest

from tests.engine.tracker.knowledge.sending import action, line_for
from tests.player import Player


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("oracle dice=11,3", "yes"),
        ("oracle dice=10,3", "no"),
        ("oracle likely dice=7,6", "yes, and"),
        ("oracle likely dice=6,1", "no, but"),
        ("oracle remote dice=18,6", "no, and"),
        ("oracle sure dice=3,1", "yes, but"),
    ],
)
def test_one_die_answers_and_another_twists(gm, line, answer):
    assert gm.do(line).fields["answer"] == answer


def test_the_reply_states_the_odds_and_a_question_needs_no_likelihood(gm):
    assert gm.do("oracle Is the door locked dice=12,6").text == (
        "Oracle: Is the door locked? Yes, and. (Even, 50% for a yes: d20 [12] against 11, twist d6 [6].)"
    )


def test_odds_gives_every_answer(gm):
    fields = gm.do("odds oracle likely").fields
    assert (fields["chance"], fields["answers"]["yes, and"]) == ("7/10", "7/60")
    assert sum(map(Fraction, fields["answers"].values())) == 1
    assert len(gm.do("odds oracle").text.splitlines()) == 5


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_a_seat_may_ask_and_never_hears_the_gms_secret_question(game):
    with Player(game) as player:
        player.do("invite Pat", "oracle Is Pat a spy? secret=yes")
        line = line_for(player, action(player, "Ask the oracle"), likelihood="unlikely", question="Rain?")
        assert "30% for a yes" in player.do(line, seat="Pat").text
        assert "spy" not in str(player.session.view("Pat"))
