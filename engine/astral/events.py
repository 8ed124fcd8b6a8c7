"""What happens at an Astral Warriors table, and how the log words it."""

from typing import Literal, TypeAlias

from engine.astral.content import STATS, Stat
from engine.astral.state import Duel, Favor, Stance, Stats
from engine.core.check import Result, Term
from engine.core.events import Event, NoteChanged
from engine.core.table import State
from engine.words import counted, listed

RolledAction: TypeAlias = Literal["attack", "confuse", "dodge", "feint"]
Ending: TypeAlias = Literal["wiped out", "fled", "draw"]

_DOING: dict[RolledAction, str] = {
    "attack": "attacks",
    "confuse": "tries Confuse",
    "dodge": "dodges",
    "feint": "feints",
}


FAVORS: dict[Favor, str] = {"draw": "a draw", "takeback": "a takeback", "coach": "the coach"}
UNIT_SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


def time_in_words(seconds: int) -> str:
    """Word a time in its two largest units, such as "1 hour 30 minutes"."""
    parts = []
    for unit, size in UNIT_SECONDS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2])


def stats_in_words(stats: Stats) -> str:
    return ", ".join(f"{stat.title()} {stats[stat]}" for stat in STATS if stat in stats)


class WizardJoined(Event, frozen=True, tag="WizardJoined"):
    name: str
    rank: int
    peak: int
    magic: int

    def words(self) -> str:
        peak = f" (peak {self.peak})" if self.peak != self.rank else ""
        return f"{self.name} joins the ladder at Rank {self.rank}{peak} with {self.magic} Magic Points."


class WizardLeft(Event, frozen=True, tag="WizardLeft"):
    name: str

    def words(self) -> str:
        return f"{self.name} leaves the ladder."


class TraditionChosen(Event, frozen=True, tag="TraditionChosen"):
    since_format = 2
    name: str
    tradition: str

    def words(self) -> str:
        return f"{self.name}'s tradition is now {self.tradition}."


class RankChange(State, frozen=True):
    """A wizard's Rank before and after, the reasons, and the peak and Magic Points that follow."""

    id: str
    name: str
    before: int
    after: int
    peak: int
    magic_before: int
    magic: int
    reasons: tuple[Term, ...] = ()

    def __str__(self) -> str:
        words = f"{self.name}: Rank {self.before} → {self.after}"
        if self.reasons:
            reasons = "; ".join(f"{term.value:+} {term.name}" for term in self.reasons)
            words += f" ({reasons})"
        words += "."
        if self.magic != self.magic_before:
            words += f" Magic Points {self.magic_before} → {self.magic}."
        return words


class RankChanged(Event, frozen=True, tag="RankChanged"):
    change: RankChange

    def words(self) -> str:
        return str(self.change)


class Challenged(Event, frozen=True, tag="Challenged"):
    name: str
    rival: str
    stats: Stats
    ranked: bool
    clock: int = 0
    points: int = 0

    def format_needed(self) -> int:
        return 2 if self.clock or self.points else 1

    def words(self) -> str:
        kind = "a ranked duel" if self.ranked else "an unranked duel"
        if self.points:
            kind += f" with {self.points} points each"
        if self.clock:
            kind += f" at {time_in_words(self.clock)} a move"
        return f"{self.name} challenges {self.rival} to {kind}, announcing {stats_in_words(self.stats)}."


class Accepted(Event, frozen=True, tag="Accepted"):
    name: str
    stats: Stats

    def words(self) -> str:
        return f"{self.name} accepts with {stats_in_words(self.stats)}."


class CalledOff(Event, frozen=True, tag="CalledOff"):
    challenger: str
    rival: str

    def words(self) -> str:
        return f"The challenge between {self.challenger} and {self.rival} is called off, at no cost."


class DuelBegan(Event, frozen=True, tag="DuelBegan"):
    duel: Duel

    def words(self) -> str:
        challenger = self.duel.challenger
        build = stats_in_words(challenger.build)
        if challenger.stance.feint:
            build += f", and begins with Feint +{challenger.stance.feint}"
        return f"{challenger.name} commits to {build}. {self.duel.mover.name} moves first."


class DuelResumed(DuelBegan, frozen=True, tag="DuelResumed"):
    number: int
    """The finished duel that this one starts from, or 0 for the position of a lesson or a puzzle."""

    def words(self) -> str:
        if not self.number:
            return f"The position is set, unranked. {self.duel.mover.name} is to move."
        return (
            f"Duel {self.number} is played on from turn {self.duel.turn}, unranked. "
            f"{self.duel.mover.name} is to move."
        )


class SeatChanged(Event, frozen=True, tag="SeatChanged"):
    name: str
    level: str

    def words(self) -> str:
        player = f"the computer, as {self.level}" if self.level else "a person"
        return f"{self.name} is played by {player}."


class CoachSwitched(Event, frozen=True, tag="CoachSwitched"):
    on: bool

    def words(self) -> str:
        return f"The coach is {'on' if self.on else 'off'}."


class InDuel(Event, frozen=True, tag="InDuel"):
    """Marks its entry as part of the duel apart that began with entry `entry`. It has no words."""

    since_format = 2
    entry: int

    def words(self) -> str:
        return ""


class Proposed(Event, frozen=True, tag="Proposed"):
    since_format = 2
    name: str
    other: str
    what: Favor

    def words(self) -> str:
        return f"{self.name} asks {self.other} to agree to {FAVORS[self.what]}."


class ProposalDropped(Event, frozen=True, tag="ProposalDropped"):
    since_format = 2
    name: str
    what: Favor
    withdrawn: bool = False

    def words(self) -> str:
        does = "no longer asks for" if self.withdrawn else "says no to"
        return f"{self.name} {does} {FAVORS[self.what]}."


class TakenBack(Event, frozen=True, tag="TakenBack"):
    since_format = 2
    name: str
    turn: int

    def words(self) -> str:
        return f"{self.name} takes back the move of turn {self.turn}, and is to move again."


class ClockSet(Event, frozen=True, tag="ClockSet"):
    """The move clock of the duel with the title `duel`, or with none, of duels to come."""

    since_format = 2
    seconds: int
    duel: str = ""

    def words(self) -> str:
        allowed = f"allows {time_in_words(self.seconds)} a move" if self.seconds else "is off"
        return f"The move clock {allowed} for {self.duel or 'new duels'}."


class Moved(Event, frozen=True, kw_only=True, tag="Moved"):
    """A turn of a duel. It keeps both stances as it left them, so that a replay needs no rules."""

    turn: int
    name: str
    challenger: Stance
    rival: Stance
    lapsed: tuple[str, ...] = ()

    def _lapses(self) -> str:
        return "".join(f" {bonus} lapses." for bonus in self.lapsed)


class RolledOff(Moved, frozen=True, kw_only=True, tag="RolledOff"):
    action: RolledAction
    foe: str
    result: Result
    lost: Stats = {}
    bonus: int = 0
    riposte: int = 0
    """The Feint bonus that a Confuse or a Dodge left, under that option."""

    def format_needed(self) -> int:
        return 2 if self.riposte else super().format_needed()

    def words(self) -> str:
        return f"{self.name} {_DOING[self.action]}: {self.result}. {self.effect()}"

    def effect(self) -> str:
        if self.riposte:
            return f"{self._printed_effect()} +{self.riposte} to {self.name}'s roll next turn."
        return self._printed_effect()

    def _printed_effect(self) -> str:
        if not self.result.success:
            return "A tie does nothing." if self.result.margin == 0 else "No effect."
        if self.action == "dodge":
            return f"+{self.bonus} to {self.name}'s roll on {self.foe}'s turn."
        if self.action == "feint":
            return f"+{self.bonus} to {self.name}'s roll next turn."
        if not self.lost:
            return f"{self.foe}'s Technique can be pushed no lower."
        losses = listed(f"{points} {stat.title()}" for stat, points in self.lost.items())
        damage = f"{sum(self.lost.values())} damage: " if len(self.lost) > 1 else ""
        return f"{damage}{self.foe} loses {losses}."

    def reply(self) -> dict[str, object]:
        return {"success": self.result.success, "total": self.result.throw.total}


class Transformed(Moved, frozen=True, kw_only=True, tag="Transformed"):
    source: Stat
    target: Stat
    points: int

    def words(self) -> str:
        if not self.points:
            return f"{self.name} passes.{self._lapses()}"
        moved = f"{counted(self.points, 'point')} from {self.source.title()} to {self.target.title()}"
        return f"{self.name} transforms: {moved}.{self._lapses()}"


class DuelEnded(Event, frozen=True, tag="DuelEnded"):
    """A duel's result. `winner` is an id, and `takebacks` counts undone moves by the mover's id."""

    landmark = True
    number: int
    duel: Duel
    ending: Ending
    winner: str | None = None
    changes: tuple[RankChange, ...] = ()
    takebacks: dict[str, int] = {}
    timed_out: bool = False
    """The loser ran out of time, which counts as having fled."""

    def format_needed(self) -> int:
        return self.duel.format_needed()

    @property
    def is_marked_coached(self) -> bool:
        """Whether the result says that a duelist had help. Only a ranked one does."""
        return self.duel.coached and self.duel.ranked

    def headline(self) -> str:
        duel = self.duel
        mark = " (coached)" if self.is_marked_coached else ""
        if self.winner is None:
            return f"{duel.challenger.name} and {duel.rival.name} agree to a draw{mark}"
        loser = duel.opponent_of(self.winner)
        winner = duel.opponent_of(loser.id)
        fate = "flees" if self.ending == "fled" else "is wiped out"
        if self.timed_out:
            fate = "runs out of time"
        return f"{winner.name} wins: {loser.name} {fate}{mark}"

    def takebacks_line(self) -> str:
        counts = [
            f"{duelist.name} {self.takebacks[duelist.id]}"
            for duelist in self.duel.duelists
            if duelist.id in self.takebacks
        ]
        return f"Takebacks: {', '.join(counts) or 'none'}."

    def words(self) -> str:
        lines = [f"{self.headline()} on turn {self.duel.turn}."]
        lines += [str(change) for change in self.changes]
        if not self.changes:
            lines.append("No Rank changes.")
        if self.takebacks:
            lines.append(self.takebacks_line())
        return "\n".join(lines)


class ClubGathered(Event, frozen=True, tag="ClubGathered"):
    names: tuple[str, ...]

    def words(self) -> str:
        return f"Club night, with {listed(self.names, most=40)}."


class ClubEnded(Event, frozen=True, tag="ClubEnded"):
    standings: tuple[str, ...]

    def words(self) -> str:
        return "\n".join(["The club night ends.", *self.standings])


EVENTS = (
    WizardJoined,
    WizardLeft,
    RankChanged,
    Challenged,
    Accepted,
    CalledOff,
    DuelBegan,
    RolledOff,
    Transformed,
    DuelEnded,
    ClubGathered,
    ClubEnded,
    DuelResumed,
    SeatChanged,
    CoachSwitched,
    TraditionChosen,
    InDuel,
    Proposed,
    ProposalDropped,
    TakenBack,
    ClockSet,
    NoteChanged,
)
