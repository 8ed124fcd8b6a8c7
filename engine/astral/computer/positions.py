"""A fast copy of the rules of a turn, on many positions at once. A test holds it equal to the real ones.

A position is a column of numbers: the mover's four Stats and Feint, the foe's, and the foe's Dodge.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.astral.content import STATS, Rules, Stat
from engine.astral.duel.actions import ROLLED
from engine.astral.events import RolledAction
from engine.astral.state import Stance

Array: TypeAlias = NDArray[Any]
"""Of float32, which holds every whole number that a duel can reach."""

ARMOR, POWER, TECHNIQUE, QUICKNESS, FEINT = range(5)
FOE, DODGE, ROWS = 5, 10, 11
ACTIONS = tuple(ROLLED)
SHIFTS = np.array(
    [(source, target) for source in range(4) for target in range(4) if target not in (source, TECHNIQUE)]
)
"""The source and target of each kind of Transform."""


def position(mover: Stance, foe: Stance) -> Array:
    numbers = [
        *(mover.stats[stat] for stat in STATS),
        mover.feint,
        *(foe.stats[stat] for stat in STATS),
        foe.feint,
        foe.dodge,
    ]
    return np.array(numbers, np.float32)[:, None]


def passed(now: Array) -> Array:
    """After a turn that changes nothing, as the next mover sees it."""
    after = np.zeros_like(now)
    after[:FOE], after[FOE : FOE + 4] = now[FOE:DODGE], now[:4]
    return after


def edge(now: Array, action: RolledAction) -> Array:
    mine, theirs = (STATS.index(stat) for stat in ROLLED[action])
    lead: Array = now[mine] + now[FEINT] - now[FOE + theirs] - now[DODGE]
    return lead


def chance(lead: Array, margin: Array | float, die: int) -> Array:
    """Of winning a roll-off by that margin or more."""
    short = np.clip(margin - lead, 1 - die, die)
    tail = np.where(short > 0, die - short, die + short - 1)
    ways = tail * (tail + 1) / (2 * die * die)
    return np.asarray(np.where(short > 0, ways, 1 - ways), np.float32)


def wipes_out(now: Array, die: int) -> Array:
    return chance(edge(now, "attack"), now[FOE : FOE + 4].sum(0), die)


def won(now: Array, action: RolledAction, margins: Array, rules: Rules) -> Array:
    """After winning the roll-off by each of the margins, of which every position has a row."""
    after = np.repeat(passed(now)[:, :, None], margins.shape[1], 2)
    if action == "attack":
        left = margins
        for stat in map(STATS.index, rules.damage_order):
            lost = np.minimum(after[stat], left)
            after[stat] -= lost
            left = left - lost
    elif action == "confuse":
        after[TECHNIQUE] -= np.clip(after[TECHNIQUE] - rules.confuse_floor, 0, rules.confuse_takes)
    elif action == "feint":
        after[FOE + FEINT] = np.minimum(rules.feint_factor * margins, rules.most_bonus)
    else:
        after[DODGE] = np.minimum(margins, rules.most_bonus)
    return after


def most_movable(now: Array) -> Array:
    """For each position, a row with each kind of Transform."""
    return np.transpose(np.minimum(now[SHIFTS[:, 0]], now[TECHNIQUE]))


def transformed(now: Array, kinds: NDArray[np.intp], points: Array) -> Array:
    after = np.repeat(passed(now)[:, :, None], points.shape[1], 2)
    for stat in range(4):
        after[FOE + stat] += (
            points * ((SHIFTS[:, 1] == stat).astype(np.float32) - (SHIFTS[:, 0] == stat))[kinds]
        )
    return after


def shifted(now: Array, source: Stat, target: Stat, points: int) -> Array:
    """After one Transform."""
    after = passed(now)
    after[FOE + STATS.index(source)] -= points
    after[FOE + STATS.index(target)] += points
    return after


class Spread(NamedTuple):
    """The margins of a success that leaves the foe standing, and the chance that each stands for."""

    margins: Array
    weights: Array


@cache
def _nodes(count: int) -> tuple[Array, Array]:
    places, weights = np.polynomial.legendre.leggauss(count)
    return ((places + 1) / 2).astype(np.float32), weights.astype(np.float32)


def spread(now: Array, action: RolledAction, die: int, nodes: int) -> Spread:
    """By Gauss's rule, with that many nodes on each side of the likeliest margin; with 0, every margin."""
    lead = edge(now, action)[:, None]
    low, high = np.maximum(1, lead + 1 - die), lead + die - 1
    if action == "attack":
        high = np.minimum(high, now[FOE : FOE + 4].sum(0)[:, None] - 1)
    mass = np.maximum(0, chance(lead, low, die) - chance(lead, high + 1, die))
    if action == "confuse":
        return Spread(low, mass)
    if not nodes:
        margins = low + np.arange(2 * die - 1, dtype=np.float32)
        weights = (die - np.abs(margins - lead)) * (margins <= high) / die**2
        return Spread(np.where(margins <= high, margins, 0), weights)
    start, end = low - 0.5, np.maximum(high + 0.5, low - 0.5)
    middle = np.where((start < lead) & (lead < end), lead, (start + end) / 2)
    (places, shares), parts = _nodes(nodes), ((start, middle), (middle, end))
    margins = np.hstack([first + (last - first) * places for first, last in parts])
    weights = np.hstack([(last - first) * shares for first, last in parts]) * np.maximum(
        die - np.abs(margins - lead), 0.01
    )
    return Spread(margins * (mass > 0), weights * mass / np.maximum(weights.sum(1, keepdims=True), 1e-9))
