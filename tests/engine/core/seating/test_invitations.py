import pytest

from engine.core.seat import MAX_SEATS
from engine.log.entries import rows_of
from engine.refusal import Refusal
from engine.tracker.adventure.running import run_hook


def held(gm):
    return {seat["name"]: seat["characters"] for seat in gm.do("seats").fields["seats"]}


def last_entry(gm):
    return next(gm.session.past.standing())


def test_a_seat_holds_its_characters_through_a_new_name_and_a_restart(gm):
    gm.do("add Cy side=party", "invite pat Ada,Cy", "invite Lee", "rename Ada Adele", "remove Bo")
    gm.reopen()
    assert held(gm) == {"Lee": [], "Pat": ["Adele", "Cy"], "Sam": []}
    assert gm.table.format_needed() == 2


def test_a_character_has_one_seat(gm):
    assert "Pat plays Ada" in gm.refused("invite Sam Ada")
    gm.do("invite Sam Ada,Bo force=yes")
    assert held(gm) == {"Pat": [], "Sam": ["Ada", "Bo"]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("invite gm", "cannot be called"),
        ("invite Spectator", "cannot be called"),
        ("invite PAT", "has a seat already"),
        ("invite Lee Nobody", "No character is called"),
        ("uninvite Lee", "No seat is called"),
        ("whisper Lee hello", "No seat is called"),
        ("grant Pat", "Give real-dice="),
        ("grant Pat options=mdo", "Did you mean mod?"),
        ("grant Pat options=dice", "real-dice=yes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(gm, line, cause):
    assert cause in gm.refused(line)


def test_a_table_has_only_so_many_seats(gm):
    gm.do(*(f"invite P{number}" for number in range(MAX_SEATS - 2)))
    assert "at most 200 seats" in gm.refused("invite Lee")


def test_one_who_is_uninvited_can_do_nothing_until_that_is_undone(gm):
    gm.do("uninvite Pat")
    assert "No seat is called" in gm.refused("say hello", seat="Pat")
    gm.do("undo")
    assert gm.do("say hello", seat="pat").events[0].seat == "Pat"


def test_everyone_hears_talk(gm):
    gm.do("say Who goes there?", seat="Pat")
    gm.do("say Nobody answers.")
    lines = gm.do("show players").fields["state"]["log"]
    assert lines[-2:] == ["Pat says: Who goes there?", "The GM says: Nobody answers."]


def test_talk_goes_on_in_a_hidden_turn(fight):
    fight.do("next", "hurt Post 1")
    before = fight.do("show players").fields["state"]["log"]
    fight.do("say Hello?", seat="Sam")
    assert fight.do("show players").fields["state"]["log"] == [*before, "Sam says: Hello?"]


@pytest.mark.parametrize(
    ("line", "seat", "words"),
    [
        ("whisper Pat It is a trap.", None, "The GM whispers to Pat: It is a trap."),
        ("whisper gm It is a trap.", "Pat", "Pat whispers to the GM: It is a trap."),
        ("whisper Pat It is a trap.", "Pat", "Pat whispers to the GM: It is a trap."),
    ],
)
def test_a_whisper_is_for_one_seat_and_the_gm(gm, line, seat, words):
    before = gm.do("show players")
    gm.do(line, seat=seat)
    (event,) = last_entry(gm).events
    assert [event.for_seat(name) for name in ("Pat", "Sam", "spectator")] == [words, "", ""]
    assert words in gm.do("log 1").text
    assert gm.do("show players") == before


def test_a_player_whispers_to_no_other_player(gm):
    assert "only to the GM" in gm.refused("whisper Sam psst", seat="Pat")


def test_the_log_says_who_acted(fight):
    fight.do("attack Ada Post", seat="Pat")
    assert "by Pat" in rows_of(last_entry(fight))[0].cause
    fight.do("next", "roll 4", seat="Pat")
    fight.reopen()
    entries = list(fight.session.past.standing())[:4]
    assert [entry.seat for entry in entries] == ["Pat", "Pat", "Pat", ""]
    assert rows_of(entries[1])[0].lead == "Pat ends their turn."
    assert fight.do("log 1").text == "> Pat: roll 4\nRoll by Pat: 4 = 4"


@pytest.mark.parametrize("command", ["invite Lee Post", "grant Pat options=force", "approve Pat"])
def test_an_adventure_cannot_manage_the_seats(gm, command):
    with pytest.raises(Refusal, match="for the GM to manage"):
        run_hook(gm.scene, command)
