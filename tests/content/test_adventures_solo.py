"""The shipped adventures, played with no GM."""

import re
from random import Random

import pytest

from engine.refusal import Refusal
from engine.tracker.adventure.current import adventure_of
from saves.library import samples
from saves.playthrough import Playthrough
from saves.session import Session

GAMES = ["wrm", "empress"]
TO_THE_DAM = "Go down, Search, Walk on, Leave the cow, Go on, Climb down, Hand him"
TO_THE_HILL = "Go up, Climb, Force, Go on, Knock, Ask what her, Rest, Ask her to come, Go up, Take the page"
TO_THE_WIDOW = f"{TO_THE_HILL}, Go down, Go down, Listen, Climb, Hum, Go into, Follow"
GATEHOUSE = "Climb back, Take the path, Go in, Lead, Climb"
FOR_THE_KEY = "Ask whether it, Go down, Open, Set light, Go back, Climb"
PEACEFUL_ROUTES = [
    ("wrm", f"{TO_THE_DAM}, {GATEHOUSE}, Sit down", "The Pay Table"),
    (
        "wrm",
        f"{TO_THE_DAM}, Look, Climb back, Tell her, Take the path, Tell him, Go in, Lead, Climb, Wave",
        "The Quay at Dusk",
    ),
    (
        "wrm",
        f"{TO_THE_DAM}, {GATEHOUSE}, {FOR_THE_KEY}, Walk, Run, Turn",
        "The Orchard Road",
    ),
    ("empress", f"{TO_THE_WIDOW}, Say nothing", "The Honey Cart"),
    ("empress", f"{TO_THE_WIDOW}, Give Edda, Give them no", "The Churchyard"),
    ("empress", f"{TO_THE_WIDOW}, Give Edda, Give them your", "The Keeper's Door"),
]


def table_of(game, face=None):
    random = Random(1)

    def roller(sides):
        return face or random.randint(1, sides)

    return Session(samples.create_sample_table(samples.adventure_for(game)), "a test", roller)


def begin(session):
    session.run(f"invite Pat {','.join(hero.name for hero in session.table.present('party'))}")
    session.run("solo")


def follow(session, route):
    """Take the open choices that start with each of these words, and see that no fight comes between."""
    for words in route.split(", "):
        assert not session.table.fight
        offered = session.run("choices", seat="Pat").fields["choices"]
        number = next(
            choice["number"] for choice in offered if choice["number"] and choice["text"].startswith(words)
        )
        session.run(f"pick {number}", seat="Pat")


@pytest.mark.parametrize("random_heroes", [0, 4])
@pytest.mark.parametrize("game", GAMES)
def test_the_computer_plays_to_an_ending_and_nothing_is_refused(game, random_heroes):
    with table_of(game) as session:
        before = session.table
        tales = [Playthrough(session, seed, random_heroes).play() for seed in range(3)]
        assert [tale.faults for tale in tales] == [(), (), ()]
        assert all(tale.ending for tale in tales)
        assert len({tale.taken for tale in tales}) == 3
        assert Playthrough(session, 0, random_heroes).play() == tales[0]
        assert session.table == before


@pytest.mark.parametrize(("game", "route", "ending"), PEACEFUL_ROUTES)
def test_each_ending_can_be_won_with_no_fight_and_poor_dice(game, route, ending):
    with table_of(game, face=1) as session:
        begin(session)
        follow(session, route)
        reached = session.view("Pat").story.ending
        assert (reached.title, reached.won) == (ending, True)


@pytest.mark.parametrize(("game", "route"), [("wrm", "Go down, Stand between"), ("empress", "Go up, Fight")])
def test_the_second_pick_can_be_a_fight(game, route):
    with table_of(game) as session:
        begin(session)
        follow(session, route)
        assert session.view("Pat").round == 1


@pytest.mark.parametrize(("game", "ending"), [("wrm", "The dam goes"), ("empress", "Too late")])
def test_a_party_that_rests_for_a_day_loses(game, ending):
    with table_of(game) as session:
        begin(session)
        assert any("Morning" in reminder.text for reminder in session.view("Pat").reminders)
        session.run("wait 1d", seat="Pat")
        reached = session.view("Pat").story.ending
        assert (reached.title, reached.won) == (ending, False)


@pytest.mark.parametrize("game", GAMES)
def test_players_are_told_of_no_key_and_no_hook_names_a_hero(game):
    with table_of(game) as session:
        heroes = "|".join(hero.name for hero in session.table.present("party"))
        for place in adventure_of(session.table, session.game).sections():
            told = [*(part.text for part in place.passages), *(choice.label for choice in place.choices())]
            assert not re.search(rf"\b(GM|Press|hook|{heroes})\b", " ".join(told))
            assert not re.search(rf"\b({heroes})\b", " ".join(hook.command for hook in place.hooks))


def test_a_gm_reads_only_the_passages_that_follow_no_choice():
    with table_of("wrm") as session:
        for line in ("enter 1", "read", "read"):
            session.run(line)
        with pytest.raises(Refusal, match="has been read"):
            session.run("read")
        assert "never been a minute late" in session.run("read 3").text
