"""How a finished duel swayed, judged quickly enough to be shown as soon as it ends."""

from typing import NamedTuple

from engine.astral.computer.analysis import Analyst
from engine.astral.computer.positions import position_of
from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import frames_of
from engine.core.history import Entry

MOST_JUDGED = 150
"""A longer duel than this is judged at even steps, since no chart has the columns for more."""


class TurnChance(NamedTuple):
    """A wizard's chance to win once a turn was over. Turn 0 is the start."""

    turn: int
    chance: float


def course_of(analyst: Analyst, entries: list[Entry], wizard_id: str) -> list[TurnChance]:
    """Follow a wizard's chance through a finished duel, looking one move ahead where a review looks three."""
    (ended,) = entries[-1].of_kind(DuelEnded)
    frames = frames_of(entries)[:-1]
    course = []
    for duel, _ in frames[:: 1 + len(frames) // MOST_JUDGED]:
        chance = analyst.worths(position_of(duel), depth=1)[0].chance
        course.append(TurnChance(duel.turn - 1, chance if duel.mover.id == wizard_id else 1 - chance))
    if ended.winner:
        course.append(TurnChance(ended.duel.turn, 1.0 if ended.winner == wizard_id else 0.0))
    return course
