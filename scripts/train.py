"""Trains the duel network by self-play, from a fixed seed, and writes content/astral/network.npz."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from content.loader import content_of
from engine.astral.computer import positions, search
from engine.astral.computer.network import Network, features, sigmoid
from engine.astral.computer.positions import ACTIONS, FOE, ROWS, SHIFTS, TECHNIQUE
from engine.astral.game import GAME

RULES = content_of(GAME).rules
HIDDEN = (192, 192, 128)
SHARDS, DUELS = 2, 4_096
STEPS, BATCH, RATE = 12, 2_048, 3e-3
PATIENCE = 0.9995
"""Each move pulls a value this far towards even, so that an endless duel is worth a half."""


def fresh(random, count):
    """Openings of every shape, mostly between new wizards, and otherwise of up to 700 points."""
    kind = random.choice(5, count, p=[0.4, 0.2, 0.22, 0.1, 0.08])
    wide = np.exp(random.uniform(np.log(150), np.log(680), (2, count)))
    close = wide[0] * random.uniform(0.85, 1.15, (2, count))
    magic = np.choose(
        kind, [150, random.uniform(140, 260, (2, count)), close, wide, random.uniform(23, 700, (2, count))]
    )
    shares = random.gamma(random.choice([0.25, 0.6, 1.5, 4], (2, 1, count)), size=(2, 4, count)) + 1e-9
    builds = (
        np.round(shares / shares.sum(1, keepdims=True) * (magic[:, None] - 23))
        + np.array([1, 1, 20, 1])[:, None]
    )
    tied = random.random(count) < 0.1
    builds[0, 1] += np.where(tied, np.maximum(builds[0, 2] - builds[1, 2], 0), 0)
    builds[0, 2] = np.where(tied, np.minimum(builds[0, 2], builds[1, 2]), builds[0, 2])
    swap = (builds[1, TECHNIQUE] > builds[0, TECHNIQUE]) & (random.random(count) < 0.9)
    now = np.zeros((ROWS, count), np.float32)
    now[:4], now[FOE : FOE + 4] = np.where(swap, builds[::-1], builds)
    return now


def play(layers, now, seed):
    """One move of every duel: the inputs, what each kind of move is worth, and the next positions."""
    random, network, count = np.random.default_rng(seed), Network(layers), now.shape[1]

    def judge(after):
        return 0.5 + (network.value(after) - 0.5) * PATIENCE

    idle = 1 - judge(positions.passed(now))
    shift = search.likeliest_shift(now, judge)
    rolled = [
        search.rolled_worth(now, action, judge, RULES, idle, search.NODES[action]) for action in ACTIONS
    ]
    worths = np.clip(np.stack([*rolled, np.maximum(shift.worth, idle)]), 0, 1)

    # The search asks about bad moves too, so some are played.
    wild = random.random(count) < 0.16
    moves = np.where(
        wild,
        random.choice(5, count, p=[0.2, 0.05, 0.13, 0.2, 0.42]),
        (worths + 0.01 * random.gumbel(size=worths.shape)).argmax(0),
    )
    kinds = np.where(wild, random.integers(len(SHIFTS), size=count), shift.kind)
    any_size = np.round(
        positions.most_movable(now)[np.arange(count), kinds] * np.minimum(1, 1.6 * random.random(count))
    )
    after = positions.transformed(
        now, kinds[:, None], np.where(wild, any_size, shift.points).astype(np.float32)[:, None]
    )[:, :, 0]
    luck = (random.integers(RULES.die, size=count) - random.integers(RULES.die, size=count)).astype(
        np.float32
    )
    for kind, action in enumerate(ACTIONS):
        margin = positions.edge(now, action) + luck
        outcome = np.where(
            margin > 0, positions.won(now, action, margin[:, None], RULES)[:, :, 0], positions.passed(now)
        )
        after = np.where(moves == kind, outcome, after)
    decided = np.abs(worths.max(0) - 0.5) > 0.49
    over = (after[:4].sum(0) <= 0) | (random.random(count) < np.where(decided, 0.35, 0.015))
    return features(now).T.copy(), worths.T.copy(), np.where(over, fresh(random, count), after)


class Soap:
    """Adam in the eigenbasis of a layer's gradients, which fits a smooth function far closer than Adam."""

    def __init__(self, shape):
        self.mean, self.square, self.steps = np.zeros(shape, np.float32), np.zeros(shape, np.float32), 0
        self.spreads = [np.zeros((size, size), np.float32) for size in shape]

    def step(self, gradient):
        for spread, product in zip(self.spreads, (gradient @ gradient.T, gradient.T @ gradient), strict=True):
            spread += 0.01 * (product - spread)
        if self.steps % 40 == 0:
            self.left, self.right = (
                np.linalg.eigh(one.astype(float))[1].astype(np.float32) for one in self.spreads
            )
        self.steps += 1
        self.mean += 0.05 * (gradient - self.mean)
        self.square += 0.01 * ((self.left.T @ gradient @ self.right) ** 2 - self.square)
        size = np.sqrt(self.square / (1 - 0.99**self.steps))
        turned = (
            self.left.T
            @ self.mean
            @ self.right
            / (1 - 0.95**self.steps)
            / (size + 1e-3 * size.mean() + 1e-12)
        )
        return self.left @ np.clip(turned, -3, 3) @ self.right.T


def learn(layers, optimizers, inputs, worths, rate):
    signals = [inputs]
    for layer in layers:
        signal = signals[-1] @ layer[:, :-1].T + layer[:, -1]
        signals.append(signal if layer is layers[-1] else np.maximum(signal, 0))
    # Only the moves near the best decide a position's value.
    care = 0.1 + np.exp((worths - worths.max(1, keepdims=True)) / 0.04)
    error = (sigmoid(signals.pop()) - worths) * care / len(inputs)
    for layer, optimizer, signal in zip(layers[::-1], optimizers[::-1], signals[::-1], strict=True):
        gradient = np.hstack([error.T @ signal, error.sum(0)[:, None]])
        error = error @ layer[:, :-1] * (signal > 0)
        layer -= rate * (optimizer.step(gradient) + 0.003 * layer)


def train(rounds, seed, path):
    random = np.random.default_rng(seed)
    duels = [fresh(random, DUELS) for _ in range(SHARDS)]
    sizes = (len(features(duels[0])), *HIDDEN, len(ACTIONS) + 1)
    layers = [
        (random.normal(size=(out, into + 1)) / np.sqrt(into)).astype(np.float32)
        for into, out in pairwise(sizes)
    ]
    optimizers, played = [Soap(layer.shape) for layer in layers], deque()
    with ProcessPoolExecutor(SHARDS) as pool:
        for turn in range(rounds):
            copy = [layer.copy() for layer in layers]
            playing = [pool.submit(play, copy, now, (seed, turn, shard)) for shard, now in enumerate(duels)]
            rate = RATE * min(1, turn / 10) * max(0.004, 1 - turn / rounds) ** 1.5
            for _ in range(STEPS if played else 0):
                picks = [
                    (played[n], random.integers(DUELS, size=BATCH // 32))
                    for n in random.integers(len(played), size=32)
                ]
                batch = (np.vstack([shard[part][rows] for shard, rows in picks]) for part in (0, 1))
                learn(layers, optimizers, *batch, rate)
            results = [one.result() for one in playing]
            duels = [result[2] for result in results]
            played.extend(result[:2] for result in results)
            while len(played) > SHARDS * (3 + turn // 20):
                played.popleft()
            if turn % 50 == 0 or turn == rounds - 1:
                missed = Network(layers).value(duels[0]) - play(layers, duels[0], 0)[1].max(1)
                print(
                    f"round {turn}: "
                    f"values are {100 * np.abs(missed).mean():.3f} points from a move's lookahead",
                    flush=True,
                )
                np.savez_compressed(path, *(layer.astype(np.float16) for layer in layers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_800)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--out", default=Path(__file__).resolve().parent.parent / "content/astral/network.npz"
    )
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.seed, arguments.out)
