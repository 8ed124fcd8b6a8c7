import json
import threading
from itertools import count

import pytest
from click.testing import CliRunner

from engine.astral.computer import opponent
from tests.tui.driver import running
from tui.cli import main

WIZARD = {"armor": 30, "power": 60, "technique": 40, "quickness": 20, "feint": 0, "dodge": 0}


@pytest.fixture
def solo(astral):
    """Ada is to move against the computer."""
    astral.do("wizard Ada", "wizard Bo", "seat Bo master")
    astral.duel(ada=(300, 40, 40, 300), bo=(300, 40, 30, 300))
    return astral


async def test_from_the_lobby_to_a_duel_with_the_first_rival():
    async with running() as app:
        await app.press("o", "'Ada", "enter", "g", "y")
        assert "of the time" in app.text and "usual slips" in app.text
        await app.press("enter")
        assert "set your last two Stats" in app.text
        await app.press("enter")
        assert "Ada's turn" in app.text and "Pell the Eager" in app.text


async def test_a_suggested_build_marks_a_ranked_duel_as_coached_after_a_warning(astral):
    astral.do("wizard Ada", "wizard Bo")
    async with running(astral.session) as app:
        await app.press("enter", "enter", "g")
        assert "marked as coached" in app.text
        await app.press("escape", "enter")
        assert not astral.table.duel.coached
        await app.press("g", "y")
        assert "assuming the best reply" in app.text
        # Leaving the page does not shake off the mark.
        await app.press("escape", "enter", "enter")
    assert "flees (coached)" in astral.do("flee").text


async def test_an_unranked_suggestion_asks_nothing_but_counts_if_the_duel_is_made_ranked(astral):
    astral.do("wizard Ada", "wizard Bo")
    async with running(astral.session) as app:
        await app.press("enter", "k", "g")
        await app.press("k")
        assert "marked as coached" in app.text
        await app.press("enter")
    assert astral.table.duel.coached and astral.table.duel.ranked


async def test_the_card_tells_a_rivals_style(astral):
    astral.do("rivals sefa")
    async with running(astral.session) as app:
        assert "Likes to Dodge · High Quickness" in app.text


async def test_the_computer_can_be_the_challenger(astral):
    astral.do("wizard Ada", "rivals regent")
    async with running(astral.session) as app:
        await app.press("enter")
        assert "Whoever answers has the advantage. s lets Ada answer." in app.text
        await app.press("s")
        assert "Enter has them announce" in app.text and "You will answer" in app.text
        await app.press("enter")
        await app.press("enter")
    assert astral.state["duel"]["challenger"] == "The Pale Regent" and astral.state["turn"] == "Ada"


async def test_it_answers_each_move_and_undo_takes_back_both(solo):
    async with running(solo.session) as app:
        await app.press("d")
        assert solo.table.duel.turn == 3
        await app.press("u")
        assert solo.table.duel.turn == 1
        await app.press("U")
        assert solo.table.duel.turn == 3


async def test_the_tale_of_a_move_stays_to_be_read_beside_the_computers_reply(solo):
    async with running(solo.session, (140, 45)) as app:
        await app.press("d")
        opening, mine, reply = solo.do("tale").text.splitlines()[2:5]
        assert mine in app.text and reply in app.text and opening not in app.text


async def test_a_rivals_greeting_outlasts_its_first_move(astral):
    astral.do("wizard Ada", "rivals pell", "challenge Pell Ada technique=60 power=40")
    astral.do("accept armor=90 power=15 technique=20 quickness=25", "commit armor=25 quickness=25")
    astral.do("dodge dice=50,50")
    async with running(astral.session) as app:
        assert "Pell the Eager: “" in app.text and "Pell dodges" in app.text


def fill_disk(monkeypatch, session, after):
    """Lets this many more records be saved, and fails the rest."""
    journal = type(session.past.journal)
    append = journal.append
    tries = count()

    def append_until_full(*arguments):
        if next(tries) >= after:
            raise OSError(28, "No space left on device")
        append(*arguments)

    monkeypatch.setattr(journal, "append", append_until_full)


@pytest.mark.parametrize("level", ["master", "person"])
async def test_an_undo_with_extra_words_is_refused_and_asks_nobody(astral, level):
    astral.do("wizard Ada", "wizard Bo", "seat Bo novice", f"seat Bo {level}")
    astral.duel(ada=(300, 40, 40, 300), bo=(300, 40, 30, 300))
    astral.do("dodge", "dodge")
    async with running(astral.session) as app:
        await app.press(":", "'undo 3", "enter")
        assert astral.refused("undo 3")[:30] in app.text and "Takeback" not in app.text
    assert astral.table.duel.turn == 3


@pytest.mark.parametrize(
    ("keys", "saved_steps", "turn"), [("u", 0, 3), ("u", 1, 2), ("uU", 2, 1), ("uU", 3, 2)]
)
async def test_a_longer_undo_or_redo_says_when_it_was_not_saved(solo, monkeypatch, keys, saved_steps, turn):
    solo.do("dodge", "dodge")
    async with running(solo.session) as app:
        with monkeypatch.context() as disk:
            fill_disk(disk, solo.session, after=saved_steps)
            await app.press(*keys)
        assert "No space left" in app.text and "not saved" in app.text and f"turn {turn}" in app.text
        await app.press("u")
        assert "not saved" not in app.text


async def test_an_undo_that_fails_halfway_shows_the_page_that_it_reached(astral, monkeypatch):
    astral.do("wizard Ada", "rivals pell", "challenge Pell Ada technique=20 power=40")
    astral.do("accept armor=30 power=55 technique=40 quickness=25", "commit armor=45 quickness=45")
    async with running(astral.session) as app:
        fill_disk(monkeypatch, astral.session, after=1)
        await app.press("u")
        assert "step 3 of 3" in app.text and "not saved" in app.text and "No space left" in app.text


async def test_its_move_can_be_held_and_is_nobody_elses_to_make(solo):
    solo.do("dodge", "note wait", "undo")
    async with running(solo.session) as app:
        await app.press("a")
        assert solo.table.duel.turn == 2 and "waiting for space" in app.text
        await app.press("space")
        assert solo.table.duel.turn == 3


async def test_undoing_its_challenge_leaves_the_last_duel_finished(solo):
    solo.do("flee", "challenge Bo Ada technique=30 power=30")
    async with running(solo.session) as app:
        await app.press("u")
    assert (solo.table.duel, solo.table.duels_fought) == (None, 1)


@pytest.mark.parametrize(("armor", "agreed"), [(1, False), (900, True)])
async def test_it_takes_a_draw_only_when_it_is_not_ahead(solo, armor, agreed):
    solo.do(f"set Ada armor={armor} quickness={armor} power={armor}")
    async with running(solo.session) as app:
        await app.press("=")
    assert (solo.table.duel is None) == agreed


async def test_with_real_dice_only_the_persons_die_is_asked_for(solo):
    async with running(solo.session) as app:
        await app.press("R", "d")
        assert "Ada's d100" in app.text
        await app.press("'50", "enter")
        assert solo.table.duel.turn >= 2


async def test_keys_work_while_it_thinks(solo, monkeypatch):
    go = threading.Event()
    real_reply = opponent.reply

    def slow_reply(*arguments):
        assert go.wait(30)
        return real_reply(*arguments)

    monkeypatch.setattr(opponent, "reply", slow_reply)
    async with running(solo.session) as app:
        await app.pilot.press("d", "question_mark")
        await app.app.typed.join()
        assert "Help" in app.text and solo.table.duel.turn == 2
        go.set()
        await app.press("escape")
        assert solo.table.duel.turn == 3


async def test_the_coach_is_off_until_asked_and_its_move_is_one_key(astral):
    astral.duel()
    astral.do("set Ada feint=400")
    async with running(astral.session) as app:
        assert "Coach" not in app.text
        await app.press("o", "y")
        assert "★ ─╮" in app.text and app.text.count("╰ wins ") == 5 and "Best: Attack" in app.text
        await app.press("enter")
        assert "(coached)" in app.text


async def test_a_review_names_the_costliest_move_and_plays_on_from_it(astral):
    astral.duel()
    async with running(astral.session) as app:
        for line in (
            "transform power quickness 40",
            "attack dice=100,1",
            "attack dice=1,100",
            "attack dice=100,1",
        ):
            await app.press(":", f"'{line}", "enter")
        await app.press("v")
        assert "costliest: turn 1" in app.text and "were better" in app.text and "100%" in app.text
        await app.press("enter")
        assert "unranked duel · turn 1" in app.text


def test_advise_answers_each_line_and_reads_on_after_a_bad_one():
    lines = [
        json.dumps({"mover": WIZARD | {"feint": 500}, "foe": WIZARD}),
        "{",
        json.dumps({"mover": WIZARD | {"armor": -1}, "foe": WIZARD}),
        json.dumps({"mover": WIZARD, "foe": dict.fromkeys(WIZARD, 0)}),
        json.dumps({"mover": WIZARD | {"feint": 10**15}, "foe": WIZARD | {"dodge": 10**15}}),
    ]
    result = CliRunner().invoke(main, ["advise"], input="\n".join(lines))
    answers = list(map(json.loads, result.output.splitlines()))
    assert answers[0] == {"move": "attack", "win": 1}
    assert ["error" in answer for answer in answers] == [False, True, True, True, False]
    assert "mover.armor" in answers[2]["error"] and "over" in answers[3]["error"]
    assert result.exit_code == 1


async def test_after_a_win_one_key_challenges_the_next_rival(astral):
    astral.do("wizard Ada", "rivals", "challenge Ada Pell technique=100 power=40")
    astral.do(
        "accept armor=1 power=1 technique=20 quickness=128", "commit armor=5 quickness=5", "set Ada feint=999"
    )
    async with running(astral.session) as app:
        await app.press("a", "n")
        assert "step 1 of 3" in app.text and "Old Marrow" in app.text


async def test_the_step_that_the_computer_took_is_accounted_for(astral):
    astral.do("wizard Ada", "rivals pell")
    async with running(astral.session, (80, 24)) as app:
        await app.press("enter", "enter")
        assert "step 3 of 3" in app.text and "Pell the Eager answered in step 2" in app.text


async def test_a_small_screen_cuts_neither_the_opening_words_nor_a_large_feints(astral):
    astral.do("wizard Ada", "rivals pell", "challenge Ada Pell technique=60 power=25")
    astral.do("accept armor=43 power=65 technique=20 quickness=22", "commit armor=25 quickness=40")
    async with running(astral.session, (80, 24)) as app:
        assert "│ 104 bonus │" in app.text
        assert "Quickness 40. Ada" in app.text and "      moves first." in app.text


async def test_a_novice_is_told_why_losing_earned_rank(astral):
    astral.do("wizard Ada", "rivals pell", "challenge Ada Pell technique=60 power=25")
    astral.do("accept armor=43 power=65 technique=20 quickness=22", "commit armor=25 quickness=40")
    assert "+1 for losing, which earns Rank until you first reach 40" in astral.do("flee").text
