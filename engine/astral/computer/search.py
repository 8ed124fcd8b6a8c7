"""Looking ahead: the mean over the dice, and the best over the moves."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.astral.computer import positions
from engine.astral.computer.network import Network, sigmoid
from engine.astral.computer.positions import ACTIONS, ROWS, TECHNIQUE, TRANSFORMS, Array
from engine.astral.content import Rules
from engine.astral.duel.actions import feint_factor
from engine.astral.events import RolledAction

Judge: TypeAlias = Callable[[Array], Array]
"""A function that gives the mover's chance of winning in each position."""

TRANSFORM_ROW = len(ACTIONS)
"""The row of the network's output that is for the best Transform."""
NODES: dict[RolledAction, int] = {"attack": 4, "confuse": 4, "dodge": 3, "feint": 5}
"""How many margins to try on each side of the likeliest."""
DECIDED = 6.0
"""The logit past which a position is not searched."""
RIVALLING = 0.13
"""How far below the best logit a kind of move may be, and still be searched."""


def for_last_mover(judge: Judge, after: Array, wanted: NDArray[np.bool_] | None = None) -> Array:
    """Return the winning chance of whoever has just moved. Positions that are not `wanted` get 0."""
    if wanted is None:
        return 1 - judge(after.reshape(ROWS, -1)).reshape(after.shape[1:])
    worths = np.zeros(after.shape[1:], np.float32)
    worths[wanted] = 1 - judge(after[:, wanted])
    return worths


def rolled_worth(
    now: Array, action: RolledAction, judge: Judge, rules: Rules, idle: Array, nodes: int
) -> Array:
    """Return the mover's chance of winning with an action. `idle` is their chance if it fails."""
    if action == "confuse" and not feint_factor(action, rules):
        # Every margin does the same, so one stands for all.
        weights = positions.chance(positions.edge(now, action), 1, rules.die)[:, None]
        margins = np.ones_like(weights)
    else:
        margins, weights = positions.spread(now, action, rules.die, nodes)
    if action == "confuse":
        allowed = now[TECHNIQUE] >= rules.confuse_needs
        weights = np.where(allowed[:, None], weights, 0)
    wipe_out = positions.wipes_out(now, rules.die) if action == "attack" else np.float32(0)
    worths = for_last_mover(judge, positions.won(now, action, margins, rules), weights > 0)
    worth: Array = (weights * worths).sum(1) + wipe_out + (1 - weights.sum(1) - wipe_out) * idle
    return worth


class BestTransform(NamedTuple):
    """For each position, the worth, kind and size of its best Transform."""

    worth: Array
    kind: NDArray[np.intp]
    points: Array


def best_transform(now: Array, judge: Judge) -> BestTransform:
    """Try every kind of Transform at full and half size, and then two more sizes of the best."""
    most = positions.most_movable(now)
    each = np.arange(now.shape[1])
    kinds = np.tile(np.arange(len(TRANSFORMS)), (len(each), 2))
    points = np.hstack([most, np.floor(most / 2)])
    worths = for_last_mover(judge, positions.transformed(now, kinds, points), points > 0)

    best = worths.argmax(1)
    near_kinds = kinds[each, best][:, None].repeat(2, 1)
    full_size_won = best[:, None] < len(TRANSFORMS)
    shares = np.where(full_size_won, [0.72, 0.88], [0.28, 0.7]).astype(np.float32)
    near_points = np.floor(most[each[:, None], near_kinds] * shares)
    near_worths = for_last_mover(judge, positions.transformed(now, near_kinds, near_points), near_points > 0)

    worths = np.hstack([worths, near_worths])
    kinds = np.hstack([kinds, near_kinds])
    points = np.hstack([points, near_points])
    best = worths.argmax(1)
    return BestTransform(worths[each, best], kinds[each, best], points[each, best])


def look_ahead(network: Network, rules: Rules, depth: int, now: Array) -> Array:
    """Return the mover's chance by a search of `depth` moves, along the two kinds that look best at each."""
    if depth == 0:
        return network.value(now)
    return best_worth(network, rules, depth, judge_at(network, rules, depth - 1), now)


def best_worth(network: Network, rules: Rules, depth: int, deeper: Judge, now: Array) -> Array:
    """Return the mover's chance with their best move, when `deeper` judges what each leads to."""
    logits = network.logits(now)
    top = logits.max(0)
    values = sigmoid(top)
    undecided = np.abs(top) < DECIDED
    if not undecided.any():
        return values

    now = now[:, undecided]
    logits = logits[:, undecided]
    second_best = np.sort(logits, 0)[-2]
    wanted = logits >= np.maximum(top[undecided] - RIVALLING, second_best)
    idle = 1 - deeper(positions.passed(now))
    best = idle.copy()
    for row, where in enumerate(wanted):
        if not where.any():
            continue
        here = now[:, where]
        if row == TRANSFORM_ROW:
            worth = _transform_worth(here, network, deeper, depth)
        else:
            action = ACTIONS[row]
            nodes = NODES[action] if depth > 1 else max(1, NODES[action] - 1)
            worth = rolled_worth(here, action, deeper, rules, idle[where], nodes)
        best[where] = np.maximum(best[where], worth)
    values[undecided] = best
    return values


def _transform_worth(now: Array, network: Network, deeper: Judge, depth: int) -> Array:
    """Pick a Transform without searching, and search on from that one."""
    if depth == 1:
        return best_transform(now, deeper).worth
    best = best_transform(now, network.value)
    after = positions.transformed(now, best.kind[:, None], best.points[:, None])
    return for_last_mover(deeper, after)[:, 0]


def judge_at(network: Network, rules: Rules, depth: int) -> Judge:
    return partial(look_ahead, network, rules, depth)
