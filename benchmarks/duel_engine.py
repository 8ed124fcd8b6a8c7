"""Measures the duel engine: strength, chance given away, calibration and speed. docs/engine.md has the
method.
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from content.loader import content_of

from content.network import analyst  # isort: skip

import numpy as np

from engine.astral.computer import openings, positions, search
from engine.astral.computer.analysis import Adviser, Move
from engine.astral.computer.opponent import chosen
from engine.astral.computer.positions import FOE, ROWS, TECHNIQUE
from engine.astral.game import GAME

CONTENT = content_of(GAME)
RULES = CONTENT.rules
ENGINE = analyst(RULES)
LONGEST = 400


def any_build(random, magic):
    """Every legal build is as likely as any other."""
    cuts = np.sort(random.choice(magic - RULES.least_magic + 3, 3, replace=False))
    return np.diff([-1, *cuts, magic - RULES.least_magic + 3]) - 1 + [1, 1, 20, 1]


def opening(random, unequal):
    magic = random.integers(150, 601, 2) if unequal else (150, 150)
    if unequal and random.random() < 0.7:
        magic[1] = np.clip(magic[0] * random.uniform(0.8, 1.25), 150, 600)
    builds = sorted((any_build(random, points) for points in magic), key=lambda build: -build[TECHNIQUE])
    now = np.zeros((ROWS, 1), np.float32)
    now[:4, 0], now[FOE : FOE + 4, 0] = builds
    return now


def engine(now, random):
    return ENGINE.worths(now)[0]


def level(name, now, random):
    temper = CONTENT.levels[name]
    return chosen(ENGINE.worths(now, temper.depth), temper, random)


def attacker(now, random):
    return Move("attack"), None


def feinter(now, random):
    attack, feint = (positions.edge(now, action)[0] for action in ("attack", "feint"))
    return Move("feint" if attack < 20 and feint > attack else "attack"), None


def duel(now, players, random):
    """The first mover's result, and each move as (position, move, stated chance, luck).

    Luck is what the dice added to the network's value. Its mean is 0, so taking it off a result leaves
    the result's mean as it was, and most of its noise gone.
    """
    moves, value = [], ENGINE.network.value
    for turn in range(LONGEST):
        move, stated = players[turn % 2](now, random)[:2]
        if move.action == "transform":
            after, luck = positions.shifted(now, move.source, move.target, move.points), 0.0
        else:
            idle = 1 - value(positions.passed(now))
            hoped = search.rolled_worth(now, move.action, value, RULES, idle, 0)[0]
            margin = positions.edge(now, move.action) + int(random.integers(100) - random.integers(100))
            after = (
                positions.won(now, move.action, margin[:, None], RULES)[:, :, 0]
                if margin[0] > 0
                else positions.passed(now)
            )
            luck = float((1 - value(after)[0] if after[:4].any() else 1) - hoped)
        moves.append((now, move, stated, luck if turn % 2 == 0 else -luck))
        if not (now := after)[:4].any():
            return float(turn % 2 == 0), moves
    return 0.5, moves


def both_seats(player, other, seed):
    random = np.random.default_rng([1, seed])
    now, scores = opening(random, False), []
    for seat, players in enumerate(((player, other), (other, player))):
        result, moves = duel(now, players, random)
        steadied = result - sum(move[3] for move in moves)
        scores.append((1 - result, 1 - steadied) if seat else (result, steadied))
    return np.mean(scores, 0)


def self_play(unequal, seed):
    random, times = np.random.default_rng([2, unequal, seed]), []
    adviser = Adviser(ENGINE)

    def timed(now, random):
        start = time.perf_counter()
        best = adviser.best(now)
        times.append(time.perf_counter() - start)
        return best

    return *duel(opening(random, unequal), (timed, timed), random), times


def given_away(depth, played):
    now, move = played
    worths = ENGINE.worths(now, depth, also=[move], close=0.04)
    return max(one.chance for one in worths) - next(one.chance for one in worths if one.move == move)


def margin(values):
    return f"{100 * np.mean(values):.2f} ± {196 * np.std(values) / np.sqrt(len(values)):.2f}"


def strength(pool, pairs):
    for name, other in (("always attacking", attacker), ("the Feint rule", feinter)):
        raw, steadied = np.array(
            list(pool.map(partial(both_seats, engine, other), range(pairs), chunksize=10))
        ).T
        print(
            f"Against {name}, {2 * pairs} duels: {margin(steadied)}% (without taking luck off, "
            f"{margin(raw)}%)",
            flush=True,
        )


def levels(pool, pairs):
    for name in list(CONTENT.levels)[:-1]:
        scores = np.array(
            list(pool.map(partial(both_seats, partial(level, name), engine), range(pairs // 15)))
        )
        print(f"The {name} against the master: {margin(scores[:, 1])}%", flush=True)


def accuracy(pool, pairs, depth):
    for unequal in (False, True):
        duels = list(pool.map(partial(self_play, unequal), range(pairs // 4), chunksize=5))
        print("From 150 to 600 points:" if unequal else "At 150 points:")
        times, turns = np.concatenate([one[2] for one in duels]) * 1000, [len(one[1]) for one in duels]
        print(
            f"  ms a move: median {np.median(times):.0f}, "
            f"99th percentile {np.percentile(times, 99):.0f}, most {times.max():.0f}"
        )
        kinds = Counter(move[1].action for one in duels for move in one[1])
        print(
            f"  {np.mean(turns):.1f} turns, at most {max(turns)}; "
            + ", ".join(f"{kind} {n / sum(turns):.1%}" for kind, n in kinds.most_common())
        )
        print(
            "  the first mover wins "
            f"{margin([result - sum(move[3] for move in moves) for result, moves, _ in duels])}%"
        )
        errors = [[] for _ in range(5)]
        for result, moves, _ in duels:
            for turn, (_, _, stated, _) in enumerate(moves):
                steadied = result - sum(move[3] for move in moves[turn:])
                errors[min(4, int(5 * stated))].append((1 - steadied if turn % 2 else steadied) - stated)
        print(
            "  outcome less stated chance, by fifths: "
            + ", ".join(f"{100 * np.mean(one):+.2f}" for one in errors)
        )
        played = [move[:2] for one in duels for move in one[1]]
        sample = [played[n] for n in np.random.default_rng(3).choice(len(played), pairs // 10, replace=False)]
        print(
            f"  points given away a move, by a search of {depth} moves: "
            f"{margin(list(pool.map(partial(given_away, depth), sample)))}",
            flush=True,
        )


def lore(pool, pairs):
    for magic in (150, 300):
        builds, chances = openings.announcements(ENGINE, magic, magic)
        announced = openings.stats_of(builds[:, chances.argmax()])
        builds, chances = openings.acceptances(ENGINE, announced, magic, magic)
        answer = openings.stats_of(builds[:, chances.argmax()])
        builds, chances = openings.commitments(ENGINE, announced, magic, answer)
        print(
            f"At {magic}: announce {announced}, answer {answer}, finish "
            f"{openings.stats_of(builds[:, chances.argmax()])}: {chances.max():.1%} for the challenger"
        )
    random = np.random.default_rng(4)
    mirrors = np.array([any_build(random, 150) for _ in range(2_000)], np.float32).T
    print(
        "Moving first, in a mirror of any 150-point build: "
        f"{1 - openings.challengers_chance(ENGINE, mirrors, mirrors, 1).mean():.1%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["strength", "accuracy", "levels", "lore"])
    parser.add_argument("--pairs", type=int, default=1_500)
    parser.add_argument("--depth", type=int, default=5)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    parts = {
        "strength": strength,
        "accuracy": partial(accuracy, depth=arguments.depth),
        "levels": levels,
        "lore": lore,
    }
    with ProcessPoolExecutor(arguments.workers) as workers:
        for part in arguments.parts:
            parts[part](workers, arguments.pairs)
