"""What a career comes to: the rating after each duel, and the record against each rival.

The rating is worked out afresh from the duels each time, so one that is undone leaves no trace in it.
"""

import math
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from content.loader import load_content
from content.ratings import anchors
from engine.astral.game import GAME
from engine.astral.ladder.rated import WHY_UNRATED
from saves.library.profile import DuelRecord, Profile

LUCK = 400 / math.log(10) / math.sqrt(2)
"""The spread of one duel's play, at which a lead of 400 wins ten duels to one."""
DRIFT = 8
"""How far skill may move between duels. It keeps a long career's rating able to change."""
RECENT = 10
"""How many of the latest duels the accuracy is the mean of."""

_RANKS = {"won": (0.0, 1.0), "lost": (1.0, 0.0), "drawn": (0.0, 0.0)}
_WHY = {str(reason): words for reason, words in WHY_UNRATED.items()}


class Rating(NamedTuple):
    """A rating, and how far either way the true one may be, 19 times in 20."""

    value: int
    margin: int

    def __str__(self) -> str:
        return f"{self.value} ± {self.margin}"


class Bout(NamedTuple):
    """A duel of the career, with the rating before and after it."""

    record: DuelRecord
    rival: str
    """The rival's name."""
    before: Rating
    after: Rating

    @property
    def change(self) -> int:
        return self.after.value - self.before.value

    @property
    def why_unrated(self) -> str:
        return _WHY.get(self.record.unrated, self.record.unrated)


class Rivalry(NamedTuple):
    """The record against one of the named rivals."""

    id: str
    name: str
    rating: int
    won: int
    drawn: int
    lost: int
    beaten: bool
    """There has been a win that was rated, or would have been but for the rival's greater points."""


class Standing(NamedTuple):
    rating: Rating
    bouts: list[Bout]
    """Oldest first."""
    rivals: list[Rivalry]
    puzzles_solved: int
    solved_first_time: int
    lessons_done: int

    @property
    def rated(self) -> list[Bout]:
        return [bout for bout in self.bouts if not bout.record.unrated]

    @property
    def accuracies(self) -> list[float]:
        return [bout.record.accuracy for bout in self.bouts if bout.record.accuracy is not None]

    @property
    def accuracy(self) -> float | None:
        return fmean(self.accuracies[-RECENT:]) if self.accuracies else None

    @property
    def rivals_beaten(self) -> int:
        return sum(rivalry.beaten for rivalry in self.rivals)


def _rounded(mean: float, deviation: float) -> Rating:
    return Rating(round(mean), round(2 * deviation))


def _ratings(duels: list[DuelRecord]) -> list[Rating]:
    """List the rating before the first duel and after each."""
    # The usual gamma slows the fall of the doubt, for rivals who are in doubt too. Ours are fixed.
    model = BradleyTerryFull(beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
    own = model.rating(anchors().start, anchors().doubt)
    ratings = [_rounded(own.mu, own.sigma)]
    for duel in duels:
        if not duel.unrated:
            # The computer's rating is fixed, so it has next to no doubt and its change is dropped.
            computer = model.rating(duel.strength, 1)
            own = model.rate([[own], [computer]], ranks=list(_RANKS[duel.result]))[0][0]
        ratings.append(_rounded(own.mu, own.sigma))
    return ratings


def _rivalry(rival_id: str, name: str, duels: list[DuelRecord]) -> Rivalry:
    met = [duel for duel in duels if duel.rival == rival_id]
    results = [duel.result for duel in met]
    beaten = any(duel.result == "won" and duel.unrated in ("", "outmatched") for duel in met)
    rating = round(anchors().rivals[rival_id])
    won, drawn, lost = results.count("won"), results.count("drawn"), results.count("lost")
    return Rivalry(rival_id, name, rating, won, drawn, lost, beaten)


def standing_of(career: Profile) -> Standing:
    duels = [duel for duel in career.duels if not duel.undone]
    names = {rival_id: rival.name for rival_id, rival in load_content(GAME).rivals.items()}
    ratings = _ratings(duels)
    bouts = [
        Bout(duel, names.get(duel.rival, duel.rival), before, after)
        for duel, before, after in zip(duels, ratings, ratings[1:], strict=False)
    ]
    solved = [puzzle for puzzle in career.puzzles.values() if puzzle.solved]
    return Standing(
        ratings[-1],
        bouts,
        [_rivalry(rival_id, name, duels) for rival_id, name in names.items()],
        puzzles_solved=len(solved),
        solved_first_time=sum(not puzzle.failures for puzzle in solved),
        lessons_done=len(career.lessons),
    )
