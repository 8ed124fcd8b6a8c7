"""A finished duel, with each swing of the winning chance split into choice and dice."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.astral.computer.analysis import Analyst, Move
from engine.astral.computer.opponent import position_of
from engine.astral.events import DuelEnded, Moved, RolledOff, Transformed
from engine.astral.ladder.chronicle import positions
from engine.astral.state import Duel
from engine.core.history import Entry


class Swing(NamedTuple):
    """The mover's chance `before` with the best move, with the one `chosen`, and `after` its dice."""

    duel: Duel
    move: Move
    best: Move
    before: float
    chosen: float
    after: float

    @property
    def choice(self) -> float:
        return self.chosen - self.before

    @property
    def dice(self) -> float:
        return self.after - self.chosen

    def for_(self, wizard: str, chance: float) -> float:
        return chance if self.duel.mover.id == wizard else 1 - chance


def _move(entry: Entry) -> Move | None:
    for moved in entry.of_kind(Moved):
        if isinstance(moved, Transformed):
            return Move("transform", moved.source, moved.target, moved.points)
        assert isinstance(moved, RolledOff)
        return Move(moved.action)
    return Move("flee") if any(one.ending == "fled" for one in entry.of_kind(DuelEnded)) else None


def _judged(analyst: Analyst, entries: list[Entry]) -> Iterator[Swing]:
    for (duel, _), (_, count) in pairwise(positions(entries)):
        move = _move(entries[count - 1])
        worths = analyst.worths(position_of(duel), also=[move] if move and move.action != "flee" else ())
        best = worths[0]
        chosen = next((one.chance for one in worths if one.move == move), 0.0 if move else best.chance)
        # A hair more for a slower move is no better a choice.
        yield Swing(duel, move or Move("draw"), best.move, max(best.chance, chosen), chosen, chosen)


def swings(analyst: Analyst, entries: list[Entry]) -> list[Swing]:
    (ended,) = entries[-1].of_kind(DuelEnded)
    found = list(_judged(analyst, entries))
    for place, (one, following) in enumerate(pairwise(found)):
        # A Transform has no dice: what follows it is what it was worth.
        after = 1 - following.before
        found[place] = one._replace(after=after) if one.move.action != "transform" else _diceless(one, after)
    if ended.ending == "wiped out":
        found[-1] = found[-1]._replace(after=1.0)
    return [one for one in found if one.move.action != "draw"]


def _diceless(swing: Swing, after: float) -> Swing:
    return swing._replace(before=min(1.0, after - swing.choice), chosen=after, after=after)


def costliest(found: list[Swing], wizard: str) -> Swing | None:
    """Fleeing is left out, since it is done for Rank and not to win."""
    own = [
        one
        for one in found
        if one.duel.mover.id == wizard and one.move.action != "flee" and one.move != one.best
    ]
    return min((one for one in own if one.choice < -0.005), key=lambda one: one.choice, default=None)
