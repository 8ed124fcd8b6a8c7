"""A club night: everyone present meets everyone else."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from engine.astral.events import ClubEnded, ClubGathered
from engine.astral.state import AstralContext, ClubNight, Ladder, Wizard
from engine.core.commands.kinds import Several, Someone
from engine.core.commands.verb import Answer, Outcome, Verbs
from engine.refusal import Illegal

verb = Verbs()

MAX_PRESENT = 100


@dataclass(frozen=True)
class Standing:
    wizard: Wizard
    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        return self.wins + self.draws / 2


def _night(table: Ladder) -> ClubNight:
    if table.club is None:
        raise Illegal("No club night is on. Start one with club WHO,WHO.")
    return table.club


def unmet(night: ClubNight) -> list[tuple[str, str]]:
    met = {frozenset((meeting.challenger, meeting.rival)) for meeting in night.meetings}
    return [pair for pair in combinations(night.present, 2) if frozenset(pair) not in met]


def next_pair(table: Ladder) -> tuple[Wizard, Wizard] | None:
    """Those who have played least and waited longest. Whoever has challenged less challenges."""
    night = _night(table)
    played = Counter(one for meeting in night.meetings for one in (meeting.challenger, meeting.rival))
    latest = {
        one: n for n, meeting in enumerate(night.meetings, 1) for one in (meeting.challenger, meeting.rival)
    }
    challenges = Counter(meeting.challenger for meeting in night.meetings)

    def tiredness(pair: tuple[str, str]) -> tuple[int, ...]:
        return sum(played[one] for one in pair), *sorted((latest.get(one, 0) for one in pair), reverse=True)

    pair = min(unmet(night), key=tiredness, default=None)
    if pair is None:
        return None
    challenger, rival = sorted(pair, key=lambda one: 2 * challenges[one] - played[one])
    return table.characters[challenger], table.characters[rival]


def standings(table: Ladder) -> list[tuple[int, Standing]]:
    """With places, which equal scores share. Those who played and went home still stand."""
    night, rows = _night(table), []
    for wizard in table.roster():
        winners = [one.winner for one in night.meetings if wizard.id in (one.challenger, one.rival)]
        if winners or wizard.id in night.present:
            wins, draws = winners.count(wizard.id), winners.count(None)
            rows.append(Standing(wizard, wins, draws, len(winners) - wins - draws))
    rows.sort(key=lambda row: (-row.score, row.losses))
    return [(1 + sum(other.score > row.score for other in rows), row) for row in rows]


def _lines(table: Ladder) -> list[str]:
    return [
        f"{place}. {row.wizard.name}: {row.wins} won, {row.draws} drawn, {row.losses} lost"
        for place, row in standings(table)
    ]


@verb("Club night: who is here")
def club(
    table: Ladder, ctx: AstralContext, who: Annotated[list[Wizard], Several(Someone()), "Who is here"]
) -> Outcome[Ladder]:
    """Start a club night, or say again who is here. Tonight's results are kept."""
    if not 2 <= len(who) <= MAX_PRESENT:
        raise Illegal(f"A club night takes from 2 to {MAX_PRESENT} wizards.")
    night = ClubNight(tuple(one.id for one in who), table.club.meetings if table.club else ())
    return table.but(club=night), [ClubGathered(tuple(one.name for one in who))]


@verb("Club night: standings")
def tonight(table: Ladder, ctx: AstralContext) -> Answer:
    """Tonight's standings, and the pair to duel next."""
    pair = next_pair(table)
    suggestion = f"Next: {pair[0].name} challenges {pair[1].name}." if pair else "Everyone has met."
    return Answer("\n".join([*_lines(table), suggestion]), {"next": [one.name for one in pair or ()]})


@verb("Club night: end it")
def end_club(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """End the club night, and write its standings in the log."""
    return table.but(club=None), [ClubEnded(tuple(_lines(table)))]
