from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.astral.ladder.past_duels import entries_of, frames_of
from engine.refusal import Refusal
from tests.engine.astral.apart.conftest import SEATS, Members
from tests.player import Player


def test_each_step_of_a_challenge_is_its_own_wizards(members):
    assert "not Sam's character" in members.barred("Bo", "challenge Ada Bo technique=40 power=40")
    members.act("Ada", "challenge Ada Bo technique=40 power=40")
    accept = "accept armor=40 power=40 technique=30 quickness=40"
    assert members.barred("Ada", accept) == "It is Bo's turn to accept."
    assert members.barred("Cy", accept) == "Kim has no wizard in a duel."
    assert members.barred("Cy", "decline duel=Bo") == "Kim has no wizard in that duel."
    members.act("Bo", accept)
    assert members.barred("Bo", "commit armor=40 quickness=30") == "It is Ada's turn to commit."
    members.act("Bo", "decline")
    assert members.table.duels == []


@pytest.mark.parametrize("move", ["attack", "confuse", "dodge", "feint", "transform armor power 1", "flee"])
def test_a_seat_moves_only_on_its_own_turn_in_its_own_duel(two_duels, move):
    assert two_duels.barred("Di", move) == "It is Cy's turn to move."
    assert "no wizard in that duel" in two_duels.barred("Cy", f"{move} duel=Ada")
    before = two_duels.table.duel
    two_duels.act("Cy", move)
    assert two_duels.table.duel == before


@pytest.mark.parametrize(
    "line",
    ["attack result=success", "attack mod=50", "attack dice=100,1", "set Ada power=99", "move-clock off",
     "archmage Ada rank=90", "remove Di", "club Ada,Bo", "seat Bo master", "tradition Bo shamanic", "redo"],
)  # fmt: skip
def test_the_rest_is_the_gms(two_duels, line):
    assert two_duels.barred("Ada", line)


def test_a_member_makes_one_wizard_of_their_own_with_no_gm(members):
    members.do("invite Jo")
    assert "rank= is the GM's" in members.refused("wizard Ev rank=90", seat="Jo")
    members.do("wizard Ev", seat="Jo")
    assert [who.name for who in members.table.held_by(members.table.seats["Jo"])] == ["Ev"]
    assert members.fields("Ev", "rank", "magic") == (30, 150)
    assert members.refused("wizard Fay", seat="Jo") == "Jo has a wizard already: Ev."


def test_a6_holds_for_commands_that_name_no_duel():
    with Player("astral") as gm:
        gm.duel()
        gm.do("wizard Cy", "wizard Di")
        assert "one duel at a time" in gm.refused("challenge Cy Di technique=40 power=40")
        assert gm.table.format_needed() == 1
        assert "A wizard has one duel" in gm.refused("challenge Cy Bo technique=40 power=40 apart=yes")
        gm.do(
            "challenge Cy Di technique=40 power=40 apart=yes",
            "accept armor=40 power=40 technique=30 quickness=40 duel=Di",
            "commit armor=40 quickness=30 duel=Cy",
            "attack dice=60,50",
            "attack dice=75,50 duel=Di",
        )
        assert gm.table.format_needed() == 2
        assert (gm.fields("Bo", "armor"), gm.fields("Di", "armor")) == (30, 15)
        assert gm.state["duel"]["challenger"] == "Ada"
        assert [duel["mover"] for duel in gm.state["duels"]] == ["Bo", "Di"]
        gm.do("flee")
        assert gm.state["duel"] is None
        assert "duel=Di" in gm.refused("attack")


def test_each_duel_keeps_its_own_history(two_duels):
    two_duels.do("attack dice=60,50", "feint dice=60,50 duel=Cy", "dodge dice=1,50", "flee duel=Di", "flee")
    two_duels.reopen()
    first, second = (two_duels.do(f"transcript {number}").text for number in (1, 2))
    assert ("Cy feints" in first, "Ada" in first) == (True, False)
    assert ("Ada attacks" in second, "Cy" in second) == (True, False)
    assert "Ada" not in two_duels.do("tale 1").text
    assert two_duels.fields("Cy", "wins") == two_duels.fields("Bo", "wins") == 1


def test_a_transcript_holds_nothing_that_passed_between_the_gm_and_one_seat(two_duels):
    two_duels.do("ask Kim roll d6", "whisper Kim watch out", "say play fair")
    transcript = two_duels.act("Ada", "transcript").text
    assert "play fair" in transcript
    assert "Kim" not in transcript


def test_the_gm_reaches_a_wizard_in_a_duel_apart(two_duels):
    two_duels.do("set Di power=7", "rename Cy Cyd")
    assert two_duels.fields("Di", "power") == 7
    assert two_duels.duel_of("Di").title == "Cyd against Di"
    assert "is in a duel" in two_duels.refused("remove Di")


def test_a_club_night_pairs_everyone_at_once_until_all_have_met(members):
    members.do("club Ada,Bo,Cy,Di")
    met = set()
    for _ in range(3):
        pairs = members.do("tonight").fields["pairs"]
        assert sorted(name for pair in pairs for name in pair) == sorted(SEATS)
        members.begin(*pairs[0], "ranked=no")
        assert members.do("tonight").fields["pairs"] == pairs[1:]
        members.begin(*pairs[1], "ranked=no")
        for who, rival in pairs:
            members.act(who, "flee")
            met.add(frozenset((who, rival)))
    assert len(met) == 6
    assert "Everyone has met." in members.do("tonight").text


LINES = [
    "attack", "feint", "dodge", "transform armor power 3", "takeback", "takeback", "agree", "agree", "refuse",
    "draw", "coach", "claim", "undo",
]  # fmt: skip


@given(st.lists(st.tuples(st.sampled_from(list(SEATS)), st.sampled_from(LINES)), min_size=15, max_size=40))
def test_no_act_touches_another_duel_and_history_always_leads_to_the_present(acts):
    with Members() as members:
        members.begin("Ada", "Bo", "clock=1m")
        members.begin("Cy", "Di")
        for wizard, line in acts:
            elsewhere = "Cy" if wizard in ("Ada", "Bo") else "Ada"
            before = members.duel_of(elsewhere)
            members.now += 7
            with suppress(Refusal):
                members.act(wizard, line)
            assert members.duel_of(elsewhere) == before
        for duel in members.table.duels:
            if duel.has_begun:
                replayed = frames_of(entries_of(duel, members.session.past))[-1].duel
                assert (replayed.duelists, replayed.turn) == (duel.duelists, duel.turn)
