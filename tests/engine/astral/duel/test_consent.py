"""Ada challenges Bo, and moves first."""

import pytest

from engine.astral.duel.consent import must_agree_to_draw, redo_goes_on, takeback_to_agree, undo_reach

PASS = "transform power armor 0"
ACCEPT = "accept armor=30 power=55 technique=40 quickness=25"


@pytest.fixture
def solo(astral):
    """The computer plays Bo."""
    astral.do("wizard Ada", "wizard Bo", "seat Bo master")
    return astral


def who_asks_whom(player):
    takeback = takeback_to_agree(player.table, player.session.past)
    return (takeback.mover.name, takeback.opponent.name) if takeback else None


def reach(player):
    return undo_reach(player.table, player.session.past)


def asked_for_draw(player):
    return [duelist.name for duelist in must_agree_to_draw(player.table)]


@pytest.mark.parametrize(
    ("moves", "pair"),
    [
        ([PASS], ("Ada", "Bo")),
        ([PASS, "dodge"], ("Bo", "Ada")),
        ([PASS, "flee"], ("Bo", "Ada")),
        (["attack mod=999"], ("Ada", "Bo")),
        (["draw"], ("Ada", "Bo")),
    ],
)
def test_taking_back_a_ranked_move_needs_the_opponents_consent(astral, moves, pair):
    astral.duel()
    astral.do(*moves)
    assert who_asks_whom(astral) == pair


def test_undoing_what_is_no_move_needs_no_consent(astral):
    assert who_asks_whom(astral) is None
    astral.duel()
    assert who_asks_whom(astral) is None
    astral.do(PASS, "note hello")
    assert who_asks_whom(astral) is None


def test_an_unranked_takeback_needs_no_consent(astral):
    astral.duel(options="ranked=no")
    astral.do(PASS)
    assert who_asks_whom(astral) is None


def test_a_takeback_against_the_computer_needs_no_consent(solo):
    solo.duel()
    solo.do(PASS)
    assert who_asks_whom(solo) is None


def test_an_undo_between_people_reaches_one_move(astral):
    astral.duel()
    astral.do(PASS, PASS)
    assert reach(astral) == 1


@pytest.mark.parametrize(
    ("lines", "entries"),
    [([PASS], 1), ([PASS, PASS], 2), ([PASS, "flee"], 2), ([PASS, "note hello", PASS], 1)],
)
def test_an_undo_takes_back_the_computers_reply_with_the_move_it_answered(solo, lines, entries):
    solo.duel()
    solo.do(*lines)
    assert reach(solo) == entries


def test_an_undo_reaches_past_the_computers_commit_and_first_move(solo):
    solo.do("challenge Bo Ada technique=50 power=50", ACCEPT, "commit armor=25 quickness=25", PASS)
    assert reach(solo) == 3


def test_the_computers_challenge_is_no_reply_to_the_last_duel(solo):
    solo.duel()
    solo.do("flee", "challenge Bo Ada technique=50 power=50")
    assert reach(solo) == 1


def test_a_redo_goes_on_only_to_the_computers_reply_to_a_person(solo):
    assert not redo_goes_on(solo.table)
    solo.duel()
    assert not redo_goes_on(solo.table)
    solo.do(PASS)
    assert redo_goes_on(solo.table)
    solo.do("seat Ada novice")
    assert not redo_goes_on(solo.table)


def test_between_people_a_draw_is_for_the_movers_opponent_to_agree(astral):
    astral.duel()
    assert asked_for_draw(astral) == ["Bo"]
    astral.do(PASS)
    assert asked_for_draw(astral) == ["Ada"]


def test_the_computer_must_agree_to_a_draw_on_either_turn(solo):
    solo.duel()
    assert asked_for_draw(solo) == ["Bo"]
    solo.do(PASS)
    assert asked_for_draw(solo) == ["Bo"]
    solo.do("seat Ada novice")
    assert asked_for_draw(solo) == ["Ada", "Bo"]


def test_a_script_undoes_one_entry_and_draws_without_asking(solo):
    solo.duel(bo=(300, 300, 30, 300))
    solo.do(PASS, PASS, "undo")
    assert solo.table.duel.turn == 2
    assert "agree to a draw" in solo.do("draw").text
