"""The three steps of a challenge, each chosen against the best answer to it.

A build is a column of the four Stats.
"""

from collections.abc import Callable
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from engine.astral.computer import search
from engine.astral.computer.analysis import Analyst
from engine.astral.computer.positions import FEINT, FOE, FOE_STATS, MOVER_STATS, ROWS, TECHNIQUE, Array
from engine.astral.content import STATS, PlayingStyle, Rules, Stat
from engine.astral.duel.actions import head_start
from engine.astral.duel.builds import fitted
from engine.astral.state import Stats

_SECOND_STATS: tuple[Stat, ...] = ("armor", "power", "quickness")
_TECHNIQUE_SHARES = (0, 0.1, 0.2, 0.3, 0.42, 0.55, 0.7, 0.85, 1)
_SECOND_SHARES = (0, 0.2, 0.45)
_NUDGES = np.array(
    [np.eye(4)[to] - np.eye(4)[from_] for to, from_ in permutations(range(4), 2)], np.float32
).T
"""Every way to move one point from one Stat to another."""


class Candidates(NamedTuple):
    """Builds, and their owner's chance of winning with each."""

    builds: Array
    chances: Array


def column_of(stats: Stats) -> Array:
    """Turn Stats into a build. Those that are missing are 0."""
    return np.array([[stats.get(stat, 0)] for stat in STATS], np.float32)


def stats_of(build: Array) -> Stats:
    """Turn a build into Stats, leaving out those that are 0."""
    return {stat: int(points) for stat, points in zip(STATS, build, strict=True) if points}


@cache
def _splits(steps: int) -> Array:
    """Return every way to split that many steps among the four Stats, as fractions."""
    first_three = product(range(steps + 1), repeat=3)
    splits = [(*three, steps - sum(three)) for three in first_three if sum(three) <= steps]
    return np.array(splits, np.float32).T / steps


def _least(rules: Rules) -> Array:
    return column_of({stat: rules.least(stat) for stat in STATS})


def _builds_from(shares: Array, magic: int, least: Array) -> Array:
    """Make legal builds, which share out the points above `least` in those proportions."""
    ends = np.round(np.cumsum(shares, 0) / shares.sum(0) * (magic - least.sum()))
    builds: Array = np.diff(ends, axis=0, prepend=0).astype(np.float32) + least
    return builds


def first_positions(analyst: Analyst, challengers: Array, rivals: Array) -> tuple[Array, Array]:
    """Return the position on the first turn for each pair of builds, and whether the challenger moves."""
    challengers, rivals = np.broadcast_arrays(challengers, rivals)
    leads = challengers[TECHNIQUE] > rivals[TECHNIQUE]
    now = np.zeros((ROWS, *leads.shape), np.float32)
    now[MOVER_STATS] = np.where(leads, challengers, rivals)
    now[FOE_STATS] = np.where(leads, rivals, challengers)
    bonus = head_start(analyst.rules)
    now[FEINT] = np.where(leads, bonus, 0)
    now[FOE + FEINT] = np.where(leads, 0, bonus)
    return now, leads


def challengers_chance(analyst: Analyst, challengers: Array, rivals: Array, depth: int = 0) -> Array:
    """Return the challenger's chance of winning for each pair of builds."""
    now, leads = first_positions(analyst, challengers, rivals)
    values = search.look_ahead(analyst.network, analyst.rules, depth, now.reshape(ROWS, -1))
    values = values.reshape(leads.shape)
    return np.where(leads, values, 1 - values)


def completions(rules: Rules, announced: Stats, magic: int, count: int) -> Array:
    """Make up to `count` builds, which split what is left between the challenger's last two Stats."""
    first, second = (stat for stat in STATS if stat not in announced)
    left = max(magic - sum(announced.values()), rules.least(first) + rules.least(second))
    points = np.unique(np.linspace(rules.least(first), left - rules.least(second), count).round())
    rows = {stat: np.full(len(points), given) for stat, given in announced.items()}
    rows[first] = points
    rows[second] = left - points
    return np.array([rows[stat] for stat in STATS], np.float32)


def commitments(analyst: Analyst, announced: Stats, magic: int, rival: Stats) -> Candidates:
    """Judge the challenger's ways to finish their build."""
    builds = completions(analyst.rules, announced, magic, 130)
    return Candidates(builds, challengers_chance(analyst, builds, column_of(rival), 1))


def _answers(rules: Rules, magic: int, technique: int, steps: int) -> Array:
    """Make an even spread of the rival's builds, and those with just enough Technique to move first."""
    least = _least(rules)
    splits = _splits(steps)
    spread = _builds_from(splits, magic, least)
    least[TECHNIQUE] = max(technique, rules.least_technique)
    if least.sum() > magic:
        return spread
    moving_first = _builds_from(splits[:, splits[TECHNIQUE] == 0], magic, least)
    return np.hstack([spread, moving_first])


def _rivals_chance(analyst: Analyst, answers: Array, finishes: Array) -> Array:
    """Return the rival's chance with each answer, against the challenger's best finish."""
    chances: Array = 1 - challengers_chance(analyst, finishes[:, None, :], answers[:, :, None]).max(1)
    return chances


def acceptances(analyst: Analyst, announced: Stats, their_magic: int, magic: int) -> Candidates:
    """Judge the rival's builds, supposing that the challenger then finishes as well as can be."""
    finishes = completions(analyst.rules, announced, their_magic, 9)
    least = _least(analyst.rules)
    builds = _answers(analyst.rules, magic, announced["technique"], 12)
    chances = _rivals_chance(analyst, builds, finishes)
    # Climb from the four best, in ever smaller steps.
    for fraction in (24, 24, 48, 96):
        leaders = builds[:, np.argsort(-chances)[:4], None]
        step = max(1, magic // fraction)
        near = (leaders + _NUDGES[:, None] * step).reshape(4, -1)
        near = near[:, (near >= least).all(0)]
        builds = np.hstack([builds, near])
        chances = np.hstack([chances, _rivals_chance(analyst, near, finishes)])
    return Candidates(builds, chances)


def _openings(rules: Rules, magic: int, their_magic: int) -> list[Stats]:
    """List the announcements that are worth a look."""
    free = magic - rules.least_magic
    found: list[Stats] = []
    for technique_share, stat, second_share in product(_TECHNIQUE_SHARES, _SECOND_STATS, _SECOND_SHARES):
        to_technique = round(free * technique_share)
        to_second = round((free - to_technique) * second_share)
        found.append({"technique": rules.least_technique + to_technique, stat: rules.least(stat) + to_second})
    # With as many points as the rival or more, the challenger may have too much Technique to be matched.
    unmatched = their_magic - 3 * rules.least_stat + 1
    if unmatched <= rules.least_technique + free:
        for stat in _SECOND_STATS:
            found.append({"technique": max(unmatched, rules.least_technique), stat: rules.least(stat)})
    return found


def near_habit(rules: Rules, style: PlayingStyle, magic: int) -> Array:
    """Make the build that a style is drawn to and some around it, or none if it has no such build."""
    if not style.shares:
        return np.zeros((len(STATS), 0), np.float32)
    habit = column_of(fitted(style.shares, magic, {}, rules))
    near = np.hstack([habit, habit + _NUDGES * (magic // 8)])
    return near[:, (near >= _least(rules)).all(0)]


def rough_announcements(
    analyst: Analyst,
    magic: int,
    their_magic: int,
    dislike: Callable[[Array], Array] | None = None,
    more_answers: Array | None = None,
) -> Candidates:
    """Judge the challenger's openings against a few answers. The two Stats that are left open are 0.

    The rival picks the answer with the best chance, less any `dislike` that they have of it.
    """
    rules = analyst.rules
    openings = _openings(rules, magic, their_magic)
    chances = np.zeros(len(openings), np.float32)
    for index, opening in enumerate(openings):
        finishes = completions(rules, opening, magic, 4)
        answers = _answers(rules, their_magic, opening["technique"], 5)
        if more_answers is not None:
            answers = np.hstack([answers, more_answers])
        theirs = _rivals_chance(analyst, answers, finishes)
        appeal = theirs - dislike(answers) if dislike else theirs
        chances[index] = 1 - theirs[appeal.argmax()]
    return Candidates(np.hstack([column_of(opening) for opening in openings]), chances)


def announcements(analyst: Analyst, magic: int, their_magic: int) -> Candidates:
    """Judge the challenger's openings against the best answer. The two Stats that are left open are 0."""
    builds, chances = rough_announcements(analyst, magic, their_magic)
    openings = [stats_of(build) for build in builds.T]
    best = np.argsort(-chances)[:5]
    exact = [1 - acceptances(analyst, openings[index], magic, their_magic).chances.max() for index in best]
    # The rough figures are too hopeful, so none may outrank those looked at closely.
    chances = chances - max(0, chances[best].min() - min(exact))
    chances[best] = exact
    return Candidates(builds, chances)
