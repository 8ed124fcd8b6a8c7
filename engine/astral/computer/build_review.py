"""The three steps of a finished duel's challenge, each beside the best that could have been announced."""

from typing import NamedTuple

from engine.astral.computer import openings
from engine.astral.computer.analysis import Analyst
from engine.astral.computer.openings import Candidates
from engine.astral.duel.builds import build_fault
from engine.astral.events import Challenged, DuelBegan
from engine.astral.state import Duel, Duelist, Stats
from engine.core.history import Entry

BUILD_SLIP = 0.01
"""Builds are judged more roughly than moves, so one that gives away no more than this is as good as any."""


class BuildStep(NamedTuple):
    """Stats that `who` announced, with their chance `before` that and once it was `chosen`."""

    duel: Duel
    who: Duelist
    name: str
    stats: Stats
    best: Stats
    before: float
    chosen: float

    @property
    def choice(self) -> float:
        return self.chosen - self.before

    @property
    def is_slip(self) -> bool:
        return self.choice < -BUILD_SLIP and self.stats != self.best


def _step(duel: Duel, who: Duelist, name: str, stats: Stats, options: Candidates, chosen: float) -> BuildStep:
    best = openings.stats_of(options.builds[:, options.chances.argmax()])
    if "technique" not in stats:
        best = {stat: best[stat] for stat in stats}
    before = chosen if stats == best else max(chosen, float(options.chances.max()))
    return BuildStep(duel, who, name, stats, best, before, chosen)


def build_steps(analyst: Analyst, entries: list[Entry]) -> list[BuildStep]:
    """Judge each step against the best answer to it. A duel that was played on or forced has none."""
    challenged = next((event for entry in entries for event in entry.of_kind(Challenged)), None)
    began = next((event for entry in entries for event in entry.of_kind(DuelBegan)), None)
    if challenged is None or began is None:
        return []
    duel = began.duel
    challenger, rival = duel.duelists
    magic, their_magic = (sum(duelist.build.values()) for duelist in duel.duelists)
    if any(build_fault(who.build, sum(who.build.values()), analyst.rules) for who in duel.duelists):
        return []

    announced = challenged.stats
    first_steps = openings.announcements(analyst, magic, their_magic)
    answers = openings.acceptances(analyst, announced, magic, their_magic)
    finishes = openings.commitments(analyst, announced, magic, rival.build)
    builds = openings.column_of(challenger.build), openings.column_of(rival.build)
    finished = float(openings.challengers_chance(analyst, *builds, depth=1)[0])
    answered = 1 - max(finished, float(finishes.chances.max()))
    opened = 1 - max(answered, float(answers.chances.max()))
    last_two = {stat: points for stat, points in challenger.build.items() if stat not in announced}
    return [
        _step(duel, challenger, "Opening", announced, first_steps, opened),
        _step(duel, rival, "Answer", rival.build, answers, answered),
        _step(duel, challenger, "Finish", last_two, finishes, finished),
    ]
