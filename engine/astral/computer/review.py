"""A finished duel, with each swing of the winning chance split into choice and dice."""

from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from engine.astral.computer.analysis import Analyst, Move
from engine.astral.computer.positions import position_of
from engine.astral.events import DuelEnded, RolledOff, Transformed
from engine.astral.ladder.past_duels import frames_of
from engine.astral.state import Duel
from engine.core.history import Entry

SLIP = 0.005
"""A choice that gives away no more winning chance than this is as good as the best."""
HALVING = 0.05
"""A move scores 100% for accuracy, halved for each time that it gives away this much winning chance."""
DECIDED = 0.02
"""With a chance this near to certain, any move will do, so only a slip is scored."""


class Swing(NamedTuple):
    """One move, with the mover's chance `before` it, once it was `chosen`, and `after` its dice."""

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

    @property
    def is_slip(self) -> bool:
        return self.choice < -SLIP

    def seen_by(self, wizard_id: str, movers_chance: float) -> float:
        """Turn the mover's chance into that of either wizard."""
        return movers_chance if self.duel.mover.id == wizard_id else 1 - movers_chance


class Verdict(NamedTuple):
    """What one wizard's choices, and everyone's dice, did to their chance over a whole duel."""

    choices: float
    dice: float
    costliest: Swing | None
    accuracy: float | None
    """The mean score of their moves, or None if no move of theirs mattered."""


def _move_in(entry: Entry) -> Move:
    for event in entry.events:
        if isinstance(event, Transformed):
            return Move("transform", event.source, event.target, event.points)
        if isinstance(event, RolledOff):
            return Move(event.action)
        if isinstance(event, DuelEnded) and event.ending == "fled":
            return Move("flee")
    return Move("draw")


def _judge_choice(analyst: Analyst, duel: Duel, move: Move) -> Swing:
    """Judge a move as it looked before its dice were rolled."""
    ends_duel = move.action in ("flee", "draw")
    worths = analyst.worths(position_of(duel), also=() if ends_duel else [move])
    best = worths[0]
    if move.action == "draw":
        chosen = best.chance
    else:
        chosen = next((worth.chance for worth in worths if worth.move == move), 0.0)
    # A hair more for a slower move is no better a choice.
    return Swing(duel, move, best.move, before=max(best.chance, chosen), chosen=chosen, after=chosen)


def _with_outcome(swing: Swing, after: float) -> Swing:
    if swing.move.action != "transform":
        return swing._replace(after=after)
    # A Transform has no dice: what follows it is what it was worth.
    return swing._replace(before=min(1.0, after - swing.choice), chosen=after, after=after)


def swings(analyst: Analyst, entries: list[Entry]) -> list[Swing]:
    """Judge each move of a finished duel, given its entries."""
    (ended,) = entries[-1].of_kind(DuelEnded)
    judged = []
    for frame, next_frame in pairwise(frames_of(entries)):
        move = _move_in(entries[next_frame.entry_count - 1])
        judged.append(_judge_choice(analyst, frame.duel, move))

    found = [_with_outcome(swing, 1 - following.before) for swing, following in pairwise(judged)]
    if ended.ending == "wiped out":
        found.append(judged[-1]._replace(after=1.0))
    elif ended.ending == "fled":
        found.append(judged[-1])
    return found


def verdict(found: list[Swing], wizard_id: str) -> Verdict:
    """Sum up one wizard's duel. Fleeing is left out, since it is done for Rank and not to win."""
    own = [swing for swing in found if swing.duel.mover.id == wizard_id and swing.move.action != "flee"]
    slips = [swing for swing in own if swing.is_slip and swing.move != swing.best]
    scored = [swing for swing in own if DECIDED < swing.before < 1 - DECIDED or swing in slips]
    return Verdict(
        choices=sum(swing.choice for swing in own),
        dice=sum(swing.dice if swing.duel.mover.id == wizard_id else -swing.dice for swing in found),
        costliest=min(slips, key=lambda swing: swing.choice, default=None),
        accuracy=fmean(0.5 ** (-swing.choice / HALVING) for swing in scored) if scored else None,
    )
