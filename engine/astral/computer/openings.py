"""The three steps of a challenge, each chosen against the best answer to it."""

from functools import cache
from itertools import product

import numpy as np

from engine.astral.computer import search
from engine.astral.computer.analysis import Analyst
from engine.astral.computer.positions import FOE, ROWS, TECHNIQUE, Array
from engine.astral.content import STATS, Rules
from engine.astral.state import Stats

OTHERS = (0, 1, 3)
"""The rows of the Stats that are not Technique."""


@cache
def _shares(steps: int) -> Array:
    """Every way to split that many steps among four, as fractions."""
    splits = [
        (*three, steps - sum(three)) for three in product(range(steps + 1), repeat=3) if sum(three) <= steps
    ]
    return np.array(splits, np.float32).T / steps


def _least(rules: Rules) -> Array:
    return np.array([rules.least(stat) for stat in STATS], np.float32)[:, None]


def _whole(shares: Array, magic: int, least: Array) -> Array:
    """Legal builds in those proportions of the points that are free."""
    ends = np.round(np.cumsum(shares, 0) / shares.sum(0) * (magic - least.sum()))
    builds: Array = np.diff(ends, axis=0, prepend=0).astype(np.float32) + least
    return builds


def challengers_chance(analyst: Analyst, challengers: Array, rivals: Array, depth: int = 0) -> Array:
    """For builds, column by column."""
    challengers, rivals = np.broadcast_arrays(challengers, rivals)
    leads = challengers[TECHNIQUE] > rivals[TECHNIQUE]
    now = np.zeros((ROWS, *leads.shape), np.float32)
    now[:4], now[FOE : FOE + 4] = np.where(leads, challengers, rivals), np.where(leads, rivals, challengers)
    values = search.searched(analyst.network, analyst.rules, depth, now.reshape(ROWS, -1)).reshape(
        leads.shape
    )
    return np.where(leads, values, 1 - values)


def completions(rules: Rules, announced: Stats, magic: int, count: int) -> Array:
    """Up to that many splits of the challenger's last two Stats."""
    first, second = (stat for stat in STATS if stat not in announced)
    left = max(magic - sum(announced.values()), rules.least(first) + rules.least(second))
    points = np.unique(np.linspace(rules.least(first), left - rules.least(second), count).round())
    rows = {first: points, second: left - points} | {
        stat: np.full(len(points), given) for stat, given in announced.items()
    }
    return np.array([rows[stat] for stat in STATS], np.float32)


def commitments(analyst: Analyst, announced: Stats, magic: int, rival: Stats) -> tuple[Array, Array]:
    """The challenger's builds, and their chance with each."""
    builds = completions(analyst.rules, announced, magic, 130)
    return builds, challengers_chance(
        analyst, builds, np.array([[rival[stat]] for stat in STATS], np.float32), 1
    )


def _answers(rules: Rules, magic: int, technique: int, steps: int) -> Array:
    """An even spread of builds, and those with just enough Technique to move first."""
    least, shares = _least(rules), _shares(steps)
    builds = _whole(shares, magic, least)
    least[TECHNIQUE] = max(technique, rules.least_technique)
    return (
        builds
        if least.sum() > magic
        else np.hstack([builds, _whole(shares[:, shares[TECHNIQUE] == 0], magic, least)])
    )


def _rivals_chance(analyst: Analyst, answers: Array, finishes: Array) -> Array:
    chances: Array = 1 - challengers_chance(analyst, finishes[:, None, :], answers[:, :, None]).max(1)
    return chances


def acceptances(analyst: Analyst, announced: Stats, their_magic: int, magic: int) -> tuple[Array, Array]:
    """The rival's builds, and their chance with each if the challenger then finishes as well as can be."""
    finishes, least = completions(analyst.rules, announced, their_magic, 9), _least(analyst.rules)
    builds = _answers(analyst.rules, magic, announced["technique"], 12)
    chances = _rivals_chance(analyst, builds, finishes)
    moves = np.array(
        [np.eye(4)[to] - np.eye(4)[from_] for to, from_ in product(range(4), repeat=2) if to != from_],
        np.float32,
    ).T
    for share in (24, 24, 48, 96):
        near = (builds[:, np.argsort(-chances)[:4], None] + moves[:, None] * max(1, magic // share)).reshape(
            4, -1
        )
        near = near[:, (near >= least).all(0)]
        builds, chances = (
            np.hstack([builds, near]),
            np.hstack([chances, _rivals_chance(analyst, near, finishes)]),
        )
    return builds, chances


def announcements(analyst: Analyst, magic: int, their_magic: int) -> tuple[Array, Array]:
    """Technique and one other Stat, the two left open being 0, and the chance with each against the
    best answer.
    """
    rules, found = analyst.rules, []
    free = magic - rules.least_magic
    for share, row, part in product((0, 0.1, 0.2, 0.3, 0.42, 0.55, 0.7, 0.85, 1), OTHERS, (0, 0.2, 0.45)):
        technique = rules.least_technique + round(free * share)
        found.append((technique, row, rules.least(STATS[row]) + round((free - round(free * share)) * part)))
    # With as many points or more, they may have too much Technique to be matched.
    if (unmatched := their_magic - 3 * rules.least_stat + 1) <= rules.least_technique + free:
        found += [(max(unmatched, rules.least_technique), row, rules.least(STATS[row])) for row in OTHERS]
    builds, chances = np.zeros((4, len(found)), np.float32), np.zeros(len(found), np.float32)
    for column, (technique, row, points) in enumerate(found):
        builds[TECHNIQUE, column], builds[row, column] = technique, points
        finishes = completions(rules, {"technique": technique, STATS[row]: points}, magic, 4)
        chances[column] = (
            1 - _rivals_chance(analyst, _answers(rules, their_magic, technique, 5), finishes).max()
        )
    best = np.argsort(-chances)[:5]
    exact = [1 - acceptances(analyst, stats_of(builds[:, one]), magic, their_magic)[1].max() for one in best]
    # The rough figures are too hopeful, so none may outrank those looked at closely.
    chances = chances - max(0, chances[best].min() - min(exact))
    chances[best] = exact
    return builds, chances


def stats_of(build: Array) -> Stats:
    return {stat: int(points) for stat, points in zip(STATS, build, strict=True) if points}
