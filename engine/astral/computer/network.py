"""A small network that guesses, for each kind of move, the mover's chance of winning."""

from collections.abc import Sequence

import numpy as np

from engine.astral.computer.positions import DODGE, FEINT, FOE, Array

LARGEST = 700
"""Wizards with more points are judged as if both were scaled down to this."""
_CHUNK = 2_048


def _odds(lead: Array) -> Array:
    near = np.clip(lead, -1, 1)
    odds: Array = near - near * np.abs(near) / 2
    return odds


def _mean_margin(lead: Array) -> Array:
    short = 1 - np.minimum(np.abs(lead), 1)
    margin: Array = np.maximum(lead, 0) + short * short * short / 6
    return margin


def _threats(own: Array, other: Array, guard: Array | float) -> list[Array]:
    """What one side has, and could do with its next Attack, or with a Feint and then an Attack."""
    (armor, power, technique, quickness, feint), mine, theirs = own, own[:4].sum(0), other[:4].sum(0) + 0.005
    strength, guile = power - other[0], technique - other[3]
    attack, trick = strength + feint - guard, guile + feint - guard
    damage, bonus = _mean_margin(attack), 2 * _mean_margin(trick)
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
    largest = np.maximum(now[:4].sum(0), now[FOE : FOE + 4].sum(0))
    now = now * (LARGEST / np.maximum(largest, LARGEST) / 100)
    mover, foe, dodge = now[:FOE], now[FOE:DODGE], np.minimum(now[DODGE], 20)
    boost = mover[FEINT] - dodge
    return np.stack(
        [
            *_threats(mover, foe, dodge),
            *_threats(foe, mover, 0),
            np.minimum(dodge, 4),
            _odds(mover[2] - foe[2] + boost) * 2,
            _odds(mover[3] - foe[3] + boost) * 2,
            np.minimum(_mean_margin(mover[3] - foe[3] + boost), 4),
        ]
    )


def sigmoid(logits: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


class Network:
    """Each layer is a matrix whose last column is its bias."""

    def __init__(self, layers: Sequence[Array]) -> None:
        self._layers = [
            (np.ascontiguousarray(one[:, :-1], np.float32), one[:, -1:].astype(np.float32)) for one in layers
        ]

    def _through(self, signal: Array) -> Array:
        for depth, (weights, bias) in enumerate(self._layers):
            signal = weights @ (np.maximum(signal, 0, out=signal) if depth else signal)
            signal += bias
        return signal

    def logits(self, now: Array) -> Array:
        """A row for each of the four rolled actions, and one for the best Transform."""
        # In pieces that stay in the processor's cache.
        starts = range(0, max(1, now.shape[1]), _CHUNK)
        return np.hstack([self._through(features(now[:, start : start + _CHUNK])) for start in starts])

    def value(self, now: Array) -> Array:
        return sigmoid(self.logits(now).max(0))
