from contextlib import suppress
from random import Random

import pytest

from engine.dice.source import Given
from engine.log.entries import rows_of
from engine.refusal import Barred, Refusal
from engine.tracker.random_tables.hints import all_hints
from tests.engine.core.seating.conftest import HEROES


def waiting(gm, name="Pat"):
    return [request.command for request in gm.table.seats[name].waiting]


def hinted(gm):
    return [hint.line(gm.session.game.verbs) for hint in all_hints(gm.scene)]


@pytest.fixture
def wary(gm):
    gm.do("grant Pat waits=yes real-dice=yes")
    return gm


def test_a_waiting_act_does_nothing_until_it_is_approved_even_after_a_restart(wary):
    characters = wary.table.characters
    wary.do("attack Ada Post dice=15,4", seat="Pat")
    wary.reopen()
    assert wary.table.characters == characters
    assert hinted(wary) == ["approve Pat 1", "reject Pat 1"]
    wary.do("approve Pat")
    assert (wary.fields("Post", "hp"), waiting(wary), hinted(wary)) == (95, [], [])
    assert [face.value for face in next(wary.session.past.standing()).faces] == [15, 4]
    wary.do("undo")
    assert (wary.fields("Post", "hp"), waiting(wary)) == (99, ["attack Ada Post dice=15,4"])


def test_real_dice_that_came_beside_the_line_wait_with_it(wary):
    wary.session.run("attack Ada Post", Given([15, 4]), seat="Pat")
    assert "given the dice" in wary.refused("approve Pat dice=1")
    wary.do("approve Pat")
    assert wary.fields("Post", "hp") == 95


def test_the_gm_declines_one_act_of_several_with_a_reason(wary):
    wary.do("attack Ada Post", "save Ada dc=5", seat="Pat")
    reply = wary.do('reject Pat 2 because="no need"')
    assert reply.text == "The GM says no to Pat: save Ada dc=5 (no need)"
    assert waiting(wary) == ["attack Ada Post"]
    assert "with the number 2" in wary.refused("approve Pat 2")


def test_talk_and_free_rolls_never_wait_and_a_player_can_withdraw_an_act(wary):
    wary.do("say hello", "whisper GM hello", "roll d6", "attack Ada Post", "undo", seat="Pat")
    assert waiting(wary) == []


def test_what_could_not_be_done_does_not_wait(wary):
    assert "not Pat's" in wary.refused("attack Bo Post", seat="Pat")
    assert "rope" in wary.refused("pass Ada rope Bo", seat="Pat")
    wary.do(*(f"save Ada dc={dc}" for dc in range(10)), seat="Pat")
    assert "already" in wary.refused("save Ada dc=0", seat="Pat")
    assert "the most" in wary.refused("save Ada dc=10", seat="Pat")


def test_an_act_is_checked_again_when_it_is_approved(fight):
    fight.do("grant Pat waits=yes")
    fight.do("next", "attack Ada Post", seat="Pat")
    fight.do("next", "hurt Ada 10")
    assert "not your turn" in fight.refused("approve Pat 1")
    with pytest.raises(Barred) as barred:
        fight.do("approve Pat 2")
    assert "Forced past a rule: Ada is down." in fight.do(barred.value.line).text
    assert waiting(fight) == ["next"]


def test_a_new_character_waits_for_approval_and_is_then_the_seats(each):
    each.do("invite Lee")
    line = HEROES[each.session.game.id].format("Cy")
    each.do(line.replace("luck=7 hp=10", "luck=7"), seat="Lee")
    assert len(each.table.characters) == 4
    each.do("approve Lee")
    assert [who.name for who in each.table.held_by(each.table.seats["Lee"])] == ["Cy"]


def test_a_new_name_does_not_betray_someone_hidden(wrm):
    assert wrm.do("surprise Spy", seat="Pat").events[0].command == "surprise Spy"
    assert "already at this table" in wrm.refused("approve Pat")


def test_a_player_of_any_game_adds_no_foe_and_no_crowd(gm):
    for line in ("add Dragon", "add Dragon side=foes", "add Cy x9 side=party"):
        assert "only one character of their own" in gm.refused(line, seat="Pat")


def test_an_advance_waits_for_approval(wrm):
    wrm.do("advance Ada warrior", seat="Pat")
    assert wrm.fields("Ada", "warrior") == 4
    wrm.do("approve Pat")
    assert wrm.fields("Ada", "warrior") == 5


def test_luck_that_waited_changes_a_roll_that_waited_and_leaves_the_rest_waiting(empress):
    empress.do("grant Pat waits=yes real-dice=yes")
    for line in ("check Ada mind dc=12 dice=10", "luck Ada 1", "save Ada spirit dc=12 dice=10"):
        empress.do(line, seat="Pat")
        empress.do("approve Pat")
    empress.do("luck Ada 1 on=check", "attack Ada Post", seat="Pat")
    assert empress.do("approve Pat").fields["success"]
    assert (empress.fields("Ada", "luck"), waiting(empress)) == (5, ["attack Ada Post"])


def test_luck_leaves_a_waiting_act_its_real_dice(empress):
    empress.do("check Bo mind dc=12 dice=10", "grant Pat waits=yes real-dice=yes")
    empress.session.run("save Ada mind dc=12", Given([15]), seat="Pat")
    empress.do("luck Bo 2", seat="Sam")
    assert waiting(empress) == ["save Ada mind dc=12 dice=15,*"]


def test_a_player_casts_and_changes_no_spell(wrm, empress):
    wrm.do('give Ada "Frostburn"')
    wrm.session.roller = lambda sides: 5
    wrm.do("cast Ada frostburn Post", seat="Pat")
    assert wrm.fields("Post", "hp") < 99
    for option in ("damage=99", "limits=no"):
        assert "GM's to grant" in empress.refused(f"cast Ada sleep Post {option}", seat="Pat")


def test_an_asked_roll_has_the_gms_options_which_the_player_is_not_told(empress):
    (asked,) = empress.do("ask Pat save Ada mind dc=30 mod=1 damage=3").events
    assert asked.for_seat("Pat") == "The GM asks Pat to roll: Mind saving throw for Ada"
    assert asked.for_seat("Sam") == ""
    assert "No roll is asked of Sam" in empress.refused("answer", seat="Sam")
    assert "GM's to grant" in empress.refused("answer dice=20", seat="Pat")
    empress.do("grant Pat real-dice=yes waits=yes")
    empress.do("answer 1 dice=10", seat="Pat")
    assert (empress.fields("Ada", "hp"), empress.table.seats["Pat"].asked) == (7, ())


def test_luck_changes_an_asked_roll(empress):
    empress.session.roller = lambda sides: 10
    empress.do("ask Pat save Ada mind dc=12 damage=3")
    empress.do("answer", "luck Ada 2", seat="Pat")
    assert (empress.fields("Ada", "hp", "luck"), empress.table.seats["Pat"].asked) == ((10, 5), ())


def test_an_asked_roll_never_names_a_hidden_rival(wrm):
    wrm.do("grant Pat real-dice=yes", "ask Pat check Ada rogue versus=Spy")
    assert wrm.table.seats["Pat"].asked[0].title == "Rogue check for Ada"
    assert wrm.refused("answer dice=7,3", seat="Pat") == "7 is not a face of the d6: it shows 1 to 6."
    wrm.do("remove Spy")
    assert wrm.refused("answer", seat="Pat") == "That roll cannot be made like that now. Tell the GM."
    wrm.do("unask Pat")
    assert wrm.table.seats["Pat"].asked == ()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ask Pat hurt Ada 3", "not a character's roll"),
        ("ask Pat undo", "not a character's roll"),
        ("ask Pat save Bo dc=5", "not Pat's character"),
        ("ask Pat save Ada", "dc=N is missing"),
        ("ask Pat save Ada dc=5 dice=3", "the player's to roll"),
        ("approve Pat", "No act of Pat's is waiting."),
        ("unask Pat", "No roll is asked of Pat."),
        ("answer", "Only a player's seat"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(gm, line, cause):
    assert cause in gm.refused(line)


POINTS = {
    "generic": ["save Ada dc=9"],
    "wrm": ["fate Ada plus", "fate Bo reroll"],
    "empress": ["luck Ada 1", "luck Bo 1"],
}
PLAYERS_LINES = [
    "attack Ada Post",
    "attack Bo Post",
    "next",
    "answer",
    "undo",
    "say hello",
    "pass Ada pebble Bo count=1",
]
GMS_LINES = [
    "approve Pat", "approve Pat", "approve Sam", "reject Pat", "grant Pat waits=yes", "grant Sam waits=yes",
    "grant Pat waits=no", "ask Pat attack Ada Spy", "ask Sam init Bo", "unask Pat", "next", "undo", "redo",
]  # fmt: skip


def test_random_play_from_two_seats_undoes_and_reopens_exactly(each):
    random = Random(1)
    each.do("give Ada pebble count=9 force=yes", "fight")
    start, head = each.table, each.session.past.links.head
    for _ in range(300):
        seat = random.choice([None, "Pat", "Sam"])
        line = random.choice([*PLAYERS_LINES, *POINTS[each.session.game.id]] if seat else GMS_LINES)
        if line != "undo" or each.session.past.links.head != head:
            with suppress(Refusal):
                each.do(line, seat=seat)
    end = each.table
    each.reopen()
    assert each.table == end
    entries = [entry for entry in each.session.past.standing() if entry.number > head]
    assert {entry.seat for entry in entries} == {"", "Pat", "Sam"}
    assert all(row.outcome for entry in entries for row in rows_of(entry))
    assert each.session.past.table_before(head + 1, end) == start


@pytest.mark.parametrize(
    ("roll", "title"),
    [
        ("check Ada rog dl=7", "Rogue check for Ada"),
        ("check Ada rogue dl=7 skill=Thievery", "Rogue check with Thievery for Ada"),
        ("roll 2d6+1", "2d6+1"),
    ],
)
def test_an_asked_roll_is_called_what_a_gm_would_call_it(wrm, roll, title):
    wrm.do(f"ask Pat {roll}")
    assert wrm.do("answer", seat="Pat").events[0].words() == f"Pat rolls, as asked: {title}"
