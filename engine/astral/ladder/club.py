"""A club night: everyone present meets everyone else."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Literal, NamedTuple, TypeAlias

from engine.astral.events import ClubEnded, ClubGathered
from engine.astral.state import AstralContext, ClubNight, Ladder, Wizard
from engine.core.commands.kinds import Several, Someone
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer, Outcome, Verbs
from engine.refusal import Illegal

verb = Verbs()

MAX_PRESENT = 100

Result: TypeAlias = Literal["won", "drawn", "lost"]
Crosstable: TypeAlias = dict[tuple[str, str], list[Result]]
"""How one wizard fared against another, duel by duel, by their ids. A pair who have not met are left out."""


@dataclass(frozen=True)
class Standing:
    """A wizard's results tonight."""

    wizard: Wizard
    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        return self.wins + self.draws / 2


class Placing(NamedTuple):
    """A row of tonight's standings. Equal scores share a place."""

    place: int
    standing: Standing


def _night(table: Ladder) -> ClubNight:
    if table.club is None:
        raise Illegal("No club night is on. Start one with club WHO,WHO.")
    return table.club


def yet_to_meet(night: ClubNight) -> list[tuple[str, str]]:
    """List the pairs of ids who are here and have not duelled tonight."""
    met = {frozenset((meeting.challenger, meeting.rival)) for meeting in night.meetings}
    return [pair for pair in combinations(night.present, 2) if frozenset(pair) not in met]


def next_pair(table: Ladder) -> tuple[Wizard, Wizard] | None:
    """Suggest the next challenger and rival for the table's own duel, or None if everyone has met."""
    pairs = _pairs_in_order(table)
    busy = {duelist.id for duel in table.duels if duel.apart for duelist in duel.duelists}
    free = [pair for pair in pairs if busy.isdisjoint(wizard.id for wizard in pair)]
    return next(iter(free or pairs), None)


def next_pairs(table: Ladder) -> list[tuple[Wizard, Wizard]]:
    """Pair up those who are in no duel, for as many duels at once as are still to be fought among them."""
    busy = {duelist.id for duel in table.duels for duelist in duel.duelists}
    pairs = []
    for challenger, rival in _pairs_in_order(table):
        if challenger.id not in busy and rival.id not in busy:
            pairs.append((challenger, rival))
            busy.update((challenger.id, rival.id))
    return pairs


def _pairs_in_order(table: Ladder) -> list[tuple[Wizard, Wizard]]:
    """List the challengers and rivals who have yet to meet.

    Those who have played least and waited longest come first. Whoever has challenged less challenges.
    """
    night = _night(table)
    challenged = Counter(meeting.challenger for meeting in night.meetings)
    answered = Counter(meeting.rival for meeting in night.meetings)
    played = challenged + answered
    last_played = dict.fromkeys(night.present, 0)
    for number, meeting in enumerate(night.meetings, 1):
        last_played[meeting.challenger] = number
        last_played[meeting.rival] = number

    def tiredness(pair: tuple[str, str]) -> tuple[int, int, int]:
        first, second = pair
        earlier, later = sorted((last_played[first], last_played[second]))
        return played[first] + played[second], later, earlier

    pairs = []
    for pair in sorted(yet_to_meet(night), key=tiredness):
        challenger, rival = sorted(pair, key=lambda wizard_id: challenged[wizard_id] - answered[wizard_id])
        pairs.append((table.characters[challenger], table.characters[rival]))
    return pairs


def standings(table: Ladder) -> list[Placing]:
    """List tonight's standings, best first. Those who played and went home still stand."""
    night = _night(table)
    rows = []
    for wizard in table.roster():
        winners = [
            meeting.winner for meeting in night.meetings if wizard.id in (meeting.challenger, meeting.rival)
        ]
        if winners or wizard.id in night.present:
            wins = winners.count(wizard.id)
            draws = winners.count(None)
            rows.append(Standing(wizard, wins, draws, losses=len(winners) - wins - draws))
    rows.sort(key=lambda row: (-row.score, row.losses))
    scores = [row.score for row in rows]
    return [Placing(scores.index(row.score) + 1, row) for row in rows]


def crosstable(night: ClubNight) -> Crosstable:
    results: Crosstable = defaultdict(list)
    for meeting in night.meetings:
        for own, other in ((meeting.challenger, meeting.rival), (meeting.rival, meeting.challenger)):
            if meeting.winner is None:
                results[own, other].append("drawn")
            else:
                results[own, other].append("won" if meeting.winner == own else "lost")
    return dict(results)


def _standings_in_words(table: Ladder) -> list[str]:
    return [
        f"{place}. {row.wizard.name}: {row.wins} won, {row.draws} drawn, {row.losses} lost"
        for place, row in standings(table)
    ]


@verb("Club night: who is here")
def club(
    table: Ladder, ctx: AstralContext, who: Annotated[list[Wizard], Several(Someone()), "Who is here"]
) -> Outcome[Ladder]:
    """Start a club night with these wizards, or change who is there. Tonight's results are kept."""
    if not 2 <= len(who) <= MAX_PRESENT:
        raise Illegal(f"A club night takes from 2 to {MAX_PRESENT} wizards.")
    meetings = table.club.meetings if table.club else ()
    night = ClubNight(tuple(wizard.id for wizard in who), meetings)
    return table.but(club=night), [ClubGathered(tuple(wizard.name for wizard in who))]


@verb("Club night: standings", seats=Power())
def tonight(table: Ladder, ctx: AstralContext) -> Answer:
    """Tonight's standings, and who duels next."""
    pair = next_pair(table)
    if pair:
        names = [wizard.name for wizard in pair]
        suggestion = f"Next: {names[0]} challenges {names[1]}."
    else:
        names = []
        suggestion = "Everyone has met."
    pairs = [[challenger.name, rival.name] for challenger, rival in next_pairs(table)]
    lines = [*_standings_in_words(table), suggestion]
    if table.seats:
        lines += [f"At the same time: {' challenges '.join(other)}." for other in pairs if other != names]
    return Answer("\n".join(lines), {"next": names, "pairs": pairs})


@verb("Club night: end it")
def end_club(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """End the club night, and write its standings in the log."""
    return table.but(club=None), [ClubEnded(tuple(_standings_in_words(table)))]
