import numpy as np
import pytest

from engine.astral.computer import exploiting, opponent, positions
from engine.astral.computer.adviser import Adviser, reply_between
from engine.astral.computer.analysis import Move
from engine.astral.computer.habits import KINDS, Reading, Sighting
from engine.astral.ladder.scouting import scouted
from tests.engine.astral.computer.test_computer import ENGINE, RULES, line, position


def some_positions(count, seed=0):
    random = np.random.default_rng(seed)
    builds = random.integers(5, 75, (count, 2, 4)).tolist()
    return [position(*pair, feint=random.choice([0, 0, 50])) for pair in builds]


def attacker(now):
    return "attack"


def feinter(now):
    attack, feint = (positions.edge(now, action)[0] for action in ("attack", "feint"))
    return "feint" if attack < 20 and feint > attack else "attack"


def sound(now):
    return ENGINE.worths(now, 1)[0].move.action


def reading_of(*players):
    reading = Reading(ENGINE.network, RULES)
    for player in players:
        reading.see([Sighting(now, KINDS.index(player(now))) for now in some_positions(60)])
    return reading


def after(now, action, margin):
    return positions.won(now, action, np.float32([[margin]]), RULES)[:, :, 0]


@pytest.mark.parametrize("players", [[attacker], [feinter], [attacker, feinter], [sound, attacker]])
def test_it_learns_to_foretell_a_foes_latest_habit(players):
    reading = reading_of(*players)
    assert reading.confidence > 0.9
    unseen = some_positions(40, seed=1)
    foretold = [KINDS[kind] for kind in reading.expected(np.hstack(unseen)).argmax(0)]
    assert sum(kind == players[-1](now) for kind, now in zip(foretold, unseen, strict=True)) >= 38


@pytest.mark.parametrize("players", [[], [sound], [attacker, sound]])
def test_a_stranger_or_a_sound_foe_is_played_as_a_perfect_one(players):
    assert exploiting.against(ENGINE, reading_of(*players)) is ENGINE


def test_it_counts_on_a_habit_that_cannot_hurt_it():
    # The foe could Feint through this Armor, but only ever Attacks.
    now = position((110, 15, 20, 5), (20, 5, 100, 25))
    assert ENGINE.worths(now)[0].chance < 0.15
    assert exploiting.against(ENGINE, reading_of(attacker)).worths(now)[0].chance > 0.45


OWN_MOVES = [Move("attack"), Move("feint"), Move("confuse"), Move("transform", "power", "armor", 9)]


@pytest.mark.parametrize("move", OWN_MOVES, ids=str)
@pytest.mark.parametrize("reply", KINDS)
def test_the_foes_move_is_worked_out_from_two_positions(move, reply):
    before = position((30, 45, 50, 25), (20, 40, 50, 40), their_feint=12)
    if move.action == "transform":
        outcomes = [move.transformed(before)]
    else:
        outcomes = [positions.passed(before), after(before, move.action, 27)]
    for between in outcomes:
        if reply == "transform":
            now = Move("transform", "technique", "power", 7).transformed(between)
        else:
            now = after(between, reply, 33)
        seen = reply_between(before, move, now, RULES)
        assert KINDS[seen.kind] == reply and (seen.position == between).all()
        assert reply_between(before, move, positions.passed(between), RULES) is None


def test_unrelated_positions_teach_an_adviser_nothing():
    adviser = Adviser(ENGINE)
    at_first = adviser.reading.confidence
    for now in some_positions(6):
        assert adviser.best(now) == adviser.best(now) == ENGINE.worths(now)[0]
    assert adviser.reading.confidence == at_first


def test_an_adviser_learns_a_habit_from_positions_alone():
    adviser = Adviser(ENGINE)
    for _ in range(2):
        now = position((60, 20, 40, 30), (40, 15, 65, 30))
        for _ in range(4):
            move = adviser.best(now).move
            between = move.transformed(now) if move.action == "transform" else positions.passed(now)
            now = after(between, "attack", 2)
    assert adviser.reading.confidence > 0.8


def test_the_master_remembers_a_foes_moves_from_earlier_duels_and_plays_on_them(astral):
    astral.do("wizard Ada", "wizard Bo", "seat Bo master")
    builds = (20, 5, 100, 25), (70, 35, 20, 25)
    astral.duel(*builds, "ranked=no")
    astral.do(*["attack dice=1,100", "feint dice=1,100"] * 8, "flee")
    astral.duel(*builds, "ranked=no")
    astral.do("attack dice=1,100")
    seen = scouted(astral.table, astral.session.past)
    assert [(move.duel.mover.name, move.action) for move in seen] == [("Ada", "attack")] * 9
    assert line(opponent.reply(ENGINE, astral.table, seen)) != line(opponent.reply(ENGINE, astral.table))
    astral.do("seat Bo adept")
    assert scouted(astral.table, astral.session.past) == []
