"""`control` and `auto`, and the same loop a move at a time."""

import pytest

from engine.dice.source import DieWanted, Given
from engine.tracker.computer import choosing
from engine.tracker.computer.turn import rank_and_file
from saves import autoplay
from saves.autopilot import AFTER_UNDO, PAUSED, Autopilot
from saves.session import Session
from saves.store.records import read_header
from tests.engine.tracker.adventure.samples import MILL, take_up
from tests.player import Player


@pytest.fixture
def gm():
    """Two orcs of the computer's are about to act, and then Ada."""
    with Player("generic") as player:
        player.do("add Ada hp=40 defense=10 init=1 side=party", "add Orc x2 hp=9 attack=2 damage=d6 init=5")
        player.do("control foes computer", "fight")
        yield player


@pytest.fixture
def doomed():
    """The computer's wolf is about to bite Ada, who has 1 hit point and Fate, at the end of a round."""
    with Player("wrm") as player:
        player.do("add Ada side=party init=9", "add Bo side=party init=8", "add Wolf init=1", "award Ada")
        player.do("set Ada hp=1", "hide Bo", "control Wolf computer", "fight", "next", "next")
        yield player


def commands(player, count):
    return [entry.signed_command for entry in player.session.past.standing()][:count][::-1]


def verbs(reply):
    return [move["command"].split()[0] for move in reply.fields["moves"]]


def test_control_is_shown_stored_and_undone(gm):
    gm.reopen()
    assert gm.fields("Orc 1", "computer")
    assert "Orc 2: 9/9 hp, computer" in gm.do("show").text
    assert "computer" not in gm.do("show players").text
    assert gm.do("control o1 person").text == "A person plays Orc 1."
    assert "Orc 1: 9/9 hp\n" in gm.do("show").text
    gm.do("undo")
    assert gm.fields("Orc 1", "computer")
    assert read_header(gm.listing.folder).format == 2


def test_auto_plays_until_a_persons_turn_and_takes_the_dice_in_order(gm):
    reply = gm.do("auto dice=15,4,2")
    assert verbs(reply) == ["attack", "next", "attack", "next"]
    assert [move.get("success") for move in reply.fields["moves"]] == [True, None, False, None]
    assert reply.text.endswith("\nAda's turn.") and reply.text.count("Ada's turn") == 1
    gm.reopen()
    assert gm.fields("Ada", "hp") == 36
    assert all(command.startswith("computer: ") for command in commands(gm, 4))


def test_each_move_is_undone_by_itself(gm):
    gm.do("auto dice=2,15,4", "undo")
    assert (gm.state["turn"], gm.fields("Ada", "hp")) == ("Orc 2", 36)
    gm.do("undo")
    assert gm.fields("Ada", "hp") == 40


@pytest.mark.parametrize(
    ("dice", "words"), [("15,4", "Too few dice"), ("2,2,2", "Too many dice"), ("2,15,7", "7 is not a face")]
)
def test_auto_with_dice_that_do_not_fit_changes_nothing(gm, dice, words):
    assert words in gm.refused(f"auto dice={dice}")


def test_auto_says_why_it_did_nothing(gm):
    gm.do("auto")
    assert gm.do("auto").text == "The computer has nothing to do. It is Ada's turn."
    gm.do("hurt foes 9")
    assert "The fight is over" in gm.do("auto").text
    gm.do("end")
    assert gm.do("auto").fields == {"moves": [], "stopped": "There is no fight."}


def test_auto_plays_a_whole_fight(gm):
    gm.do("control all computer")
    assert "The fight is over" in gm.do("auto").fields["stopped"]


def test_auto_ends_when_nobody_can_be_hurt(gm, monkeypatch):
    monkeypatch.setattr(choosing, "next_command", lambda scene: "next")
    gm.do("control all computer")
    assert gm.do("auto").fields["stopped"] == "Nobody has been hurt in 180 moves, so the computer stops."


def test_a_refused_move_passes_the_turn(gm, monkeypatch):
    monkeypatch.setattr(choosing, "next_command", lambda scene: "attack o1 Nobody")
    reply = gm.do("auto")
    assert verbs(reply) == ["next", "next"]
    assert "The computer's move, attack o1 Nobody, was refused" in reply.text


def test_the_computer_asks_for_no_real_dice_of_its_own(gm):
    assert gm.session.run("auto", Given(then="ask")).fields["moves"]


def test_a_die_that_is_wanted_comes_with_the_faces_of_earlier_moves(gm):
    with pytest.raises(DieWanted) as wanted:
        gm.session.run("auto", Given([2], then="stop"))
    assert [face.value for face in wanted.value.so_far] == [2]


def test_auto_stops_while_fate_could_undo_a_blow(doomed):
    reply = doomed.do("auto dice=5,5,*")
    assert verbs(reply) == ["attack"]
    assert reply.fields["stopped"].startswith("Ada may spend Fate on that.")
    assert not Autopilot(doomed.session).is_due
    doomed.do("fate Ada ignore")
    assert doomed.fields("Ada", "hp") == 1
    assert Autopilot(doomed.session).is_due


def test_auto_again_lets_the_blow_stand(doomed):
    doomed.do("auto dice=5,5,*")
    assert verbs(doomed.do("auto")) == ["next"]


def test_a_seat_may_talk_while_it_decides_and_then_let_the_blow_stand(doomed):
    doomed.do("invite Pat Ada", "invite Sam Bo")
    assert "not waiting" in doomed.refused("waive Ada", seat="Pat")
    doomed.do("auto dice=5,5,*")
    doomed.do("say Help!", seat="Pat")
    assert not Autopilot(doomed.session).is_due
    assert "waive" in [action.verb for action in doomed.session.view("Pat").actions]
    assert "waive" not in [action.verb for action in doomed.session.view("Sam").actions]
    doomed.do("waive Ada", seat="Pat")
    assert Autopilot(doomed.session).is_due


def test_a_hidden_foes_turn_is_kept_from_the_players(gm):
    gm.do("auto", "add Spy hidden=yes init=0 attack=2 damage=1", "control Spy computer", "next")
    assert Autopilot(gm.session).turn().unseen
    gm.do("auto dice=1,*")
    assert "Spy" not in gm.do("show players").text + str(gm.session.view(None))


def test_the_rank_and_file_are_the_foes_who_came_as_copies(gm):
    gm.do("add Chief", "add Rat x2 hidden=yes", "add Orc", "rename o2 Grishna")
    assert [who.name for who in rank_and_file(gm.table)] == ["Orc 1", "Rat A", "Rat B", "Orc 3"]


async def test_two_writers_never_both_make_a_move(gm):
    gm.reopen()
    with Session(gm.listing, "another") as other:
        pilots = [Autopilot(gm.session), Autopilot(other)]
        plans = [await pilot.choose() for pilot in pilots]
        assert pilots[0].play(plans[0])
        assert pilots[1].play(plans[1]) is None
        assert other.table == gm.table


def test_the_computer_waits_after_an_undo_and_while_it_is_paused(gm):
    pilot = Autopilot(gm.session)
    gm.do("auto", "undo")
    assert pilot.why_waiting() == AFTER_UNDO
    gm.do("pause")
    assert pilot.why_waiting() == PAUSED
    gm.do("pause no")
    assert pilot.is_due


async def test_a_move_at_a_time_also_ends(gm, monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_MOVES", 3)
    pilot = Autopilot(gm.session)
    while pilot.is_due:
        pilot.play(await pilot.choose())
    assert pilot.why_waiting() == "The computer stops after 3 moves in a row."


@pytest.fixture
def ladder():
    with Player("astral") as player:
        player.do("wizard Ada", "wizard Bo", "seat Bo novice")
        yield player


def test_auto_gives_the_computers_wizard_its_reply(ladder):
    ladder.do("challenge Ada Bo technique=60 power=30")
    assert verbs(ladder.do("auto")) == ["accept"]
    assert ladder.do("auto").fields["stopped"] == "It is Ada's turn to commit."


def test_auto_plays_out_a_duel_of_two_computers(ladder):
    ladder.do("seat Ada novice", "challenge Ada Bo technique=40 power=40", "auto")
    assert (ladder.table.duel, ladder.table.duels_fought) == (None, 1)


def test_the_computer_answers_a_seat_in_a_duel_apart(ladder):
    ladder.do("invite Pat Ada")
    ladder.do("challenge Ada Bo technique=40 power=40 apart=yes", seat="Pat")
    ladder.do("auto")
    ladder.do("commit armor=40 quickness=30", seat="Pat")
    ladder.do("auto")
    ladder.do("propose coach", seat="Pat")
    assert verbs(ladder.do("auto")) == ["agree"]


def test_with_no_gm_the_computer_has_every_foe():
    with Player("generic") as gm:
        gm.do("add Ada hp=40 side=party")
        take_up(gm, MILL)
        gm.do("solo", "add Orc")
        assert gm.fields("Orc", "computer")
        assert "plays every foe" in gm.refused("control Orc person")


def test_auto_stops_while_luck_could_turn_a_save():
    with Player("empress") as gm:
        gm.do("ready-made guard Ada", "add Goblin", "init Ada 1", "init Goblin 30", "set Ada hp=1")
        gm.do("add Bo side=party init=0", "hide Bo", "control foes computer", "fight")
        reply = gm.do("auto dice=19,3,9,*")
        assert reply.fields["stopped"].startswith("Ada may spend Luck on that.")
        assert verbs(reply) == ["attack"]
