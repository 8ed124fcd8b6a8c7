"""What many played-out fights add up to."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from engine.tracker.forecast.trial import MOST_ROUNDS, TARGETING, Fought, Trial
from engine.words import counted, listed

_Z = 1.96


@dataclass
class Tally:
    fights: int = 0
    won: int = 0
    lost: int = 0
    anyone_down: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    downed: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)

    def add(self, fought: Fought) -> None:
        self.fights += 1
        self.won += fought.won is True
        self.lost += fought.won is False
        self.anyone_down += bool(fought.downed)
        self.rounds[fought.rounds] += 1
        self.downed.update(fought.downed)
        self.dead.update(fought.dead)

    def margin(self, count: int) -> float:
        """To the far end of Wilson's 95% interval, so that a thing never seen is not called impossible."""
        share, room = count / self.fights, _Z * _Z / self.fights
        half = _Z * sqrt(share * (1 - share) / self.fights + room / (4 * self.fights))
        return (half + abs(room * (0.5 - share))) / (1 + room)

    def chance(self, count: int) -> str:
        return f"{count / self.fights:6.1%} ± {100 * self.margin(count):.1f}"

    def headlines(self) -> list[tuple[str, int]]:
        undecided = self.fights - self.won - self.lost
        rows = [
            ("The party wins", self.won),
            ("Anyone goes down", self.anyone_down),
            ("Everyone goes down", self.lost),
        ]
        return rows + [(f"No end in {MOST_ROUNDS} rounds", undecided)] * bool(undecided)

    def histogram(self, rows: int) -> list[tuple[str, int]]:
        """In at most that many rows, the last of which takes the long tail."""
        lengths = sorted(self.rounds.elements())
        low, usual = lengths[0], lengths[len(lengths) * 98 // 100]
        step = -(-(usual - low + 1) // rows)
        starts = range(low, usual + 1, step)
        counts = Counter(starts[min((one - low) // step, len(starts) - 1)] for one in lengths)

        def label(start: int) -> str:
            return (
                f"{start}+"
                if start == starts[-1] and lengths[-1] > start
                else f"{start}-{start + step - 1}"
                if step > 1
                else str(start)
            )

        return [(label(start), counts[start]) for start in starts]


def assumptions(trial: Trial) -> list[str]:
    return [f"Tactics: {TARGETING} {trial.tactics.STATED}", f"Not modelled: {'; '.join(trial.unmodelled())}."]


def fields(tally: Tally, trial: Trial) -> dict[str, Any]:
    return {
        **{key: getattr(tally, key) for key in ("fights", "won", "lost", "anyone_down")},
        "rounds": {str(length): count for length, count in sorted(tally.rounds.items())},
        "characters": [
            {"name": one.name, "down": tally.downed[one.id], "dead": tally.dead[one.id]}
            for one in trial.party
        ],
        "unmodelled": trial.unmodelled(),
    }


def report(tally: Tally, trial: Trial) -> str:
    foes = listed(f"{kind} x{count}" for kind, count in trial.counts.items())
    risks = (
        f"{one.name}: down {tally.chance(tally.downed[one.id]).strip()}, "
        f"dead {tally.chance(tally.dead[one.id]).strip()}"
        for one in trial.party
    )
    bars = (
        f"{label:>7} {'#' * round(60 * count / tally.fights)} {count / tally.fights:.0%}"
        for label, count in tally.histogram(12)
    )
    headlines = (f"{label:<22}{tally.chance(count)}" for label, count in tally.headlines())
    return "\n".join(
        [
            f"{counted(tally.fights, 'fight')} against {foes}, with 95% margins.",
            *headlines,
            *risks,
            "Rounds:",
            *bars,
            *assumptions(trial),
        ]
    )
