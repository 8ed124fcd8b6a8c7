"""A fast copy of the rules of a turn, on many positions at once. A test holds it equal to the real ones.

A position is a column of numbers: the mover's four Stats and Feint, the foe's, and the foe's Dodge.
`now` is an array of such columns. A position after a move is as the next mover sees it, so the wizard who
moved is then in the foe's rows.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.astral.content import STATS, Rules, Stat
from engine.astral.duel.actions import ROLLED, feint_factor
from engine.astral.events import RolledAction
from engine.astral.state import Duel, Stance

Array: TypeAlias = NDArray[Any]
"""An array of float32, which holds every whole number that a duel can reach."""

ARMOR, POWER, TECHNIQUE, QUICKNESS, FEINT = range(5)
FOE = 5
"""Add this to one of the mover's rows for the foe's."""
DODGE = 10
ROWS = 11
MOVER_STATS = slice(0, 4)
FOE_STATS = slice(FOE, FOE + 4)
ACTIONS = tuple(ROLLED)
TRANSFORMS = np.array(
    [(source, target) for source in range(4) for target in range(4) if target not in (source, TECHNIQUE)]
)
"""The rows of the source and the target of each kind of Transform."""
_SOURCES = TRANSFORMS[:, 0]
_TARGETS = TRANSFORMS[:, 1]
_GAINS = (np.eye(4, dtype=np.float32)[_TARGETS] - np.eye(4, dtype=np.float32)[_SOURCES]).T
"""For each Stat and each kind of Transform, what one point moved adds to the Stat: 1, -1 or 0."""


def position(mover: Stance, foe: Stance) -> Array:
    numbers = [
        *(mover.stats[stat] for stat in STATS),
        mover.feint,
        *(foe.stats[stat] for stat in STATS),
        foe.feint,
        foe.dodge,
    ]
    return np.array(numbers, np.float32)[:, None]


def position_of(duel: Duel) -> Array:
    return position(duel.mover.stance, duel.foe.stance)


def passed(now: Array) -> Array:
    """Return the positions after a turn that changes nothing."""
    after = np.zeros_like(now)
    after[:FOE] = now[FOE:DODGE]
    after[FOE_STATS] = now[MOVER_STATS]
    return after


def edge(now: Array, action: RolledAction) -> Array:
    """Return by how much the mover's bonuses to a roll-off exceed the foe's."""
    mine = STATS.index(ROLLED[action].mover)
    theirs = STATS.index(ROLLED[action].foe)
    lead: Array = now[mine] + now[FEINT] - now[FOE + theirs] - now[DODGE]
    return lead


def chance(lead: Array, margin: Array | float, die: int) -> Array:
    """Return the chance of winning a roll-off by that margin or more."""
    short = np.clip(margin - lead, 1 - die, die)
    # The difference of two dice is a triangle, so the smaller tail is a triangular number.
    tail = np.where(short > 0, die - short, die + short - 1)
    ways = tail * (tail + 1) / (2 * die * die)
    return np.asarray(np.where(short > 0, ways, 1 - ways), np.float32)


def wipes_out(now: Array, die: int) -> Array:
    """Return the chance that an Attack ends the duel."""
    return chance(edge(now, "attack"), now[FOE_STATS].sum(0), die)


def won(now: Array, action: RolledAction, margins: Array, rules: Rules) -> Array:
    """Return the positions after winning the roll-off by each margin. Every position has a row of them."""
    after = np.repeat(passed(now)[:, :, None], margins.shape[1], 2)
    if action == "attack":
        left = margins
        for stat in map(STATS.index, rules.damage_order):
            lost = np.minimum(after[stat], left)
            after[stat] -= lost
            left = left - lost
    elif action == "confuse":
        after[TECHNIQUE] -= np.clip(after[TECHNIQUE] - rules.confuse_floor, 0, rules.confuse_takes)
    elif action == "dodge":
        after[DODGE] = np.minimum(margins, rules.most_bonus)

    if factor := feint_factor(action, rules):
        if not rules.feint_chains:
            margins = np.maximum(1, margins - now[FEINT][:, None])
        after[FOE + FEINT] = np.minimum(factor * margins, rules.most_bonus)
    return after


def most_movable(now: Array) -> Array:
    """Return the most points that each kind of Transform can move, in a row for each position."""
    return np.transpose(np.minimum(now[_SOURCES], now[TECHNIQUE]))


def transformed(now: Array, kinds: NDArray[np.intp], points: Array) -> Array:
    """Return the positions after each Transform. Every position has a row of kinds and of points."""
    after = np.repeat(passed(now)[:, :, None], points.shape[1], 2)
    for stat in range(4):
        after[FOE + stat] += points * _GAINS[stat][kinds]
    return after


def transformed_once(now: Array, source: Stat, target: Stat, points: int) -> Array:
    """Return the positions after the same single Transform."""
    after = passed(now)
    after[FOE + STATS.index(source)] -= points
    after[FOE + STATS.index(target)] += points
    return after


class Spread(NamedTuple):
    """The margins of a success that leaves the foe standing, and the chance that each stands for."""

    margins: Array
    weights: Array


@cache
def _gauss_nodes(count: int) -> tuple[Array, Array]:
    places, weights = np.polynomial.legendre.leggauss(count)
    return ((places + 1) / 2).astype(np.float32), weights.astype(np.float32)


def spread(now: Array, action: RolledAction, die: int, nodes: int) -> Spread:
    """Return the margins to try for a success.

    With 0 `nodes` that is every margin. Otherwise Gauss's rule picks that many on each side of the likeliest.
    """
    lead = edge(now, action)[:, None]
    low = np.maximum(1, lead + 1 - die)
    high = lead + die - 1
    if action == "attack":
        high = np.minimum(high, now[FOE_STATS].sum(0)[:, None] - 1)
    mass = np.maximum(0, chance(lead, low, die) - chance(lead, high + 1, die))
    if not nodes:
        margins = low + np.arange(2 * die - 1, dtype=np.float32)
        possible = margins <= high
        ways = np.where(possible, die - np.abs(margins - lead), 0)
        return Spread(np.where(possible, margins, 0), ways / die**2)

    start = low - 0.5
    end = np.maximum(high + 0.5, start)
    middle = np.where((start < lead) & (lead < end), lead, (start + end) / 2)
    halves = ((start, middle), (middle, end))
    places, shares = _gauss_nodes(nodes)
    margins = np.hstack([first + (last - first) * places for first, last in halves])
    widths = np.hstack([(last - first) * shares for first, last in halves])
    weights = widths * np.maximum(die - np.abs(margins - lead), 0.01)
    total = np.maximum(weights.sum(1, keepdims=True), 1e-9)
    return Spread(np.where(mass > 0, margins, 0), weights * mass / total)
