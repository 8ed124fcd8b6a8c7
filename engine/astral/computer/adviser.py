"""Playing from a stream of positions, with no turn numbers and no record of the moves between them."""

from collections import deque

import numpy as np

from engine.astral.computer import exploiting, positions
from engine.astral.computer.analysis import Analyst, Move, Worth, hurried
from engine.astral.computer.habits import KINDS, Reading, Sighting
from engine.astral.computer.positions import DODGE, FEINT, FOE, FOE_STATS, MOVER_STATS, Array
from engine.astral.content import Rules
from engine.astral.events import RolledAction


class Adviser:
    """Picks moves. It knows a standoff by the same Stats recurring, and the foe by what changes between."""

    def __init__(self, analyst: Analyst) -> None:
        self.analyst = analyst
        self.reading = Reading(analyst.network, analyst.rules)
        self._waited_at: deque[bytes] = deque(maxlen=40)
        self._last: tuple[Array, Move] | None = None

    def best(self, now: Array) -> Worth:
        if self._last and (seen := reply_between(*self._last, now, self.analyst.rules)):
            self.reading.see([seen])
        best = self._without_standoff(now, exploiting.against(self.analyst, self.reading).worths(now))
        self._last = now, best.move
        return best

    def _without_standoff(self, now: Array, worths: list[Worth]) -> Worth:
        if worths[0].move.action in ("attack", "feint"):
            return worths[0]
        stats = now[MOVER_STATS].tobytes() + now[FOE_STATS].tobytes()
        repeats_too_many = self._waited_at.count(stats) - 2
        self._waited_at.append(stats)
        if repeats_too_many <= 0:
            return worths[0]
        return hurried(worths, 10 ** min(repeats_too_many, 3))[0]


def reply_between(before: Array, move: Move, now: Array, rules: Rules) -> Sighting | None:
    """Work out what the foe did, if `move` and one reply lead from `before` to `now`.

    Give None if they cannot, as when a new duel has begun, or if the reply failed and so left no trace.
    """
    if (before == now).all():
        return None
    for between in _outcomes(before, move, now, rules):
        if (positions.passed(between) == now).all():
            return None
        for action in positions.ACTIONS:
            if (_success(between, action, now, rules) == now).all():
                return Sighting(between, KINDS.index(action))
        if _is_transform(between, now):
            return Sighting(between, KINDS.index("transform"))
    return None


def _outcomes(before: Array, move: Move, now: Array, rules: Rules) -> list[Array]:
    """List the positions that the foe may have faced after a move, given the one after their reply."""
    if move.action == "transform":
        return [move.transformed(before)]
    if move.action == "attack" or move.action == "confuse" or move.action == "feint":
        # Seen from the foe's side, `now` holds the damage and the bonus that the move brought.
        turned = positions.passed(now)
        turned[FOE + FEINT] = now[FEINT]
        return [positions.passed(before), _success(before, move.action, turned, rules)]
    # A Dodge has lapsed by now, so there is no telling how large a one the foe faced.
    return []


def _success(before: Array, action: RolledAction, after: Array, rules: Rules) -> Array:
    """Return the position after an action succeeds, by the margin that `after` points to."""
    damage = before[FOE_STATS].sum() - after[MOVER_STATS].sum()
    margin = damage if action == "attack" else 1
    won = positions.won(before, action, np.full((1, 1), max(1, margin), np.float32), rules)[:, :, 0]
    # A bonus may be of any size, but a success leaves one.
    for row in (FOE + FEINT, DODGE):
        if won[row, 0] and after[row, 0]:
            won[row] = after[row]
    return won


def _is_transform(before: Array, after: Array) -> bool:
    shift = (after - positions.passed(before))[:, 0]
    return bool(np.count_nonzero(shift) == np.count_nonzero(shift[FOE_STATS]) == 2 and shift.sum() == 0)
