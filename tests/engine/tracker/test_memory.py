"""Notes with titles, threads, handouts, and the recap of an evening."""

import pytest

from engine.tracker.memory.nouns import Nouns, so_many


def players(table):
    return table.do("show players").fields["state"]


def aloud(table):
    return table.do("recap").text.partition("For the GM alone")[0]


def test_a_note_has_a_title_and_paragraphs_and_is_secret(trio):
    trio.do(r'write "Come at dusk.\n\nBring C:\\nails." title="A letter"')
    assert "A letter\nCome at dusk.\n\nBring C:\\nails." in trio.do("notes").text
    assert "dusk" not in str(players(trio))


def test_the_released_note_keeps_its_backslashes_and_is_public(trio):
    trio.do(r"note up\north")
    assert players(trio)["log"][-1] == r"Note: up\north"


def test_notes_are_searched_by_every_word(trio):
    trio.do("write red key title=Crypt", "note red door", "note red hat about=Ada")
    assert trio.do("notes crypt RED").text.count("red") == 1
    assert trio.do("notes red").text.count("red") == 3
    assert trio.do("notes blue").text == "No note has those words."


def test_a_thread_follows_its_note_until_it_is_closed(trio):
    trio.do("write who rang? title=Bell pin=yes")
    (thread,) = trio.table.memory.threads
    assert trio.table.format_needed() == 2
    assert players(trio)["threads"] == []
    trio.do(f"edit-note {thread.number} who rang twice?", "reveal-note")
    assert players(trio)["threads"] == [{"title": "Bell", "text": "who rang twice?"}]
    assert "already" in trio.refused("pin")
    trio.do("unpin")
    assert players(trio)["threads"] == []
    assert "who rang twice?" in trio.do("notes").text


@pytest.mark.parametrize("withdrawal", ["hide-note", "delete-note"])
def test_a_handout_is_public_until_it_is_withdrawn(trio, withdrawal):
    trio.do(r"write Flee.\nNow. title=Warning", "handout")
    assert players(trio)["handout"] == {"title": "Warning", "text": "Flee.\nNow."}
    trio.do(withdrawal)
    assert "Warning" not in str(players(trio))


def test_the_recap_tells_people_fights_falls_and_treasure_with_no_adventure(trio):
    trio.do("add Goblin x2 hp=3", "hurt Bo 20", "hurt foes 20", "end", "add Hob side=neutral")
    trio.do("split gold count=40", "give Ada Opal", "write Who paid them? secret=no pin=yes", "end-evening")
    story = aloud(trio)
    assert "You beat an orc and two goblins, but Bo fell." in story
    assert "Then you met Hob and came away with an opal and 40 gold." in story
    assert "Still open:\n- Who paid them?" in story


def test_nothing_secret_is_read_aloud(trio):
    trio.do("add Lurker hidden=yes hp=1", "hurt Lurker 5", "add Spy side=neutral hidden=yes")
    trio.do("write Hob lies pin=yes", "note a trap secret=yes", "end", "end-evening")
    for secret in ("Lurker", "Spy", "Hob lies", "trap"):
        assert secret.lower() not in aloud(trio).lower()
        assert secret in trio.do("recap").text


def test_a_thread_hidden_afterwards_leaves_what_is_read_aloud(trio):
    trio.do("write Hob lies secret=no pin=yes", "end-evening", "hide-note")
    assert "Hob lies" not in aloud(trio)


def test_each_evening_tells_only_its_own_part_of_a_fight(trio):
    trio.do("end-evening Ambush")
    assert "in the middle of a fight" in aloud(trio)
    assert "Nothing has happened" in trio.refused("end-evening")
    trio.do("hurt Orc 20", "end", "end-evening")
    assert "You beat an orc" in aloud(trio)
    assert trio.do("recap 1").text.startswith("Evening 1: Ambush")
    assert "has had 2 evenings" in trio.refused("recap 3")


def test_xp_is_offered_for_the_foes_beaten(trio):
    trio.do("hurt Orc 20", "end")
    assert "XP for each hero (for an orc): count Ada,Bo XP +N" in trio.do("evening").text


@pytest.mark.parametrize(
    ("count", "noun", "words"),
    [
        (3, "Wolf", "three wolves"),
        (2, "Potion of Healing", "two potions of Healing"),
        (1, "Axe", "an axe"),
        (2, "Torch", "two torches"),
        (20, "Arrows", "20 arrows"),
        (1, "Hob's Key", "Hob's Key"),
        (1, "healer's kit", "a healer's kit"),
        (1, "Adventurer's kit", "an adventurer's kit"),
    ],
)
def test_things_are_counted_as_they_are_said(count, noun, words):
    assert so_many(count, noun) == words


def test_places_take_an_article_unless_they_are_proper_names():
    nouns = Nouns((), "The road leads to Greywater.")
    places = [nouns.place(title) for title in ("Cellar", "The Mill", "Hob's Hut", "Greywater")]
    assert places == ["the Cellar", "the Mill", "Hob's Hut", "Greywater"]
