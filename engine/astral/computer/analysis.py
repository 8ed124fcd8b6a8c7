"""What each move is worth in one position, and which to make."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from engine.astral.computer import positions, search
from engine.astral.computer.network import Network
from engine.astral.computer.positions import (
    ACTIONS,
    FEINT,
    FOE,
    TECHNIQUE,
    TRANSFORMS,
    Array,
)
from engine.astral.content import STATS, Rules, Stat
from engine.astral.duel.actions import feint_factor
from engine.astral.events import RolledAction
from engine.astral.offers import transform_offer
from engine.core.commands.offer import Offer

Action: TypeAlias = Literal[RolledAction, "transform", "flee", "draw"]

DEPTH = 3
SIZES = 120
"""With more points to move than this, Transforms are tried in even steps, and then every size near the
best.
"""
BEST_KINDS = 3
"""How many kinds of Transform are weighed against the rolled actions."""
CLOSE = 0.03
"""A move this near the best at one move's depth is searched deeper."""
MOST_ROLLED = 2
"""In play, no more of the rolled actions than this are searched deeper, which bounds the time."""
URGENCY = 0.002
"""The most winning chance that is given up to get on with the duel."""
STANDOFF = 8
"""The multiple of URGENCY that is given up to leave a standoff, which wins the favourite nothing."""


class Move(NamedTuple):
    """What a wizard does with a turn. Only a Transform uses the last three fields."""

    action: Action
    source: Stat = "armor"
    target: Stat = "power"
    points: int = 0

    @property
    def offer(self) -> Offer:
        """The command that makes this move."""
        if self.action == "transform":
            return transform_offer(self.source, self.target, self.points)
        return Offer(self.action.title(), self.action)

    def transformed(self, now: Array) -> Array:
        """Return the position after this move, which is a Transform."""
        return positions.transformed_once(now, self.source, self.target, self.points)

    def __str__(self) -> str:
        if self.action != "transform":
            return self.action.title()
        if not self.points:
            return "Pass"
        return f"Transform {self.points} {self.source.title()} to {self.target.title()}"


class Worth(NamedTuple):
    """A move, and the mover's chance of winning with it."""

    move: Move
    chance: float
    progress: float = 0
    """How far the move gets the duel towards an end. It is at most 1."""

    @property
    def appeal(self) -> float:
        return self.chance + URGENCY * self.progress


class _SizedTransform(NamedTuple):
    chance: float
    kind: int
    points: int


def _by_appeal(worths: Sequence[Worth]) -> list[Worth]:
    return sorted(worths, key=lambda worth: -worth.appeal)


def hurried(worths: Sequence[Worth], haste: float) -> list[Worth]:
    """Rank moves for a player who gives up `haste` times as much as usual to get the duel over."""
    return _by_appeal([worth._replace(progress=worth.progress * haste) for worth in worths])


class Analyst:
    """Judges positions with a network, under one table's rules."""

    def __init__(self, network: Network, rules: Rules) -> None:
        self.network = network
        self.rules = rules

    def worths(
        self, now: Array, depth: int = DEPTH, also: Sequence[Move] = (), close: float = CLOSE
    ) -> list[Worth]:
        """Rank each legal action and the best Transforms, the one to play first.

        The moves in `also` are searched to the full depth, however poor they seem.
        """
        may_confuse = now[TECHNIQUE, 0] >= self.rules.confuse_needs
        rolled = [Move(action) for action in ACTIONS if action != "confuse" or may_confuse]
        moves = list(dict.fromkeys([*rolled, *self._best_transforms(now), *also]))
        chances = self._chances(now, moves, 1)
        if depth > 1 and positions.wipes_out(now, self.rules.die)[0] < 1:
            contenders = list(dict.fromkeys([*_contenders(chances, depth, close), *also]))
            searched = self._chances(now, contenders, depth)
            # The rest keep their distance from the best, so that one scale serves all.
            drift = max(searched.values()) - max(chances.values())
            chances = {move: searched.get(move, chance + drift) for move, chance in chances.items()}
        worths = [
            Worth(move, min(1.0, max(0.0, chance)), self.progress(now, move, chance))
            for move, chance in chances.items()
        ]
        return _by_appeal(worths)

    def foes_judge(self, depth: int) -> search.Judge:
        """Return what judges the positions that a move leads to, by a search of `depth` more moves."""
        return search.judge_at(self.network, self.rules, depth)

    def _chances(self, now: Array, moves: Sequence[Move], depth: int) -> dict[Move, float]:
        judge = self.foes_judge(depth - 1)
        idle = 1 - judge(positions.passed(now))
        chances = {}
        for action in ACTIONS:
            if Move(action) in moves:
                worth = search.rolled_worth(now, action, judge, self.rules, idle, _nodes_at(depth, action))
                chances[Move(action)] = float(worth[0])
        transforms = [move for move in moves if move.action == "transform"]
        if transforms:
            after = np.hstack([move.transformed(now) for move in transforms])
            chances.update(zip(transforms, (1 - judge(after)).tolist(), strict=True))
        return chances

    def _best_transforms(self, now: Array) -> list[Move]:
        """List the best size of each of the best kinds, and three more sizes of the very best."""
        most = positions.most_movable(now)[0]
        kinds = [kind for kind in range(len(TRANSFORMS)) if most[kind] >= 1]
        if not kinds:
            return []
        ranked = sorted((self._best_size(now, kind, int(most[kind])) for kind in kinds), reverse=True)
        moves = [_transform(sized.kind, sized.points) for sized in ranked[:BEST_KINDS]]
        best = ranked[0]
        full = int(most[best.kind])
        step = max(1, full // 10)
        for points in (full, best.points - step, best.points + step):
            if 0 < points <= full:
                moves.append(_transform(best.kind, points))
        return moves

    def _best_size(self, now: Array, kind: int, most: int) -> _SizedTransform:
        low = 1
        high = most
        while True:
            steps = np.linspace(low, high, min(SIZES, high - low + 1))
            sizes = np.unique(steps.round()).astype(np.float32)
            after = positions.transformed(now, np.full((1, len(sizes)), kind), sizes[None])
            chances = search.for_last_mover(self.foes_judge(0), after)[0]
            # Of sizes that differ by less than the network can tell, the largest gets on with it.
            best = int((chances + URGENCY / 10 * sizes / most).argmax())
            if high - low < SIZES:
                return _SizedTransform(float(chances[best]), kind, int(sizes[best]))
            low = int(sizes[max(0, best - 1)])
            high = int(sizes[min(best + 1, len(sizes) - 1)])

    def _stands_off(self, now: Array, move: Move) -> bool:
        """Say whether a move is a Transform that invites one in reply, and could then be made again."""
        if move.action != "transform" or move.source == "technique":
            return False
        replies = self.network.logits(move.transformed(now))[:, 0]
        return bool(replies[search.TRANSFORM_ROW] > replies.max() - 0.04)

    def progress(self, now: Array, move: Move, chance: float) -> float:
        """Say how far a move with that winning chance gets the duel towards an end."""

        def succeeds(action: RolledAction) -> float:
            return float(positions.chance(positions.edge(now, action), 1, self.rules.die)[0])

        if move.action == "attack":
            return 0.6 * succeeds("attack") + 0.4 * float(positions.wipes_out(now, self.rules.die)[0]) - 0.05
        if move.action in ACTIONS and feint_factor(move.action, self.rules):
            return 0.4 * succeeds(move.action) - 0.06
        if move.action == "dodge" and not now[FOE + FEINT, 0]:
            # With no Feint to waste, a Dodge only puts the position off.
            return -STANDOFF
        if move.action != "transform":
            return -0.5
        could_press_on = chance > 0.45 and max(succeeds("attack"), succeeds("feint")) > 0.02
        if could_press_on and self._stands_off(now, move):
            return -STANDOFF * 4 * chance * (1 - chance) - 1
        if move.target == "power" and move.source != "technique":
            return 0.2 * (1 - succeeds("attack")) * move.points / max(1, float(now[TECHNIQUE, 0]))
        return -1


def _transform(kind: int, points: int) -> Move:
    source, target = TRANSFORMS[kind]
    return Move("transform", STATS[source], STATS[target], points)


def _contenders(chances: dict[Move, float], depth: int, close: float) -> list[Move]:
    """List the moves that are worth a deeper search, the best first."""
    least = max(chances.values()) - close
    moves = [move for move, chance in chances.items() if chance >= least]
    moves.sort(key=lambda move: -chances[move])
    if depth != DEPTH:
        return moves
    rolled = [move for move in moves if move.action != "transform"]
    return [move for move in moves if move not in rolled[MOST_ROLLED:]]


def _nodes_at(depth: int, action: RolledAction) -> int:
    """Say how finely to try the first move's margins: 0 means every one. A deeper search affords fewer."""
    if depth == 1:
        return 0
    if depth == 2:
        return 12
    return search.NODES[action] + 1
