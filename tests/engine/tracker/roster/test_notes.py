import pytest

from saves.exchange.documents import recap
from tests.engine.tracker.reading import seen
from tests.player import Player


def test_notes_are_read_newest_first_after_a_restart(gm):
    gm.do("note the gate is shut", "roll d6", "note the mayor lies secret=yes")
    gm.reopen()
    text = gm.do("notes").text
    assert text.index("the mayor lies") < text.index("the gate is shut")


def test_an_undone_note_is_gone(gm):
    text = gm.do("note first", "note second", "undo", "note third", "notes").text
    assert "first" in text and "second" not in text and "third" in text


def test_a_note_stays_on_a_card_until_taken_off(trio):
    trio.do("note owes money about=Bo", "note is cursed about=Bo secret=yes")
    assert trio.fields("Bo", "notes") == ["owes money", "is cursed"]
    trio.do("unnote Bo 1")
    assert trio.fields("Bo", "notes") == ["is cursed"]
    trio.refused("unnote Bo 2")


def told(gm):
    """Return all that players can read, on their screen and in their recap."""
    return f"{seen(gm)} {recap(gm.session, for_players=True)}"


def write(gm, text, where):
    """Write a note, and return the number that it goes by."""
    gm.do(f"note {text} {where}")
    return len(gm.fields("Bo", "notes")) if where else gm.session.past.next_number - 1


anywhere = pytest.mark.parametrize("where", ["", "about=Bo"])


@anywhere
@pytest.mark.parametrize("verb", ["hide-note", "delete-note"])
def test_a_note_that_is_withdrawn_leaves_no_trace_until_that_is_undone(trio, where, verb):
    before = told(trio)
    number = write(trio, "a pit", where)
    with_note = told(trio)
    trio.do(f"{verb} {number} {where}")
    assert told(trio) == before != with_note
    assert ("Secret note: a pit" in trio.do("notes").text) == (verb == "hide-note")
    trio.do("undo")
    assert told(trio) == with_note


@anywhere
@pytest.mark.parametrize("secret", ["yes", "no"])
def test_an_edited_note_keeps_its_number_and_audience(trio, where, secret):
    number = write(trio, f"a pit secret={secret}", where)
    trio.do(f"edit-note {number} a well {where}", f"edit-note {number} a door {where}")
    (line,) = trio.do("notes").text.splitlines()
    assert f"#{number}" in line and line.endswith("a door")
    assert "a pit" not in told(trio) and "a well" not in told(trio)
    assert ("a door" in told(trio)) == (secret == "no")


@anywhere
def test_a_revealed_note_is_told_once_and_as_of_now(trio, where):
    number = write(trio, "a pit secret=yes", where)
    trio.do("hurt Ada 1", *(f"{verb}-note {number} {where}" for verb in ("reveal", "hide", "reveal")))
    log = seen(trio)[1]["log"]
    assert [line for line in log if "a pit" in line] == log[-1:]


@anywhere
def test_a_note_is_withdrawn_at_once_while_a_hidden_one_acts(trio, where):
    trio.do(f"note a pit {where}", "add Spy init=7 hidden=yes", "next", f"hide-note {where}")
    assert "a pit" not in told(trio)


def test_deleting_a_secret_note_leaves_a_public_one_of_the_same_words(trio):
    trio.do("note limps about=Bo")
    before = told(trio)
    trio.do("note limps about=Bo secret=yes", "unnote Bo 2")
    assert told(trio) == before


def test_a_change_that_cannot_be_made_is_refused(trio):
    assert "no notes" in trio.refused("hide-note")
    assert "Bo has 0 notes" in trio.refused("hide-note about=Bo")
    number = write(trio, "a pit", "")
    assert "public already" in trio.refused("reveal-note")
    trio.do("hide-note")
    assert "secret already" in trio.refused("hide-note")
    trio.do("delete-note")
    assert f"no note #{number}" in trio.refused(f"edit-note {number} a well")


def test_only_a_change_to_a_note_on_the_table_needs_format_2(trio):
    trio.reopen()
    trio.do("note a pit", "note limps about=Bo", "edit-note 1 hops about=Bo", "hide-note about=Bo")
    assert trio.session.past.journal.format == 1
    trio.do("hide-note")
    assert trio.session.past.journal.format == 2


def test_a_roll_is_amended_past_a_change_to_a_note():
    with Player("wrm") as gm:
        gm.do("pc Al warrior=2 rogue=4 mage=4 skills=Thaumaturgy,Swords,Bows talent=Hunter")
        gm.do("check Al rogue dl=7 dice=1", "note a pit", "hide-note", "fate Al plus")
        assert gm.do("notes").text.count("a pit") == 1 and "a pit" not in told(gm)
