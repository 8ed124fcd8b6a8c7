"""What each move is worth in one position, and which to make."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.astral.computer import positions, search
from engine.astral.computer.network import Network
from engine.astral.computer.positions import ACTIONS, FEINT, FOE, POWER, SHIFTS, TECHNIQUE, Array
from engine.astral.content import STATS, Rules, Stat
from engine.astral.events import RolledAction

DEPTH = 3
SIZES = 120
"""With more points to move than this, Transforms are tried in even steps, and then every size near the
best.
"""
FINALISTS = 6
CLOSE = 0.03
"""A move this near the best at one move's depth is searched deeper."""
MOST_ROLLED = 2
"""In play, no more of the rolled actions than this are searched deeper, which bounds the time."""
URGENCY = 0.002
"""The most winning chance that is given up to get on with the duel."""
STANDOFF = 8
"""The multiple of URGENCY that is given up to leave a standoff, which wins the favourite nothing."""


class Move(NamedTuple):
    action: str
    source: Stat = "armor"
    target: Stat = "power"
    points: int = 0

    @property
    def command(self) -> str:
        return (
            f"transform {self.source} {self.target} {self.points}"
            if self.action == "transform"
            else self.action
        )

    def __str__(self) -> str:
        if self.action != "transform":
            return self.action.title()
        return (
            f"Shift {self.points} {self.source.title()} to {self.target.title()}" if self.points else "Pass"
        )


class Worth(NamedTuple):
    """`progress`, at most 1, is how far the move gets the duel towards an end."""

    move: Move
    chance: float
    progress: float = 0

    @property
    def appeal(self) -> float:
        return self.chance + URGENCY * self.progress


def hurried(worths: Sequence[Worth], haste: float) -> list[Worth]:
    """In the order of one who gives up that many times more to get the duel over."""
    return sorted(
        (one._replace(progress=one.progress * haste) for one in worths), key=lambda one: -one.appeal
    )


class Analyst:
    def __init__(self, network: Network, rules: Rules) -> None:
        self.network, self.rules = network, rules

    def worths(
        self, now: Array, depth: int = DEPTH, also: Sequence[Move] = (), close: float = CLOSE
    ) -> list[Worth]:
        """Each legal action and the best Transforms, the one to play first. `also` are searched
        whatever they seem.
        """
        actions = [
            one for one in ACTIONS if one != "confuse" or now[TECHNIQUE, 0] >= self.rules.confuse_needs
        ]
        moves = list(dict.fromkeys([*map(Move, actions), *self._shifts(now), *also]))
        chances = self._chances(now, moves, 1)
        if depth > 1 and positions.wipes_out(now, self.rules.die)[0] < 1:
            rivals = sorted(
                (one for one in moves if chances[one] >= max(chances.values()) - close),
                key=lambda one: -chances[one],
            )
            slowest = [one for one in rivals if one.action != "transform"][MOST_ROLLED:] * (depth == DEPTH)
            deep = list(dict.fromkeys([*(one for one in rivals if one not in slowest), *also]))
            found = self._chances(now, deep, depth)
            # The rest keep their distance from the best, so that one scale serves all.
            drift = max(found.values()) - max(chances.values())
            chances = {one: found.get(one, chance + drift) for one, chance in chances.items()}
        worths = (
            Worth(one, min(1.0, max(0.0, chance)), self._progress(now, one, chance))
            for one, chance in chances.items()
        )
        return sorted(worths, key=lambda one: -one.appeal)

    def _chances(self, now: Array, moves: Sequence[Move], depth: int) -> dict[Move, float]:
        judge, found = search.judge_at(self.network, self.rules, depth - 1), {}
        idle = 1 - judge(positions.passed(now))
        for action in (one for one in ACTIONS if Move(one) in moves):
            nodes = search.NODES[action] + 1 if depth > 2 else 0 if depth == 1 else 12
            found[Move(action)] = float(search.rolled_worth(now, action, judge, self.rules, idle, nodes)[0])
        if shifts := [one for one in moves if one.action == "transform"]:
            after = np.hstack([positions.shifted(now, *one[1:]) for one in shifts])
            found |= dict(zip(shifts, (1 - judge(after)).tolist(), strict=True))
        return found

    def _shifts(self, now: Array) -> list[Move]:
        """The best size of each of the best kinds, with the full size and two neighbours of the very best."""
        most = positions.most_movable(now)[0]
        best = [self._best_size(now, kind, int(most[kind])) for kind in range(len(SHIFTS)) if most[kind] >= 1]
        if not best:
            return []
        best.sort(reverse=True)
        _, kind, points = best[0]
        step, top = max(1, int(most[kind]) // 10), int(most[kind])
        near = [(kind, size) for size in (top, points - step, points + step) if 0 < size <= top]
        chosen = [*((kind, points) for _, kind, points in best[: FINALISTS - 3]), *near]
        return [
            Move("transform", STATS[SHIFTS[kind, 0]], STATS[SHIFTS[kind, 1]], points)
            for kind, points in chosen
        ]

    def _best_size(self, now: Array, kind: int, most: int) -> tuple[float, int, int]:
        low, high = 1, most
        while True:
            sizes = np.unique(np.linspace(low, high, min(SIZES, high - low + 1)).round()).astype(np.float32)[
                None
            ]
            after = positions.transformed(now, np.full(sizes.shape, kind), sizes)
            worths = search.for_last_mover(self.network.value, after)[0]
            # Of sizes that differ by less than the network can tell, the largest gets on with it.
            place = int((worths + URGENCY / 10 * sizes[0] / most).argmax())
            if high - low < SIZES:
                return float(worths[place]), kind, int(sizes[0, place])
            low, high = int(sizes[0, max(0, place - 1)]), int(sizes[0, min(place + 1, sizes.shape[1] - 1)])

    def _stands_off(self, now: Array, move: Move) -> bool:
        """Whether it is a Transform that is likely to be answered with one, and could be made again."""
        if move.action != "transform" or move.source == "technique":
            return False
        replies = self.network.logits(positions.shifted(now, *move[1:]))[:, 0]
        return bool(replies[search.TRANSFORM] > replies.max() - 0.04)

    def _progress(self, now: Array, move: Move, chance: float) -> float:
        def succeeds(action: RolledAction) -> float:
            return float(positions.chance(positions.edge(now, action), 1, self.rules.die)[0])

        if move.action == "attack":
            return 0.6 * succeeds("attack") + 0.4 * float(positions.wipes_out(now, self.rules.die)[0]) - 0.05
        if move.action == "feint":
            return 0.4 * succeeds("feint") - 0.06
        if move.action == "dodge" and not now[FOE + FEINT, 0]:
            # With no Feint to waste, a Dodge only puts the position off.
            return -STANDOFF
        if (
            chance > 0.45
            and max(succeeds("attack"), succeeds("feint")) > 0.02
            and self._stands_off(now, move)
        ):
            return -STANDOFF * 4 * chance * (1 - chance) - 1
        if move.action == "transform" and move.target == STATS[POWER] and move.source != "technique":
            return 0.2 * (1 - succeeds("attack")) * move.points / max(1, float(now[TECHNIQUE, 0]))
        return -1 if move.action == "transform" else -0.5


class Adviser:
    """For callers that give no turn number: it knows a standoff by the same Stats coming round again."""

    def __init__(self, analyst: Analyst) -> None:
        self.analyst = analyst
        self.waited: deque[bytes] = deque(maxlen=40)

    def best(self, now: Array) -> Worth:
        worths, stats = self.analyst.worths(now), now[[*range(4), *range(FOE, FOE + 4)]].tobytes()
        if worths[0].move.action in ("attack", "feint"):
            return worths[0]
        again = self.waited.count(stats) - 2
        self.waited.append(stats)
        return hurried(worths, 10 ** min(again, 3))[0] if again > 0 else worths[0]
