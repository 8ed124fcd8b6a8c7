from collections import Counter
from datetime import date, timedelta

import pytest

from content.learning import puzzles
from content.loader import load_content
from content.network import analyst
from engine.astral.computer.analysis import Move
from engine.astral.computer.positions import position
from engine.astral.content import STATS
from engine.astral.game import GAME
from engine.astral.learning import judging, practice
from engine.astral.learning.puzzle import GRADES, next_unsolved, of_the_day
from engine.astral.state import Stance

RULES = load_content(GAME).rules
ENGINE = analyst(RULES)


def stance(*points, **bonuses):
    return Stance(dict(zip(STATS, points, strict=True)), **bonuses)


def test_there_are_200_different_puzzles_of_every_kind_and_grade_easiest_first():
    grades = [puzzle.grade for puzzle in puzzles()]
    kinds = Counter(puzzle.best for puzzle in puzzles())
    assert len({puzzle.id for puzzle in puzzles()}) == len(puzzles()) >= 200
    assert len(kinds) == 5 and min(kinds.values()) >= 30
    assert grades == sorted(grades) and set(grades) == set(GRADES)


def test_the_pupil_has_the_move_in_every_puzzle():
    for puzzle in puzzles():
        duel = practice.puzzle_duel(puzzle, RULES)
        assert (duel.mover.name, duel.mover.stance, duel.foe.stance) == ("Ember", puzzle.mover, puzzle.foe)


@pytest.mark.parametrize("kind", ["attack", "confuse", "dodge", "feint", "transform"])
def test_a_puzzle_holds_under_a_deeper_search(kind):
    puzzle = next(puzzle for puzzle in puzzles() if puzzle.best == kind)
    assert judging.puzzle_from(ENGINE, puzzle.mover, puzzle.foe) == puzzle
    deeper = judging.evaluate_moves(ENGINE, position(puzzle.mover, puzzle.foe), depth=4)
    assert deeper[0].move.action == kind and judging.lead_of(deeper) >= judging.CLEAR


@pytest.mark.parametrize(
    ("move", "outcome"),
    [
        (Move("transform", "quickness", "armor", 50), "right"),
        (Move("transform", "quickness", "armor", 45), "right"),
        (Move("transform", "quickness", "armor", 10), "wrong size"),
        (Move("transform", "quickness", "armor", 0), "wrong"),
        (Move("transform", "armor", "power", 10), "wrong"),
        (Move("attack"), "wrong"),
    ],
    ids=str,
)
def test_a_transform_is_judged_by_what_its_size_is_worth(move, outcome):
    assert judging.judge(ENGINE, stance(10, 10, 50, 80), stance(10, 60, 25, 55), move).outcome == outcome


def test_a_duel_that_any_move_wins_is_no_puzzle():
    assert judging.puzzle_from(ENGINE, stance(200, 200, 100, 100), stance(0, 1, 1, 0)) is None


def test_each_thing_that_hides_the_answer_adds_a_grade():
    strong = position(stance(35, 80, 25, 10), stance(20, 40, 20, 70))
    assert judging.grade_of(strong, RULES, "attack", lead=0.2) == 1
    assert judging.grade_of(strong, RULES, "attack", lead=0.04) == 2
    assert judging.grade_of(strong, RULES, "dodge", lead=0.2) == 3
    assert judging.grade_of(strong, RULES, "dodge", lead=0.04) == 4


def test_the_days_puzzle_depends_on_the_date_alone_and_every_puzzle_has_its_day():
    days = [date(2027, 1, 1) + timedelta(count) for count in range(len(puzzles()))]
    assert of_the_day(puzzles()[::-1], days[0]) == of_the_day(puzzles(), days[0])
    assert len({of_the_day(puzzles(), day).id for day in days}) == len(puzzles())


def test_the_next_puzzle_passes_over_solved_ones_and_goes_round():
    first, second, third = three = puzzles()[:3]
    assert next_unsolved(three, {second.id}, after=first) == third
    assert next_unsolved(three, {second.id}, after=third) == first
    assert next_unsolved(three, {second.id, third.id}, after=first) is None
