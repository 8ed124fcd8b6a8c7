"""Suggesting a build against the rival who is actually there."""

from datetime import date
from typing import NamedTuple

import numpy as np

from engine.astral.computer import openings, sparring
from engine.astral.computer.analysis import Analyst
from engine.astral.computer.openings import Candidates, column_of, stats_of
from engine.astral.computer.opponent import choose_build, habit_cost, judged_builds
from engine.astral.computer.positions import Array
from engine.astral.content import PlayingStyle
from engine.astral.state import Duel, Duelist, Ladder, Stance, Stats, Wizard

SHORTLIST = 5
"""How many builds are played through against the computer's real answer."""


class Suggestion(NamedTuple):
    """Stats for the next step of a challenge, and the chance of winning with them.

    `chance` is what the coach says on the first turn, if each later step is taken as suggested. `with_slips`
    adds what the computer's level is likely to throw away, and is None against a person.
    """

    stats: Stats
    chance: float
    with_slips: float | None = None


class _Line(NamedTuple):
    """What to announce now, and the whole builds that would follow from it."""

    stats: Stats
    challenger: Stats
    rival: Stats


def suggest(analyst: Analyst, table: Ladder, who: Wizard, other: Wizard) -> Suggestion:
    """Suggest the next step for `who`. A person is expected to make the best reply, the computer its own."""
    challenges = table.duel is None or table.duel.challenger.id == who.id
    style = other.computer
    if style:
        shortlist = _shortlist(analyst, table, who, other, style)
    else:
        shortlist = [choose_build(analyst, table, who, other).stats]
    lines = [_played_through(analyst, table, who, other, stats) for stats in shortlist]

    challengers = np.hstack([column_of(line.challenger) for line in lines])
    rivals = np.hstack([column_of(line.rival) for line in lines])
    starts, challenger_leads = openings.first_positions(analyst, challengers, rivals)
    leads = challenger_leads == challenges
    chances = openings.challengers_chance(analyst, challengers, rivals, 1)
    slips = sparring.thrown_away(analyst, starts, style, ~leads) if style else np.zeros(1)
    best = int(((chances if challenges else 1 - chances) + slips).argmax())

    leaders_chance = analyst.worths(starts[:, [best]])[0].chance
    chance = leaders_chance if leads[best] else 1 - leaders_chance
    return Suggestion(lines[best].stats, chance, min(1.0, chance + float(slips[best])) if style else None)


def _shortlist(
    analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, style: PlayingStyle
) -> list[Stats]:
    """List the steps that look best against the computer, by a rough guess at its answers."""
    duel = table.duel
    if duel and duel.rival.build:
        # Nothing is left for it to choose, and the opening's suggestion counted on the best finish.
        return [choose_build(analyst, table, who, other).stats]
    if duel:
        builds = np.unique(judged_builds(analyst, table, who, other).builds, axis=1)
        chances = _against_its_finish(analyst, builds, duel.challenger.build, other, style)
        candidates = Candidates(builds, chances)
    else:
        candidates = openings.rough_announcements(
            analyst,
            who.magic,
            other.magic,
            lambda answers: habit_cost(answers, style, other.magic, analyst.rules),
            openings.near_habit(analyst.rules, style, other.magic),
        )
    return [stats_of(candidates.builds[:, index]) for index in np.argsort(-candidates.chances)[:SHORTLIST]]


def _against_its_finish(
    analyst: Analyst, answers: Array, announced: Stats, other: Wizard, style: PlayingStyle
) -> Array:
    """Return the chance of each answer, against the finish that would appeal most to the challenger."""
    finishes = openings.completions(analyst.rules, announced, other.magic, 17)
    theirs = openings.challengers_chance(analyst, finishes[:, None, :], answers[:, :, None])
    picks = (theirs - habit_cost(finishes, style, other.magic, analyst.rules)).argmax(1)
    chances: Array = 1 - theirs[np.arange(len(picks)), picks]
    return chances


def _played_through(analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, stats: Stats) -> _Line:
    """Take a step, and then the rest of the challenge as each side would."""
    duel = table.duel
    if duel and duel.rival.build:
        return _Line(stats, stats, duel.rival.build)
    if duel:
        answered = _announced(table, other, duel.challenger.build, who, stats)
        return _Line(stats, choose_build(analyst, answered, other, who, other.computer).stats, stats)
    answer = choose_build(analyst, _announced(table, who, stats, other, {}), other, who, other.computer).stats
    finish = choose_build(analyst, _announced(table, who, stats, other, answer), who, other).stats
    return _Line(stats, finish, answer)


def _announced(table: Ladder, challenger: Wizard, opening: Stats, rival: Wizard, answer: Stats) -> Ladder:
    """Return the table as the computer would find it after these announcements."""
    first, second = (
        Duelist(wizard.id, wizard.name, wizard.rank, wizard.peak, build, Stance(build))
        for wizard, build in ((challenger, opening), (rival, answer))
    )
    return table.but(duel=Duel(first, second, date.min, 0))
