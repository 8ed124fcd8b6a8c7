"""Trains a duel network by self-play, from a fixed seed, and writes it to content/astral/.

The printed game's network starts from nothing, and each of the others starts from that one.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from content.loader import load_content
from content.network import layers_in, network_file
from engine.astral.computer import positions, search
from engine.astral.computer.network import Network, features, sigmoid
from engine.astral.computer.positions import (
    ACTIONS,
    FOE_STATS,
    MOVER_STATS,
    POWER,
    ROWS,
    TECHNIQUE,
    TRANSFORMS,
    Array,
)
from engine.astral.content import Rules
from engine.astral.game import GAME

PRINTED = load_content(GAME).rules
FOLDER = Path(__file__).resolve().parent.parent / "content/astral"
HIDDEN = (192, 192, 128)
SHARDS = 2
"""The processes that play while this one learns."""
DUELS = 4_096
"""The duels that each shard keeps going."""
STEPS = 12
"""The learning steps in a round."""
BATCH = 2_048
PATIENCE = 0.9995
"""Each move pulls a value this far towards even, so that an endless duel is worth a half."""
LEAST_BUILD = np.array([1, 1, 20, 1])[:, None]
LEAST_MAGIC = 23


class Course(NamedTuple):
    """The rules that a network learns, for how many rounds, and at what rate."""

    rules: Rules
    rounds: int
    rate: float


COURSES = {
    "printed": Course(PRINTED, 1_800, 3e-3),
    "no-chains": Course(PRINTED.but(feint_chains=False), 200, 1e-3),
    "riposte": Course(PRINTED.but(riposte=True), 450, 2e-3),
}


class Played(NamedTuple):
    """One move of many duels: the network's inputs, what each kind of move is worth, and what came next."""

    inputs: Array
    worths: Array
    after: Array


def random_magic(random, count):
    """Draw Magic Points for pairs of wizards: mostly new ones, and otherwise up to 700 points."""
    kind = random.choice(5, count, p=[0.4, 0.2, 0.22, 0.1, 0.08])
    wide = np.exp(random.uniform(np.log(150), np.log(680), (2, count)))
    close = wide[0] * random.uniform(0.85, 1.15, (2, count))
    early = random.uniform(140, 260, (2, count))
    anything = random.uniform(LEAST_MAGIC, 700, (2, count))
    return np.choose(kind, [150, early, close, wide, anything])


def random_openings(random, count):
    """Draw the first positions of duels, with builds of every shape."""
    magic = random_magic(random, count)
    evenness = random.choice([0.25, 0.6, 1.5, 4], (2, 1, count))
    shares = random.gamma(evenness, size=(2, 4, count)) + 1e-9
    builds = np.round(shares / shares.sum(1, keepdims=True) * (magic[:, None] - LEAST_MAGIC)) + LEAST_BUILD
    first, second = builds

    # A rival often takes just enough Technique to move first, and puts the rest into Power.
    matching = random.random(count) < 0.1
    spare = np.where(matching, np.maximum(first[TECHNIQUE] - second[TECHNIQUE], 0), 0)
    first[POWER] += spare
    first[TECHNIQUE] -= spare

    swap = (second[TECHNIQUE] > first[TECHNIQUE]) & (random.random(count) < 0.9)
    now = np.zeros((ROWS, count), np.float32)
    now[MOVER_STATS] = np.where(swap, second, first)
    now[FOE_STATS] = np.where(swap, first, second)
    return now


def play(rules, layers, now, seed):
    """Judge and make one move of every duel. A duel that is over is replaced by a new one."""
    random = np.random.default_rng(seed)
    network = Network(layers)
    count = now.shape[1]

    def judge(after):
        return 0.5 + (network.value(after) - 0.5) * PATIENCE

    idle = 1 - judge(positions.passed(now))
    transform = search.best_transform(now, judge)
    rolled = [
        search.rolled_worth(now, action, judge, rules, idle, search.NODES[action]) for action in ACTIONS
    ]
    worths = np.clip(np.stack([*rolled, np.maximum(transform.worth, idle)]), 0, 1)

    after = make_moves(rules, random, now, worths, transform)
    wiped_out = after[MOVER_STATS].sum(0) <= 0
    decided = np.abs(worths.max(0) - 0.5) > 0.49
    abandoned = random.random(count) < np.where(decided, 0.35, 0.015)
    after = np.where(wiped_out | abandoned, random_openings(random, count), after)
    return Played(features(now).T.copy(), worths.T.copy(), after)


def make_moves(rules, random, now, worths, transform):
    """Return the positions after a move each. The search asks about bad moves too, so some are played."""
    count = now.shape[1]
    wild = random.random(count) < 0.16
    wild_moves = random.choice(5, count, p=[0.2, 0.05, 0.13, 0.2, 0.42])
    good_moves = (worths + 0.01 * random.gumbel(size=worths.shape)).argmax(0)
    moves = np.where(wild, wild_moves, good_moves)

    kinds = np.where(wild, random.integers(len(TRANSFORMS), size=count), transform.kind)
    most = positions.most_movable(now)[np.arange(count), kinds]
    wild_points = np.round(most * np.minimum(1, 1.6 * random.random(count)))
    points = np.where(wild, wild_points, transform.points).astype(np.float32)
    after = positions.transformed(now, kinds[:, None], points[:, None])[:, :, 0]

    luck = random.integers(rules.die, size=count) - random.integers(rules.die, size=count)
    for row, action in enumerate(ACTIONS):
        margin = positions.edge(now, action) + luck.astype(np.float32)
        won = positions.won(now, action, margin[:, None], rules)[:, :, 0]
        outcome = np.where(margin > 0, won, positions.passed(now))
        after = np.where(moves == row, outcome, after)
    return after


class Soap:
    """Adam in the eigenbasis of a layer's gradients, which fits a smooth function far closer than Adam."""

    def __init__(self, shape):
        rows, columns = shape
        self.steps = 0
        self.mean = np.zeros(shape, np.float32)
        self.square = np.zeros(shape, np.float32)
        self.row_spread = np.zeros((rows, rows), np.float32)
        self.column_spread = np.zeros((columns, columns), np.float32)

    def step(self, gradient):
        """Take in a gradient, and return the direction in which to move the layer."""
        self.row_spread += 0.01 * (gradient @ gradient.T - self.row_spread)
        self.column_spread += 0.01 * (gradient.T @ gradient - self.column_spread)
        if self.steps % 40 == 0:
            self.left = eigenvectors(self.row_spread)
            self.right = eigenvectors(self.column_spread)
        self.steps += 1
        self.mean += 0.05 * (gradient - self.mean)
        self.square += 0.01 * ((self.left.T @ gradient @ self.right) ** 2 - self.square)
        size = np.sqrt(self.square / (1 - 0.99**self.steps))
        turned_mean = self.left.T @ self.mean @ self.right / (1 - 0.95**self.steps)
        direction = turned_mean / (size + 1e-3 * size.mean() + 1e-12)
        return self.left @ np.clip(direction, -3, 3) @ self.right.T


def eigenvectors(matrix):
    _, vectors = np.linalg.eigh(matrix.astype(float))
    return vectors.astype(np.float32)


def learn(layers, optimizers, inputs, worths, rate):
    """Take one step of backpropagation, changing the layers in place."""
    signals = [inputs]
    for layer in layers:
        signal = signals[-1] @ layer[:, :-1].T + layer[:, -1]
        signals.append(signal if layer is layers[-1] else np.maximum(signal, 0))
    # Only the moves near the best decide a position's value.
    care = 0.1 + np.exp((worths - worths.max(1, keepdims=True)) / 0.04)
    error = (sigmoid(signals.pop()) - worths) * care / len(inputs)
    for layer, optimizer, signal in zip(layers[::-1], optimizers[::-1], signals[::-1], strict=True):
        gradient = np.hstack([error.T @ signal, error.sum(0)[:, None]])
        error = np.where(signal > 0, error @ layer[:, :-1], 0)
        layer -= rate * (optimizer.step(gradient) + 0.003 * layer)


def random_layers(random, input_count):
    sizes = (input_count, *HIDDEN, len(ACTIONS) + 1)
    return [
        (random.normal(size=(outputs, inputs + 1)) / np.sqrt(inputs)).astype(np.float32)
        for inputs, outputs in pairwise(sizes)
    ]


def random_batch(random, memory):
    """Draw inputs and their worths from 32 of the remembered moves."""
    inputs = []
    worths = []
    for index in random.integers(len(memory), size=32):
        rows = random.integers(DUELS, size=BATCH // 32)
        inputs.append(memory[index].inputs[rows])
        worths.append(memory[index].worths[rows])
    return np.vstack(inputs), np.vstack(worths)


def report(rules, round_number, layers, now):
    missed = Network(layers).value(now) - play(rules, layers, now, 0).worths.max(1)
    points = 100 * np.abs(missed).mean()
    print(f"round {round_number}: values are {points:.3f} points from a move's lookahead", flush=True)


def train(course, seed, path):
    rules, rounds, full_rate = course
    random = np.random.default_rng(seed)
    duels = [random_openings(random, DUELS) for _ in range(SHARDS)]
    if rules == PRINTED:
        layers = random_layers(random, len(features(duels[0])))
    else:
        layers = [layer.astype(np.float32) for layer in layers_in(network_file(PRINTED))]
    optimizers = [Soap(layer.shape) for layer in layers]
    memory = deque()
    with ProcessPoolExecutor(SHARDS) as pool:
        for number in range(rounds):
            # The pool sends its arguments later, by when learning has begun to change the layers.
            frozen = [layer.copy() for layer in layers]
            playing = [
                pool.submit(play, rules, frozen, now, (seed, number, shard))
                for shard, now in enumerate(duels)
            ]
            if memory:
                rate = full_rate * min(1, number / 10) * max(0.004, 1 - number / rounds) ** 1.5
                for _ in range(STEPS):
                    inputs, worths = random_batch(random, memory)
                    learn(layers, optimizers, inputs, worths, rate)

            results = [future.result() for future in playing]
            duels = [played.after for played in results]
            memory.extend(results)
            while len(memory) > SHARDS * (3 + number // 20):
                memory.popleft()
            if number % 50 == 0 or number == rounds - 1:
                report(rules, number, layers, duels[0])
                np.savez_compressed(path, *(layer.astype(np.float16) for layer in layers))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", nargs="?", choices=COURSES, default="printed")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out")
    arguments = parser.parse_args()
    course = COURSES[arguments.course]
    if arguments.rounds:
        course = course._replace(rounds=arguments.rounds)
    train(course, arguments.seed, arguments.out or FOLDER / network_file(course.rules))


if __name__ == "__main__":
    main()
