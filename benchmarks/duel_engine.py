"""Measures the duel computer: strength, chance given away, calibration and speed.

docs/duel-computer.md has the method.
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from content.loader import load_content

from content.network import analyst  # isort: skip

import numpy as np

from engine.astral.computer import openings, positions, search
from engine.astral.computer.adviser import Adviser
from engine.astral.computer.analysis import Move, Worth
from engine.astral.computer.exploiting import SURE_ENOUGH
from engine.astral.computer.opponent import choose_move
from engine.astral.computer.positions import FOE_STATS, MOVER_STATS, ROWS, TECHNIQUE, Array
from engine.astral.duel.actions import head_start
from engine.astral.game import GAME
from engine.astral.state import Stance, challenger_leads

CONTENT = load_content(GAME)
RULES = CONTENT.rules
ENGINE = analyst(RULES)
VARIANTS = {"printed": RULES, "no-chains": RULES.but(feint_chains=False), "riposte": RULES.but(riposte=True)}
LONGEST = 400
MATCH = 100
"""The openings that one Learner plays from both sides, starting with no knowledge of its foe."""


class Turn(NamedTuple):
    """A position, the move made in it, the chance that its player stated, and the first mover's luck.

    Luck is what the dice added to the network's value. Its mean is 0, so taking it off a result leaves
    the result's mean as it was, and most of its noise gone.
    """

    position: Array
    move: Move
    stated: float
    luck: float


class Fight(NamedTuple):
    """A whole duel. The result is the first mover's: 1, a half or 0."""

    result: float
    turns: list[Turn]

    def without_luck(self, since=0):
        return self.result - sum(turn.luck for turn in self.turns[since:])


def any_build(random, magic):
    """Draw a build, so that every legal one is as likely as any other."""
    slots = magic - RULES.least_magic + 3
    cuts = np.sort(random.choice(slots, 3, replace=False))
    return np.diff([-1, *cuts, slots]) - 1 + [1, 1, 20, 1]


def opening(random, unequal):
    magic = random.integers(150, 601, 2) if unequal else (150, 150)
    if unequal and random.random() < 0.7:
        magic[1] = np.clip(magic[0] * random.uniform(0.8, 1.25), 150, 600)
    builds = [any_build(random, points) for points in magic]
    mover, foe = sorted(builds, key=lambda build: -build[TECHNIQUE])
    now = np.zeros((ROWS, 1), np.float32)
    now[MOVER_STATS, 0] = mover
    now[FOE_STATS, 0] = foe
    return now


# A player is a function from a position and a random generator to a Worth. The simple ones state no chance.


def engine(now, random):
    return ENGINE.worths(now)[0]


class Learner:
    """The master as `advise` plays it: it sees positions only, and remembers its foe between duels."""

    def __init__(self):
        self.adviser = Adviser(ENGINE)
        self.seconds = []
        self.exploiting = []

    def __call__(self, now, random):
        start = time.process_time()
        best = self.adviser.best(now)
        self.seconds.append(time.process_time() - start)
        self.exploiting.append(self.adviser.reading.confidence >= SURE_ENOUGH)
        return best


def level(name, now, random):
    style = CONTENT.levels[name]
    return choose_move(ENGINE.worths(now, style.depth), style, random)


def attacker(now, random):
    return Worth(Move("attack"), np.nan)


def feinter(now, random):
    attack = positions.edge(now, "attack")[0]
    feint = positions.edge(now, "feint")[0]
    action = "feint" if attack < 20 and feint > attack else "attack"
    return Worth(Move(action), np.nan)


def is_over(now):
    return not now[MOVER_STATS].any()


def make_move(now, move, random):
    """Return the position after a move, and its mover's luck."""
    if move.action == "transform":
        return move.transformed(now), 0.0
    value = ENGINE.network.value
    after = positions.passed(now)
    hoped = search.rolled_worth(now, move.action, value, RULES, 1 - value(after), 0)[0]
    margin = positions.edge(now, move.action) + int(random.integers(100) - random.integers(100))
    if margin[0] > 0:
        after = positions.won(now, move.action, margin[:, None], RULES)[:, :, 0]
    got = 1 if is_over(after) else 1 - value(after)[0]
    return after, float(got - hoped)


def fight(now, first, second, random):
    turns = []
    for number in range(LONGEST):
        first_moves = number % 2 == 0
        player = first if first_moves else second
        worth = player(now, random)
        after, luck = make_move(now, worth.move, random)
        turns.append(Turn(now, worth.move, worth.chance, luck if first_moves else -luck))
        if is_over(after):
            return Fight(1.0 if first_moves else 0.0, turns)
        now = after
    return Fight(0.5, turns)


def both_seats(player, other, seed):
    """Play one opening from each side. Return the player's mean result, and the same without luck."""
    random = np.random.default_rng([1, seed])
    now = opening(random, unequal=False)
    leading = fight(now, player, other, random)
    following = fight(now, other, player, random)
    return mean_scores(leading, following)


def mean_scores(leading, following):
    scores = [(leading.result, leading.without_luck()), (1 - following.result, 1 - following.without_luck())]
    return np.mean(scores, 0)


def self_play(unequal, seed):
    """Return a duel of the engine against itself, and the seconds that each move took."""
    random = np.random.default_rng([2, unequal, seed])
    adviser = Adviser(ENGINE)
    seconds = []

    def timed(now, random):
        start = time.perf_counter()
        best = adviser.best(now)
        seconds.append(time.perf_counter() - start)
        return best

    return fight(opening(random, unequal), timed, timed, random), seconds


def given_away(depth, turn):
    """Return the winning chance that a turn's move lost, as a deeper search sees it."""
    worths = ENGINE.worths(turn.position, depth, also=[turn.move], close=0.04)
    chances = {worth.move: worth.chance for worth in worths}
    return max(chances.values()) - chances[turn.move]


def with_error(values):
    """Write a mean in percent, with its 95% interval."""
    return f"{100 * np.mean(values):.2f} ± {196 * np.std(values) / np.sqrt(len(values)):.2f}"


def match(other, seeds):
    """Play a fresh Learner against one foe. Return its scores, and for each move what `strength` prints."""
    learner = Learner()
    scores = []
    errors = []
    for seed in seeds:
        random = np.random.default_rng([1, seed])
        now = opening(random, unequal=False)
        leading = fight(now, learner, other, random)
        following = fight(now, other, learner, random)
        scores.append(mean_scores(leading, following))
        errors += [leading.without_luck(number) - turn.stated for number, turn in turns_of(leading, 0)]
        errors += [
            1 - following.without_luck(number) - turn.stated for number, turn in turns_of(following, 1)
        ]
    return scores, errors, learner.seconds, learner.exploiting


def turns_of(duel, seat):
    return list(enumerate(duel.turns))[seat::2]


def strength(name, other, pool, pairs):
    matches = [range(start, min(pairs, start + MATCH)) for start in range(0, pairs, MATCH)]
    played = list(pool.map(partial(match, other), matches))
    scores, errors, seconds, exploiting = (np.concatenate(part) for part in zip(*played, strict=True))
    raw, steadied = scores.T
    print(
        f"Against {name}, {2 * pairs} duels: {with_error(steadied)}% "
        f"(without taking luck off, {with_error(raw)}%)"
    )
    print(f"  it plays against a habit on {exploiting.mean():.1%} of its moves")
    print(f"  outcome less stated chance: {100 * errors.mean():+.2f}")
    print_speed(seconds * 1000)


def levels(pool, pairs):
    for name in list(CONTENT.levels)[:-1]:
        scores = pool.map(partial(both_seats, partial(level, name), engine), range(pairs // 15))
        _, steadied = np.array(list(scores)).T
        print(f"The {name} against the master: {with_error(steadied)}%", flush=True)


def accuracy(pool, pairs, depth):
    for unequal in (False, True):
        played = list(pool.map(partial(self_play, unequal), range(pairs // 4), chunksize=5))
        fights = [duel for duel, _ in played]
        turns = [turn for duel in fights for turn in duel.turns]
        print("From 150 to 600 points:" if unequal else "At 150 points:")
        print_speed(np.concatenate([seconds for _, seconds in played]) * 1000)
        print_style(fights, turns)
        print_calibration(fights)
        picks = np.random.default_rng(3).choice(len(turns), pairs // 10, replace=False)
        lost = list(pool.map(partial(given_away, depth), [turns[index] for index in picks]))
        print(f"  points given away a move, by a search of {depth} moves: {with_error(lost)}", flush=True)


def print_speed(milliseconds):
    print(
        f"  ms a move: median {np.median(milliseconds):.0f}, "
        f"99th percentile {np.percentile(milliseconds, 99):.0f}, most {milliseconds.max():.0f}"
    )


def print_style(fights, turns):
    lengths = [len(duel.turns) for duel in fights]
    actions = Counter(turn.move.action for turn in turns)
    shares = ", ".join(f"{action} {count / len(turns):.1%}" for action, count in actions.most_common())
    print(f"  {np.mean(lengths):.1f} turns, at most {max(lengths)}; {shares}")
    print(f"  the first mover wins {with_error([duel.without_luck() for duel in fights])}%")


def print_calibration(fights):
    errors_by_fifth = [[] for _ in range(5)]
    for duel in fights:
        for number, turn in enumerate(duel.turns):
            outcome = duel.without_luck(since=number)
            if number % 2 == 1:
                outcome = 1 - outcome
            fifth = min(4, int(5 * turn.stated))
            errors_by_fifth[fifth].append(outcome - turn.stated)
    means = ", ".join(f"{100 * np.mean(errors):+.2f}" for errors in errors_by_fifth)
    print(f"  outcome less stated chance, by fifths: {means}")


def best_build(candidates):
    return openings.stats_of(candidates.builds[:, candidates.chances.argmax()])


def lore(pool, pairs):
    for magic in (150, 300):
        announced = best_build(openings.announcements(ENGINE, magic, magic))
        answer = best_build(openings.acceptances(ENGINE, announced, magic, magic))
        finishes = openings.commitments(ENGINE, announced, magic, answer)
        print(
            f"At {magic}: announce {announced}, answer {answer}, finish "
            f"{best_build(finishes)}: {finishes.chances.max():.1%} for the challenger"
        )
    random = np.random.default_rng(4)
    mirrors = np.array([any_build(random, 150) for _ in range(2_000)], np.float32).T
    # With equal Technique, the rival moves first.
    chance = 1 - openings.challengers_chance(ENGINE, mirrors, mirrors, 1).mean()
    print(f"Moving first, in a mirror of any 150-point build: {chance:.1%}")


def best_opening(magic):
    """Return the first position after the best challenge and answer, and whether the challenger leads."""
    announced = best_build(openings.announcements(ENGINE, magic, magic))
    answer = best_build(openings.acceptances(ENGINE, announced, magic, magic))
    finish = best_build(openings.commitments(ENGINE, announced, magic, answer))
    print(f"At {magic}: {finish} challenges {answer}")
    challenger = Stance(finish, feint=head_start(RULES))
    if challenger_leads(finish["technique"], answer["technique"]):
        return positions.position(challenger, Stance(answer)), True
    return positions.position(Stance(answer), challenger), False


def played_out(now, seed):
    adviser = Adviser(ENGINE)

    def best(now, random):
        return adviser.best(now)

    return fight(now, best, best, np.random.default_rng([5, seed]))


def seats(pool, pairs):
    """Play duels from the best builds, to see which seat wins."""
    for magic in (150, 300):
        now, leads = best_opening(magic)
        fights = list(pool.map(partial(played_out, now), range(pairs // 10), chunksize=5))
        print_style(fights, [turn for duel in fights for turn in duel.turns])
        results = np.array([duel.without_luck() for duel in fights])
        print(f"  the challenger wins {with_error(results if leads else 1 - results)}%", flush=True)


def use_rules(name):
    global RULES, ENGINE
    RULES = VARIANTS[name]
    ENGINE = analyst(RULES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["attacker", "feinter", "sound", "accuracy", "levels", "lore"]
    )
    parser.add_argument("--pairs", type=int, default=1_500)
    parser.add_argument("--depth", type=int, default=5)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--rules", choices=VARIANTS, default="printed")
    arguments = parser.parse_args()
    use_rules(arguments.rules)
    parts = {
        "attacker": partial(strength, "always attacking", attacker),
        "feinter": partial(strength, "the Feint rule", feinter),
        "sound": partial(strength, "itself without learning", engine),
        "accuracy": partial(accuracy, depth=arguments.depth),
        "levels": levels,
        "lore": lore,
        "seats": seats,
    }
    with ProcessPoolExecutor(arguments.workers, initializer=use_rules, initargs=[arguments.rules]) as pool:
        for part in arguments.parts:
            parts[part](pool, arguments.pairs)


if __name__ == "__main__":
    main()
