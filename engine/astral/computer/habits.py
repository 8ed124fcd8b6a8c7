"""Reading a foe: simple habits that they might have, weighed by how well each foretold their moves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.astral.computer import positions
from engine.astral.computer.analysis import Action
from engine.astral.computer.network import Network
from engine.astral.computer.positions import ACTIONS, FEINT, TECHNIQUE, Array
from engine.astral.content import Rules

KINDS: tuple[Action, ...] = (*ACTIONS, "transform")
"""The kinds of move, in the order of the network's rows."""
_ATTACK, _CONFUSE, _DODGE, _FEINT = map(KINDS.index, ("attack", "confuse", "dodge", "feint"))

_ENOUGH = np.array([-20, -10, 0, 10, 20, 30, 40, 60, 80, np.inf])[:, None]
"""The Attack edges at which a foe might stop Feinting."""
_FAITHFULNESS = np.array([0.6, 0.85, 0.99])
"""How often a foe might follow a habit. Otherwise they play soundly."""
SOUND_AT_FIRST = 0.95
"""The belief that a stranger has no habit."""
FICKLENESS = 0.002
"""The chance that a foe changes their ways between two moves, so that old evidence never binds."""
_NEGLIGIBLE = 0.002
_CLOSE_CALL = 0.1
"""A gap in logits over which a sound player may take either move."""
_SLIPS = 0.08
"""How often a sound player makes any move at all."""
_AS_GOOD_AS_OVER = 3.0
"""The logit past which a move says nothing of its maker, since any would do."""


class Sighting(NamedTuple):
    """A position in which the foe was to move, and the row in `KINDS` of what they did."""

    position: Array
    kind: int


def habitual_moves(now: Array, rules: Rules) -> NDArray[np.intp]:
    """Return the kind of move that each habit makes in each position, in a row for each habit."""
    attack = positions.edge(now, "attack")
    feint = positions.edge(now, "feint")
    needs_more = attack < _ENOUGH
    may_confuse = now[TECHNIQUE] >= rules.confuse_needs
    is_threatened = now[positions.FOE + FEINT] > 0
    return np.vstack(
        [
            # One move, come what may.
            *(np.full(len(attack), kind) for kind in (_ATTACK, _DODGE)),
            np.where(may_confuse, _CONFUSE, _ATTACK),
            # Feint and Attack by turns.
            np.where(now[FEINT] > 0, _ATTACK, _FEINT),
            # Dodge every Feint.
            np.where(is_threatened, _DODGE, _ATTACK),
            # Feint until an Attack looks good enough, whatever the Feint's odds or only if they are better.
            np.where(needs_more, _FEINT, _ATTACK),
            np.where(needs_more & (feint > attack), _FEINT, _ATTACK),
        ]
    )


class Reading:
    """A belief about one foe: that they play soundly, or follow some habit more or less faithfully."""

    def __init__(self, network: Network, rules: Rules) -> None:
        self._network = network
        self._rules = rules
        habits = len(habitual_moves(np.zeros((positions.ROWS, 1), np.float32), rules))
        cases = habits * len(_FAITHFULNESS)
        self._at_first = np.full((habits, len(_FAITHFULNESS)), (1 - SOUND_AT_FIRST) / cases)
        # What these leave of 1 is the belief in sound play.
        self._beliefs = self._at_first

    def see(self, sightings: Sequence[Sighting]) -> None:
        """Weigh the habits by these moves, which come oldest first."""
        if not sightings:
            return
        now = np.hstack([sighting.position for sighting in sightings])
        logits = self._network.logits(now)
        top = logits.max(0)
        leanings = np.exp((logits - top) / _CLOSE_CALL)
        if_sound = (1 - _SLIPS) * leanings / leanings.sum(0) + _SLIPS / len(KINDS)
        foretold = habitual_moves(now, self._rules)
        for index, (_, kind) in enumerate(sightings):
            if abs(top[index]) < _AS_GOOD_AS_OVER:
                self._update(foretold[:, index] == kind, float(if_sound[kind, index]))

    def _update(self, was_right: NDArray[np.bool_], if_sound: float) -> None:
        """Apply Bayes's rule to one move, which a sound player makes with the chance `if_sound`."""
        before = (1 - FICKLENESS) * self._beliefs + FICKLENESS * self._at_first
        after = before * (_FAITHFULNESS * was_right[:, None] + (1 - _FAITHFULNESS) * if_sound)
        self._beliefs = after / (after.sum() + (1 - before.sum()) * if_sound)

    @property
    def confidence(self) -> float:
        """The chance that the foe's next move comes from a habit."""
        return float((self._beliefs @ _FAITHFULNESS).sum())

    def expected(self, now: Array) -> Array:
        """Return the chance that habit makes each kind of move, in a row for each kind."""
        weights = (self._beliefs @ _FAITHFULNESS).astype(np.float32)
        moves = habitual_moves(now, self._rules)
        chances = np.zeros((len(KINDS), now.shape[1]), np.float32)
        each = np.arange(now.shape[1])
        for habit in np.flatnonzero(weights > _NEGLIGIBLE):
            chances[moves[habit], each] += weights[habit]
        return chances
