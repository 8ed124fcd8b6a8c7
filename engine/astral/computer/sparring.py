"""Quick duels in bulk, to learn what a style's slips and tastes will cost it."""

import numpy as np

from engine.astral.computer import positions, search
from engine.astral.computer.analysis import Analyst
from engine.astral.computer.habits import KINDS
from engine.astral.computer.network import sigmoid
from engine.astral.computer.opponent import tastes
from engine.astral.computer.positions import ACTIONS, MOVER_STATS, TECHNIQUE, Array
from engine.astral.content import PlayingStyle

DUELS = 200
TURNS = 20
"""Duels are cut off here, when few are still in doubt."""
_FLAWLESS = PlayingStyle("", "", 1)


def thrown_away(analyst: Analyst, starts: Array, style: PlayingStyle, leads: Array) -> Array:
    """Return the winning chance that a style gives away to a sound foe, in a duel from each position.

    `leads` says in which of them the style moves first. Adding up the cost of its choices, rather than
    counting wins, leaves out most of the dice's noise.
    """
    random = np.random.default_rng(0)
    now = starts.repeat(DUELS, 1)
    its_turn = leads.repeat(DUELS)
    duels = np.arange(now.shape[1])
    lost = np.zeros(len(duels))
    for _ in range(TURNS):
        chances = sigmoid(analyst.network.logits(now))
        its_kinds = _choices(analyst, now, chances, style, random)
        kinds = np.where(its_turn, its_kinds, _choices(analyst, now, chances, _FLAWLESS, random))
        costs = chances.max(0) - chances[kinds, np.arange(len(kinds))]
        lost[duels] += np.where(its_turn, costs, 0)
        now = _after(analyst, now, kinds, random)
        goes_on = now[MOVER_STATS].any(0)
        now, its_turn, duels = now[:, goes_on], ~its_turn[goes_on], duels[goes_on]
    means: Array = lost.reshape(-1, DUELS).mean(1)
    return means


def _choices(
    analyst: Analyst, now: Array, chances: Array, style: PlayingStyle, random: np.random.Generator
) -> Array:
    """Pick a kind of move in each position, as `opponent.choose_move` does in one."""
    top = chances.max(0)
    errors = tastes(style, now, analyst.rules) + style.blur * random.normal(size=chances.shape)
    appeal = chances + 4 * top * (1 - top) * errors / 100
    overlooks = np.array([[0 if kind == "attack" else style.overlooks.get(kind, 0)] for kind in KINDS])
    appeal[random.random(chances.shape) < overlooks] = -np.inf
    appeal[KINDS.index("confuse"), now[TECHNIQUE] < analyst.rules.confuse_needs] = -np.inf
    kinds: Array = appeal.argmax(0)
    return kinds


def _after(analyst: Analyst, now: Array, kinds: Array, random: np.random.Generator) -> Array:
    """Make a move of that kind in each position, and roll its dice."""
    rules = analyst.rules
    after = positions.passed(now)
    mine, theirs = random.integers(rules.die, size=(2, len(kinds)))
    for kind, action in enumerate(ACTIONS):
        margins = (positions.edge(now, action) + mine - theirs).astype(np.float32)
        won = (kinds == kind) & (margins > 0)
        after[:, won] = positions.won(now[:, won], action, margins[won, None], rules)[:, :, 0]
    if (shifts := kinds == search.TRANSFORM_ROW).any():
        here = now[:, shifts]
        best = search.best_transform(here, analyst.network.value)
        after[:, shifts] = positions.transformed(here, best.kind[:, None], best.points[:, None])[:, :, 0]
    return after
