"""Looking ahead: the mean over the dice, and the best over the moves."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.astral.computer import positions
from engine.astral.computer.network import Network, sigmoid
from engine.astral.computer.positions import ACTIONS, ROWS, SHIFTS, TECHNIQUE, Array
from engine.astral.content import Rules
from engine.astral.events import RolledAction

Judge: TypeAlias = Callable[[Array], Array]
"""The mover's chance of winning in each position."""

TRANSFORM = len(ACTIONS)
NODES: dict[RolledAction, int] = {"attack": 4, "confuse": 1, "dodge": 2, "feint": 5}
DECIDED = 6.0
"""The logit past which a position is not searched."""
RIVALLING = 0.13
"""How far below the best logit a kind of move may be, and still be searched."""


def for_last_mover(judge: Judge, after: Array, wanted: NDArray[np.bool_] | None = None) -> Array:
    if wanted is None:
        return 1 - judge(after.reshape(ROWS, -1)).reshape(after.shape[1:])
    worths = np.zeros(after.shape[1:], np.float32)
    worths[wanted] = 1 - judge(after[:, wanted])
    return worths


def rolled_worth(
    now: Array, action: RolledAction, judge: Judge, rules: Rules, idle: Array, nodes: int
) -> Array:
    """`idle` is the worth of a turn that changes nothing."""
    margins, weights = positions.spread(now, action, rules.die, nodes)
    if action == "confuse":
        weights = weights * (now[TECHNIQUE] >= rules.confuse_needs)[:, None]
    final = positions.wipes_out(now, rules.die) if action == "attack" else np.float32(0)
    worths = for_last_mover(judge, positions.won(now, action, margins, rules), weights > 0)
    worth: Array = (weights * worths).sum(1) + final + (1 - weights.sum(1) - final) * idle
    return worth


class Shift(NamedTuple):
    worth: Array
    kind: NDArray[np.intp]
    points: Array


def likeliest_shift(now: Array, guess: Judge) -> Shift:
    """Every kind of Transform at full and half size, and then two more sizes of the best."""
    most, each = positions.most_movable(now), np.arange(now.shape[1])
    kinds = np.tile(np.arange(len(SHIFTS)), (len(each), 2))
    points = np.hstack([most, np.floor(most / 2)])
    worths = for_last_mover(guess, positions.transformed(now, kinds, points), points > 0)
    best = worths.argmax(1)
    kind = kinds[each, best][:, None].repeat(2, 1)
    shares = np.where(best[:, None] < len(SHIFTS), [0.72, 0.88], [0.28, 0.7]).astype(np.float32)
    near = np.floor(most[each[:, None], kind] * shares)
    worths = np.hstack([worths, for_last_mover(guess, positions.transformed(now, kind, near), near > 0)])
    best = worths.argmax(1)
    return Shift(
        worths[each, best], np.hstack([kinds, kind])[each, best], np.hstack([points, near])[each, best]
    )


def searched(network: Network, rules: Rules, depth: int, now: Array) -> Array:
    """The mover's chance after `depth` more moves, along the two kinds of move that look best at each."""
    if not depth:
        return network.value(now)
    logits = network.logits(now)
    top = logits.max(0)
    values, open_ = sigmoid(top), np.abs(top) < DECIDED
    if not open_.any():
        return values
    now, logits = now[:, open_], logits[:, open_]
    deeper = partial(searched, network, rules, depth - 1)
    wanted = logits >= np.maximum(top[open_] - RIVALLING, np.sort(logits, 0)[-2])
    best = idle = 1 - deeper(positions.passed(now))
    best = best.copy()
    for kind, where in enumerate(wanted):
        if not where.any():
            continue
        here = now[:, where]
        if kind < TRANSFORM:
            nodes = NODES[ACTIONS[kind]] - (depth == 1)
            worth = rolled_worth(here, ACTIONS[kind], deeper, rules, idle[where], max(1, nodes))
        else:
            worth, shift, points = likeliest_shift(here, network.value)
            if depth > 1:
                worth = for_last_mover(deeper, positions.transformed(here, shift[:, None], points[:, None]))[
                    :, 0
                ]
        best[where] = np.maximum(best[where], worth)
    values[open_] = best
    return values


def judge_at(network: Network, rules: Rules, depth: int) -> Judge:
    return partial(searched, network, rules, depth)
