"""What many played-out fights add up to."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import Literal, TypeAlias, TypedDict

from engine.tracker.forecast.trial import MAX_ROUNDS, TARGETING, FightResult, Trial
from engine.words import counted, listed

_Z_95 = 1.96
"""The standard deviations either side of the mean that hold 95% of a normal distribution."""
_BAR_WIDTH = 60
_HISTOGRAM_ROWS = 12

Verdict: TypeAlias = Literal["Easy", "Risky", "Hard", "Deadly", "Unclear"]


@dataclass
class Tally:
    """Counts of fights: in all, by outcome, by length in rounds, and by the id of who went down or died."""

    fights: int = 0
    won: int = 0
    lost: int = 0
    anyone_down: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    downed: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)

    def add(self, result: FightResult) -> None:
        self.fights += 1
        if result.won is True:
            self.won += 1
        elif result.won is False:
            self.lost += 1
        if result.downed:
            self.anyone_down += 1
        self.rounds[result.rounds] += 1
        self.downed.update(result.downed)
        self.dead.update(result.dead)

    def margin(self, count: int) -> float:
        """Return the distance to the far end of Wilson's 95% interval.

        Unlike the usual margin, it does not call a thing impossible because it was never seen.
        """
        share = count / self.fights
        correction = _Z_95 * _Z_95 / self.fights
        half_width = _Z_95 * sqrt(share * (1 - share) / self.fights + correction / (4 * self.fights))
        off_centre = abs(correction * (0.5 - share))
        return (half_width + off_centre) / (1 + correction)

    def chance(self, count: int) -> str:
        """Word a count of fights as a percentage with its margin, padded to stand in a column."""
        return f"{count / self.fights:6.1%} ± {100 * self.margin(count):.1f}"

    def headlines(self) -> list[tuple[str, int]]:
        """List the main outcomes, each with its count of fights."""
        rows = [
            ("The party wins", self.won),
            ("Anyone goes down", self.anyone_down),
            ("Everyone goes down", self.lost),
        ]
        undecided = self.fights - self.won - self.lost
        if undecided:
            rows.append((f"No end in {MAX_ROUNDS} rounds", undecided))
        return rows

    def verdict(self) -> Verdict:
        """Sum the fight up in a word, from how often the party wins and how often someone goes down."""
        wins = self.won / self.fights
        if wins < 0.5:
            return "Deadly" if self.lost >= self.fights / 2 else "Unclear"
        if wins < 0.9:
            return "Hard"
        return "Risky" if self.anyone_down >= self.fights / 4 else "Easy"

    def histogram(self, rows: int) -> list[tuple[str, int]]:
        """Count fights by their length, in at most this many rows. The last takes the longest 2%."""
        lengths = sorted(self.rounds.elements())
        shortest = lengths[0]
        longest_usual = lengths[len(lengths) * 98 // 100]
        step = ceil((longest_usual - shortest + 1) / rows)
        starts = range(shortest, longest_usual + 1, step)
        counts = [0] * len(starts)
        for length in lengths:
            row = min((length - shortest) // step, len(starts) - 1)
            counts[row] += 1
        labels = [f"{start}-{start + step - 1}" if step > 1 else str(start) for start in starts]
        if lengths[-1] > starts[-1]:
            labels[-1] = f"{starts[-1]}+"
        return list(zip(labels, counts, strict=True))


class CharacterRisk(TypedDict):
    """In how many fights a member of the party went down, and died."""

    name: str
    down: int
    dead: int


class ForecastFields(TypedDict):
    """A forecast as JSON. Each number is a count of fights."""

    fights: int
    won: int
    lost: int
    anyone_down: int
    rounds: dict[str, int]
    characters: list[CharacterRisk]
    unmodelled: list[str]


def assumptions(trial: Trial) -> list[str]:
    unmodelled = "; ".join(trial.unmodelled())
    return [f"Tactics: {TARGETING} {trial.tactics.STATED}", f"Not modelled: {unmodelled}."]


def fields(tally: Tally, trial: Trial) -> ForecastFields:
    return {
        "fights": tally.fights,
        "won": tally.won,
        "lost": tally.lost,
        "anyone_down": tally.anyone_down,
        "rounds": {str(length): count for length, count in sorted(tally.rounds.items())},
        "characters": [
            {"name": who.name, "down": tally.downed[who.id], "dead": tally.dead[who.id]}
            for who in trial.party
        ],
        "unmodelled": trial.unmodelled(),
    }


def report(tally: Tally, trial: Trial) -> str:
    """Write out a forecast as plain text."""
    foes = listed(f"{kind} x{count}" for kind, count in trial.counts.items())
    lines = [f"{counted(tally.fights, 'fight')} against {foes}, with 95% margins."]
    for label, count in tally.headlines():
        lines.append(f"{label:<22}{tally.chance(count)}")
    for who in trial.party:
        down = tally.chance(tally.downed[who.id]).strip()
        dead = tally.chance(tally.dead[who.id]).strip()
        lines.append(f"{who.name}: down {down}, dead {dead}")
    lines.append("Rounds:")
    for label, count in tally.histogram(_HISTOGRAM_ROWS):
        bar = "#" * round(_BAR_WIDTH * count / tally.fights)
        lines.append(f"{label:>7} {bar} {count / tally.fights:.0%}")
    lines += assumptions(trial)
    return "\n".join(lines)
