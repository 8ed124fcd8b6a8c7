"""The lessons and puzzles, by keys."""

from datetime import date

import pytest

from content import learning
from engine.astral.content import STATS
from engine.astral.learning.puzzle import Puzzle, of_the_day
from engine.astral.state import Stance
from saves.library import profile, settings
from saves.store import tables
from tests.player import Player
from tests.saves.test_mistakes import table_with_blunders
from tests.tui.driver import running
from tui.widgets.keybar import keys_of

LESSON_KEYS = {
    "attack": ["a", "enter", "a"],
    "feint": ["f", "enter", "f", "enter", "a"],
    "dodge": ["enter", "d", "enter"],
    "transform": ["t", "q", "a", "enter", "enter"],
    "confuse": ["c", "enter"],
    "builds": ["'70", "up", "space", "enter"],
}


def puzzle(mover, foe, best, grade):
    return Puzzle(*(Stance(dict(zip(STATS, side, strict=True))) for side in (mover, foe)), best, grade)


FEW = [
    puzzle((40, 20, 70, 20), (70, 50, 25, 5), "feint", 1),
    puzzle((10, 10, 50, 80), (10, 60, 25, 55), "transform", 2),
    puzzle((30, 20, 60, 40), (50, 5, 25, 70), "confuse", 3),
]


@pytest.fixture(autouse=True)
def still():
    settings.store(settings.Settings(motion=False))


@pytest.fixture
def few_puzzles(monkeypatch):
    monkeypatch.setattr(learning, "puzzles", lambda: FEW)


def prose(app):
    return " ".join(app.text.split())


async def test_the_six_lessons_lead_on_to_a_puzzle_fit_the_screen_and_leave_no_table():
    async with running() as app:
        await app.press("L", "enter")
        for lesson_id, keys in LESSON_KEYS.items():
            lesson = learning.lessons()[lesson_id]
            assert (lesson.challenge or lesson.steps[0]).say.replace("`", "") in prose(app)
            await app.press(*keys)
            assert lesson.learned in prose(app) and "Quickness" in app.text and "? help" in app.text
            await app.press("enter")
        assert "puzzle 1 of" in app.text
        await app.press("escape")
        assert "6 of 6 lessons" in app.text
        await app.press("escape")
        assert "lobby" in app.text
    assert set(profile.load().lessons) == set(LESSON_KEYS)
    assert tables.tables() == []


async def test_a_wrong_move_is_answered_and_not_played():
    async with running() as app:
        await app.press("L", "2", "a")
        assert "That would hit only 12% of the time." in app.text
        await app.press("d", "u", "x")
        assert "Dodge can wait, and no turn is lost." in app.text
        assert app.app.session.table.duel.turn == 1
        await app.press("left", "right", "right", "right", "enter")
        assert "You won by 65" in app.text


async def test_a_lesson_asks_for_no_real_dice_and_plays_with_motion_and_without_pictures():
    settings.store(settings.Settings(real_dice=True, pictures=False))
    async with running() as app:
        await app.press("L", "1", *LESSON_KEYS["attack"])
        assert "✓ LEARNED" in app.text


async def test_a_build_that_would_move_second_is_sent_back():
    async with running() as app:
        await app.press("L", "6", "'69", "up", "space", "enter")
        assert "the Tutor would move first" in app.text
        await app.press("down", "'70", "up", "space", "enter", "p")
        duel = app.app.session.table.duel
        assert (duel.mover.name, duel.mover.stats["technique"], duel.ranked) == ("Ember", 70, False)


async def test_an_answer_shows_each_moves_worth_and_the_reason_and_is_recorded(few_puzzles):
    async with running() as app:
        await app.press("L", "z", "a")
        assert "✗ BETTER: Feint" in app.text and "Feint works 94%" in app.text
        assert app.text.count("%", app.text.index("╰")) >= 5
        await app.press("r", "f")
        assert "✓ RIGHT: Feint" in app.text
        assert profile.load().puzzles == {FEW[0].id: profile.PuzzleRecord(failures=1)}
        await app.press("enter", "n", "c")
        assert profile.load().solved == {FEW[2].id}
        await app.press("enter")
        assert "puzzle 1 of 3" in app.text


async def test_the_right_transform_of_the_wrong_size_gets_a_second_try(few_puzzles):
    async with running() as app:
        await app.press("L", "z", "n", "t", "q", "a", "'5", "enter")
        assert "the right two Stats, but 5 is too few" in app.text
        await app.press("t", "q", "a", "'46", "enter")
        assert "✓ RIGHT: Transform 46 Quickness to Armor" in app.text
    assert profile.load().puzzles[FEW[1].id].failures == 0


async def test_a_puzzle_is_played_out_against_the_computer_and_cannot_be_taken_apart(few_puzzles):
    async with running() as app:
        await app.press("L", "z", "f")
        await app.press("p")
        assert app.app.session.table.duel.mover.stance == FEW[0].mover
        assert not {"u", "&", "I", "B", ":"} & {key.shown for key in keys_of(app.app.screen)}
        await app.press("t", "q", "a", "'0", "enter")
        assert app.app.session.table.duel.turn == 5
        await app.press("x")
        assert "aftermath" in app.text
        await app.press("escape")
        assert "LESSONS AND PUZZLES" in app.text
    assert tables.tables() == [] and profile.load().duels == ()


async def test_the_ladder_leads_to_the_days_puzzle_and_back():
    with Player("astral") as player:
        player.do("wizard Ada")
        before = player.session.table
        async with running(player.session) as app:
            await app.press("d")
            assert app.app.screen.puzzle == of_the_day(learning.puzzles(), date.today())
            await app.press("escape", "escape")
            assert "· ladder" in app.text and app.app.session.table == before


async def test_my_mistakes_are_found_and_retried():
    async with running() as app:
        await app.press("L", "m")
        assert "Finish a duel, and its costly moves come here." in app.text
    table_with_blunders("[b]Club", "seat Bo novice")
    async with running() as app:
        await app.press("L")
        await app.press("m")
        assert "From [b]Club, duel 1, turn 1, where Ada played Attack." in app.text
        await app.press("f")
        await app.press("enter")
        assert "1 of 1" in app.text and "no other unsolved puzzle" in app.text


async def test_a_mistake_is_retried_under_its_tables_rules():
    table_with_blunders("Club", "seat Bo novice", "option riposte=yes")
    async with running() as app:
        await app.press("L")
        await app.press("m")
        assert "That table's rules apply: Riposte." in prose(app)
        await app.press("a")
        assert "✗ BETTER" in app.text
        await app.press("p")
        assert app.app.session.table.rules.riposte


async def test_a_damaged_career_is_reported_and_left_alone():
    profile.path().write_text("{")
    async with running() as app:
        await app.press("L", "1", *LESSON_KEYS["attack"])
        assert "Your career is damaged" in app.text and "✓ LEARNED" in app.text
    assert profile.path().read_text() == "{"
