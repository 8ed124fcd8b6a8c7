"""A small network that guesses, for each kind of move, the mover's chance of winning."""

from collections.abc import Sequence

import numpy as np

from engine.astral.computer.positions import (
    ARMOR,
    DODGE,
    FEINT,
    FOE,
    FOE_STATS,
    MOVER_STATS,
    QUICKNESS,
    TECHNIQUE,
    Array,
)

LARGEST = 700
"""Wizards with more points are judged as if both were scaled down to this."""
_CHUNK = 2_048


def _odds(lead: Array) -> Array:
    """Return the chance of winning a roll-off, less a half. A lead is in hundreds of points."""
    near = np.clip(lead, -1, 1)
    odds: Array = near - near * np.abs(near) / 2
    return odds


def _mean_margin(lead: Array) -> Array:
    """Return the mean margin of a roll-off, counting a failure as 0."""
    short = 1 - np.minimum(np.abs(lead), 1)
    margin: Array = np.maximum(lead, 0) + short * short * short / 6
    return margin


def _threats(own: Array, other: Array, guard: Array | float) -> list[Array]:
    """List what one side has, and could do with its next Attack, or with a Feint and then an Attack."""
    armor, power, technique, quickness, feint = own
    mine = own[:FEINT].sum(0)
    theirs = other[:FEINT].sum(0) + 0.005
    # The leads in an Attack and in a Feint: first by Stats alone, and then with the waiting bonuses.
    strength = power - other[ARMOR]
    guile = technique - other[QUICKNESS]
    attack = strength + feint - guard
    trick = guile + feint - guard
    damage = _mean_margin(attack)
    bonus = 2 * _mean_margin(trick)
    return [
        *(stat - 0.5 for stat in (armor, power, technique, quickness)),
        *(np.minimum(stat, technique) for stat in (armor, power, quickness)),
        np.minimum(technique, 0.2) * 5,
        np.sqrt(mine) - 1,
        np.minimum(feint, 8) / 2,
        np.minimum(feint, 1),
        *(_odds(lead) * 2 for lead in (strength, guile, attack, trick, attack - theirs)),
        np.minimum(damage / theirs, 1.5),
        np.minimum(damage, 3),
        np.minimum(bonus, 8) / 2,
        np.clip(attack - theirs, -4, 3) / 2,
        _odds((strength + bonus - theirs) / 2) * 2,
        _odds((strength + 2 * _mean_margin(guile + bonus) - theirs) / 4) * 2,
    ]


def features(now: Array) -> Array:
    """Return the network's inputs. The trained weights depend on their order and on every constant."""
    largest = np.maximum(now[MOVER_STATS].sum(0), now[FOE_STATS].sum(0))
    now = now * (LARGEST / np.maximum(largest, LARGEST) / 100)
    mover = now[:FOE]
    foe = now[FOE:DODGE]
    dodge = np.minimum(now[DODGE], 20)
    boost = mover[FEINT] - dodge
    return np.stack(
        [
            *_threats(mover, foe, dodge),
            *_threats(foe, mover, 0),
            np.minimum(dodge, 4),
            _odds(mover[TECHNIQUE] - foe[TECHNIQUE] + boost) * 2,
            _odds(mover[QUICKNESS] - foe[QUICKNESS] + boost) * 2,
            np.minimum(_mean_margin(mover[QUICKNESS] - foe[QUICKNESS] + boost), 4),
        ]
    )


def sigmoid(logits: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


class Network:
    """Dense layers with ReLU between them. Each is given as a matrix whose last column is its bias."""

    def __init__(self, layers: Sequence[Array]) -> None:
        self._layers = [
            (np.ascontiguousarray(layer[:, :-1], np.float32), layer[:, -1:].astype(np.float32))
            for layer in layers
        ]

    def _forward(self, signal: Array) -> Array:
        for depth, (weights, bias) in enumerate(self._layers):
            if depth > 0:
                np.maximum(signal, 0, out=signal)
            signal = weights @ signal
            signal += bias
        return signal

    def logits(self, now: Array) -> Array:
        """Return a row for each of the four rolled actions, and one for the best Transform."""
        # In pieces that stay in the processor's cache.
        starts = range(0, max(1, now.shape[1]), _CHUNK)
        return np.hstack([self._forward(features(now[:, start : start + _CHUNK])) for start in starts])

    def value(self, now: Array) -> Array:
        """Return the mover's chance of winning in each position."""
        return sigmoid(self.logits(now).max(0))
