"""Why a move is good, in a sentence with the numbers.

Nothing here knows what a move does. It plays the move with `positions`, and reports the next roll that the
move changes most, so the sentence stays true under any rules.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.astral.computer import positions
from engine.astral.computer.analysis import Move, Worth
from engine.astral.computer.positions import DODGE, FEINT, FOE, FOE_STATS, MOVER_STATS, Array
from engine.astral.content import STATS, Rules
from engine.astral.events import RolledAction
from engine.astral.state import Duel
from engine.words import listed, whole_percent


class Owners(NamedTuple):
    """How a sentence says whose something is: the mover's, or their foe's."""

    mover: str = "your"
    foe: str = "their"


YOURS = Owners()
_LEAST_CHANGE = 0.01
"""A roll that a move changes by less than this is not worth naming."""


def owners_in(duel: Duel) -> Owners:
    """Name the duelists, for a sentence that either of them may read."""
    return Owners(f"{duel.mover.name}'s", f"{duel.foe.name}'s")


class _Measure(NamedTuple):
    """One figure about a wizard's next roll. `scale` turns it into something like a chance."""

    name: str
    value: float
    scale: float = 1
    is_chance: bool = True

    def __str__(self) -> str:
        return percent(self.value) if self.is_chance else f"{self.value:.0f}"


def percent(chance: float) -> str:
    """Word a chance as a whole percentage, which is 0% or 100% only if it is certain."""
    # A sum of float32 can miss a certainty by a hair.
    return whole_percent(round(chance, 6))


def _success(now: Array, action: RolledAction, rules: Rules) -> Array:
    return positions.chance(positions.edge(now, action), 1, rules.die)


def _damage(now: Array, rules: Rules) -> Array:
    """Return the mean damage of an Attack in each position, counting a miss as none."""
    margins, weights = positions.spread(now, "attack", rules.die, 0)
    damage: Array = (margins * weights).sum(1) + positions.wipes_out(now, rules.die) * now[FOE_STATS].sum(0)
    return damage


def _measures(now: Array, shares: Array, rules: Rules) -> list[_Measure]:
    """Measure the mover's rolls, as the mean over positions that have these shares of the chance."""

    def mean(values: Array) -> float:
        return float((values * shares).sum())

    points = max(1, mean(now[FOE_STATS].sum(0)))
    return [
        _Measure("knockout chance", mean(positions.wipes_out(now, rules.die)), scale=2),
        _Measure("hit chance", mean(_success(now, "attack", rules))),
        _Measure("mean damage", mean(_damage(now, rules)), scale=1 / points, is_chance=False),
        _Measure("Feint chance", mean(_success(now, "feint", rules)), scale=0.9),
        _Measure("Dodge chance", mean(_success(now, "dodge", rules)), scale=0.3),
        _Measure("largest Transform", mean(positions.most_movable(now).max(1)), scale=0.004, is_chance=False),
    ]


def _consequence(now: Array, after: Array, shares: Array, rules: Rules, owners: Owners) -> str:
    """Name the next roll that the positions `after` improve most on a pass, or say nothing if none."""
    idle = positions.passed(now)
    whole = np.ones(1)
    views = [
        (f"lifting {owners.mover}", 1, positions.passed(idle), positions.passed(after)),
        (f"cutting {owners.foe}", -1, idle, after),
    ]
    changes = [(_LEAST_CHANGE, "")]
    for does, sign, without, with_it in views:
        for old, new in zip(_measures(without, whole, rules), _measures(with_it, shares, rules), strict=True):
            if str(old) != str(new):
                gain = sign * (new.value - old.value) * old.scale
                changes.append((gain, f"{does} {old.name} from {old} to {new}"))
    return max(changes)[1]


def _attack(now: Array, rules: Rules) -> str:
    hits = float(_success(now, "attack", rules)[0])
    attack = f"Attack with Feint +{now[FEINT, 0]:.0f}" if now[FEINT, 0] else "Attack"
    if not hits:
        return f"{attack} cannot hit."
    ends = float(positions.wipes_out(now, rules.die)[0])
    if ends == 1:
        return f"{attack} is sure to take the last {now[FOE_STATS].sum():.0f} points."
    words = f"{attack} hits {percent(hits)} for about {_damage(now, rules)[0] / hits:.0f}"
    if ends:
        return f"{words}, and ends the duel {percent(ends)}."
    return f"{words} of the {now[FOE_STATS].sum():.0f} points left."


def _prize(action: RolledAction, now: Array, after: Array, shares: Array) -> str:
    """Word what a success brings on average, by comparing the positions `after` it with a pass."""
    change = (after * shares).sum(1) - positions.passed(now)[:, 0]
    bonuses = {"dodge": (change[DODGE], " to defend"), "feint": (change[FOE + FEINT], " next turn")}
    # An action's own bonus needs no name, but a variant may give it another.
    prizes = [
        f"+{bonus:.0f}{'' if kind == action else use}"
        for kind, (bonus, use) in bonuses.items()
        if bonus >= 0.5
    ]
    taken = zip(STATS, -change[MOVER_STATS], strict=True)
    prizes += [f"{points:.0f} {stat.title()}" for stat, points in taken if points >= 0.5]
    varies = bool((after != after[:, :1]).any())
    return f" for {'about ' if varies else ''}{listed(prizes)}" if prizes else ""


def _subtle_roll(now: Array, action: RolledAction, rules: Rules, owners: Owners) -> str:
    margins, weights = positions.spread(now, action, rules.die, 0)
    possible = weights[0] > 0
    if not possible.any():
        return f"{action.title()} cannot succeed."
    after = positions.won(now, action, margins, rules)[:, 0, possible]
    shares = weights[0, possible] / weights.sum()
    works = percent(float(_success(now, action, rules)[0]))
    words = f"{action.title()} works {works}{_prize(action, now, after, shares)}"
    if consequence := _consequence(now, after, shares, rules, owners):
        return f"{words}, {consequence}."
    return f"{words}, but does little for the next rolls."


def _transform(now: Array, move: Move, rules: Rules, owners: Owners) -> str:
    if not move.points:
        return "A pass changes no Stat."
    consequence = _consequence(now, move.transformed(now), np.ones(1), rules, owners)
    return f"{move}, {consequence or 'which does little for the next rolls'}."


def why(now: Array, move: Move, rules: Rules, owners: Owners = YOURS) -> str:
    """Say what any move does in the position `now`. A later roll is judged as if nothing came between."""
    if move.action == "transform":
        return _transform(now, move, rules, owners)
    if move.action == "attack":
        return _attack(now, rules)
    if move.action == "flee":
        return "Fleeing gives up the duel, and avoids being wiped out."
    if move.action == "draw":
        return "A draw ends the duel with no winner."
    return _subtle_roll(now, move.action, rules, owners)


def why_best(now: Array, worths: Sequence[Worth], rules: Rules, owners: Owners = YOURS) -> str:
    """Say why the first of `worths` is best, and how it compares with the best move of another kind."""
    best = worths[0]
    reason = why(now, best.move, rules, owners)
    other = next((worth for worth in worths if worth.move.action != best.move.action), None)
    if other is None:
        return reason
    kind = other.move.action.title()
    if other.chance > best.chance or percent(other.chance) == percent(best.chance):
        return f"{reason} It wins {percent(best.chance)}, and {kind} is about as good."
    return f"{reason} It wins {percent(best.chance)}, against {percent(other.chance)} for {kind}."
