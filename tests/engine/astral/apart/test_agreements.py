import pytest

from engine.astral.events import DuelEnded


def test_a_draw_takes_both(two_duels):
    two_duels.act("Di", "draw")
    assert two_duels.barred("Di", "agree") == "That is for Cy to agree to."
    assert "has yet to answer" in two_duels.barred("Di", "draw")
    assert "Nothing is proposed" in two_duels.barred("Ada", "agree")
    two_duels.act("Cy", "draw")
    assert two_duels.fields("Cy", "draws", "rank") == (1, 30)
    assert [duel.title for duel in two_duels.table.duels] == ["Ada against Bo"]


def test_a_draw_stays_offered_through_the_proposers_move_and_lapses_with_the_reply(two_duels):
    two_duels.act("Ada", "draw", "dodge")
    assert two_duels.table.duel.proposal.what == "draw"
    two_duels.act("Bo", "dodge")
    assert two_duels.table.duel.proposal is None


@pytest.mark.parametrize(("who", "words"), [("Bo", "Bo says no to a draw."), ("Ada", "Ada no longer asks")])
def test_either_can_drop_a_proposal(two_duels, who, words):
    two_duels.act("Ada", "draw")
    assert two_duels.act(who, "refuse").text.startswith(words)
    assert two_duels.table.duel.proposal is None


def test_a_takeback_leaves_the_other_duel_and_its_result_alone(two_duels):
    two_duels.do("attack dice=75,50 duel=Cy")
    two_duels.act("Cy", "takeback")
    assert two_duels.fields("Di", "armor") == 15
    two_duels.act("Ada", "flee")
    two_duels.act("Di", "agree")
    assert two_duels.fields("Di", "armor") == 40
    assert two_duels.duel_of("Cy").turn == 1
    assert two_duels.fields("Bo", "wins") == 1
    assert "attacks" not in two_duels.act("Cy", "transcript").text


@pytest.mark.parametrize("take_back", ["takeback duel=Cy", "undo"])
def test_the_same_move_gets_the_same_dice_in_its_own_duel_only(two_duels, take_back):
    two_duels.do("attack dice=75,50 duel=Cy", take_back, "attack dice=60,50")
    two_duels.reopen()
    two_duels.act("Cy", "attack")
    assert (two_duels.fields("Bo", "armor"), two_duels.fields("Di", "armor")) == (30, 15)
    endings = [two_duels.act(who, "flee").events[0] for who in ("Bo", "Di")]
    assert all(isinstance(ended, DuelEnded) for ended in endings)
    assert [ended.takebacks_line() for ended in endings] == ["Takebacks: none.", "Takebacks: Cy 1."]


def test_a_takeback_after_the_reply_takes_back_both(two_duels):
    before = two_duels.table.duel
    assert two_duels.barred("Ada", "takeback") == "Ada has no move to take back."
    two_duels.do("feint dice=90,10", "attack dice=75,50")
    two_duels.act("Ada", "takeback")
    two_duels.act("Bo", "agree")
    assert (two_duels.table.duel.duelists, two_duels.table.duel.turn) == (before.duelists, 1)


def test_a_seats_undo_is_no_way_round_consent(two_duels):
    two_duels.act("Cy", "transform armor power 5")
    assert two_duels.barred("Cy", "undo") == "Di must agree to that. Ask with takeback."
    two_duels.act("Cy", "takeback")
    two_duels.act("Di", "agree")
    assert "Both wizards have a say" in two_duels.barred("Di", "undo")
    two_duels.act("Cy", "flee")
    assert "That duel is over" in two_duels.barred("Cy", "undo")


def test_a_secret_note_does_not_change_why_an_undo_is_refused(two_duels):
    two_duels.act("Cy", "transform armor power 5")
    two_duels.do("note Cy is bluffing secret=yes")
    assert two_duels.barred("Cy", "undo") == "Di must agree to that. Ask with takeback."


def test_the_coach_takes_both_even_from_the_host_and_either_can_send_it_away(two_duels):
    assert "Both wizards must agree" in two_duels.refused("coach")
    two_duels.act("Ada", "coach")
    assert not two_duels.table.duel.coached
    two_duels.act("Bo", "agree")
    assert (two_duels.table.duel.coach, two_duels.duel_of("Cy").coach) == (True, False)
    two_duels.act("Bo", "coach no")
    assert (two_duels.table.duel.coach, two_duels.table.duel.coached) == (False, True)
