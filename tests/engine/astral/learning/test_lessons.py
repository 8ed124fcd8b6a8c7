"""Each lesson's moves and numbers, held against the rules and the engine."""

import re
from functools import partial

import numpy as np
import pytest

from content.learning import lessons
from content.network import analyst
from engine.astral.computer import openings
from engine.astral.duel.actions import ROLLED
from engine.astral.duel.builds import build_fault
from engine.astral.duel.prospects import prospect
from engine.astral.events import RolledOff
from engine.astral.learning import judging, practice
from saves.session import Session
from tests import memory

PLAYED = [lesson_id for lesson_id, lesson in lessons().items() if lesson.steps]


def begun(lesson):
    session = Session(memory.create("Lesson", "astral"), "a test")
    duel = practice.lesson_duel(lesson, session.table.rules)
    session.run_change(
        "begin", lambda table, ctx: practice.begin(duel, practice.with_wizards(table, duel), ctx)
    )
    return session


def numbers_on(table):
    """Every Stat, total of points, bonus and chance that either wizard has now."""
    if table.duel is None:
        return set()
    numbers = set()
    for turn in (0, 1):
        facing = table.but(duel=table.duel.but(turn=table.duel.turn + turn))
        stance = facing.duel.mover.stance
        numbers |= {*stance.stats.values(), stance.points, stance.feint, stance.dodge}
        numbers |= {int(100 * prospect(facing, action).check.chance + 0.5) for action in ROLLED}
    return numbers


def numbers_in(words):
    return {int(number) for number in re.findall(r"\b\d+", words)}


def test_there_are_six_lessons_with_legal_builds():
    rules = begun(lessons()["attack"]).table.rules
    builds = [build for lesson in lessons().values() for build in (lesson.pupil, lesson.tutor) if build]
    assert len(lessons()) == 6
    assert [build_fault(build, 150, rules) for build in builds] == [""] * 11


@pytest.mark.parametrize("lesson_id", PLAYED)
def test_the_move_that_a_lesson_asks_for_is_the_engines(lesson_id):
    lesson = lessons()[lesson_id]
    session = begun(lesson)
    judge = partial(judging.judge, analyst(session.table.rules))
    leads = {}
    for step in lesson.steps:
        duel = session.table.duel
        move = judging.move_made(session.run(step.command).events[0])
        if duel.mover.name == practice.PUPIL:
            verdict = judge(duel.mover.stance, duel.foe.stance, move)
            assert (verdict.outcome, verdict.best.move.action) == ("right", move.action), step.command
            leads.setdefault(move.action, judging.lead_of(verdict.worths))
    assert leads[lesson_id] >= judging.CLEAR


# What the last roll would have cost without the lesson's move.
SPARED = {"dodge": 70, "transform": 45}


@pytest.mark.parametrize("lesson_id", PLAYED)
def test_every_number_that_a_lesson_tells_is_of_that_turn_or_the_last(lesson_id):
    lesson = lessons()[lesson_id]
    session = begun(lesson)
    last_turn = set()
    for step in lesson.steps:
        now = numbers_on(session.table)
        assert numbers_in(" ".join([step.say, *step.instead.values()])) <= now | last_turn, step.say
        event = session.run(step.command).events[0]
        last_turn = now
        if isinstance(event, RolledOff):
            result = event.result
            last_turn |= {result.throw.total, result.against.total, result.margin, *event.lost.values()}
    spared = {SPARED[lesson_id]} if lesson_id in SPARED else set()
    assert numbers_in(lesson.learned) <= last_turn | spared


@pytest.mark.parametrize("lesson_id", SPARED)
def test_a_defence_spares_what_its_lesson_says(lesson_id):
    lesson = lessons()[lesson_id]
    *opening, defence, blow = (step.command for step in lesson.steps)
    lost = []
    for move in (defence, "transform armor power 0"):
        session = begun(lesson)
        for command in (*opening, move):
            session.run(command)
        lost.append(sum(session.run(blow).events[0].lost.values()))
    assert lost == [0, SPARED[lesson_id]]
    assert SPARED[lesson_id] in numbers_in(lesson.learned)


def test_the_feint_lessons_last_blow_needs_no_luck():
    lesson = lessons()["feint"]
    session = begun(lesson)
    for step in lesson.steps[:-1]:
        session.run(step.command)
    assert prospect(session.table, "attack").wipes_out == 1


def test_between_equal_builds_the_first_mover_wins_about_two_in_three():
    engine = analyst(begun(lessons()["attack"]).table.rules)
    shares = np.random.default_rng(0).dirichlet(np.ones(4), 500).T
    builds = (np.round(shares * 127) + np.array([[1], [1], [20], [1]])).astype(np.float32)
    # The rival wins the tie, and so moves first.
    assert 0.62 < 1 - openings.challengers_chance(engine, builds, builds).mean() < 0.71
