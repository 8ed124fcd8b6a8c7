"""The state of an Astral Warriors table."""

from datetime import date
from typing import Literal, Self, TypeAlias

from engine.astral.content import AstralContent, PlayingStyle, Rules, Stat
from engine.core.context import Context
from engine.core.scope import Scope
from engine.core.table import Character, State, Table
from engine.refusal import Illegal

Stats: TypeAlias = dict[Stat, int]
Awaited: TypeAlias = Literal["accept", "commit", "move"]
Favor: TypeAlias = Literal["draw", "takeback", "coach"]


class Wizard(Character, frozen=True, kw_only=True):
    """A wizard on the ladder. The record and `beaten` (wins by rival's id) count ranked duels only."""

    rank: int
    peak: int
    magic: int
    earlier_ranks: tuple[int, ...] = ()
    wins: int = 0
    losses: int = 0
    draws: int = 0
    beaten: dict[str, int] = {}
    months_paid: tuple[str, ...] = ()
    last_build: Stats = {}
    last_announced: Stat = "power"
    computer: PlayingStyle | None = None
    tradition: str = ""
    """The id of the tradition that they chose, if they have. `tradition_of` answers for every wizard."""

    def format_needed(self) -> int:
        return 2 if self.tradition else super().format_needed()


class Stance(State, frozen=True):
    """The part of a duelist that a move can change: the Stats, and any bonus that is waiting.

    Before the duel begins, `stats` holds only what has been announced.
    """

    stats: Stats = {}
    feint: int = 0
    dodge: int = 0

    @property
    def points(self) -> int:
        return sum(self.stats.values())

    @property
    def bonuses(self) -> list[str]:
        """Each waiting bonus in words, such as "Feint +20"."""
        bonuses = {"Feint": self.feint, "Dodge": self.dodge}
        return [f"{name} +{bonus}" for name, bonus in bonuses.items() if bonus]


class Duelist(State, frozen=True):
    """A wizard in a duel. `rank`, `peak` and `build` are as they stood when it began."""

    id: str
    name: str
    rank: int
    peak: int
    build: Stats = {}
    stance: Stance = Stance()

    @property
    def stats(self) -> Stats:
        return self.stance.stats


class Proposal(State, frozen=True):
    """What the wizard with the id `by` has asked the other to agree to."""

    by: str
    what: Favor


class Duel(State, frozen=True):
    """A challenge, and the duel that it becomes.

    `turn` is 0 during the challenge, and `entry` is the challenge's number in history.
    `coach` says that the coach is showing now, and `coached` that a duelist has ever had help.
    """

    challenger: Duelist
    rival: Duelist
    day: date
    entry: int
    ranked: bool = True
    turn: int = 0
    coach: bool = False
    coached: bool = False
    apart: bool = False
    """It runs beside the table's own duel, so the GM's commands must name it."""
    serial: int = 0
    """At a shared table, a number that varies its tale. `entry` would betray how many entries are secret."""
    clock: int = 0
    """The seconds allowed for a move, or 0 with no move clock."""
    due: int = 0
    """When the mover's time is up, in seconds since 1970."""
    proposal: Proposal | None = None
    taken_back: tuple[int, ...] = ()
    """The numbers of its moves that stand in history, but that a takeback has cancelled."""
    points: int = 0
    """At equal points, the Magic Points that each wizard has in this duel. Otherwise 0."""

    def format_needed(self) -> int:
        if self.points:
            return 2
        return 2 if self.apart or self.serial or self.clock or self.proposal or self.taken_back else 1

    @property
    def title(self) -> str:
        return f"{self.challenger.name} against {self.rival.name}"

    @property
    def duelists(self) -> tuple[Duelist, Duelist]:
        return self.challenger, self.rival

    @property
    def has_begun(self) -> bool:
        return self.turn > 0

    @property
    def awaits(self) -> Awaited:
        """What the mover must do next."""
        if self.has_begun:
            return "move"
        return "commit" if self.rival.build else "accept"

    @property
    def order(self) -> tuple[Duelist, Duelist]:
        """The duelists, the one who moves first leading."""
        if challenger_leads(self.challenger.build["technique"], self.rival.build["technique"]):
            return self.challenger, self.rival
        return self.rival, self.challenger

    @property
    def mover(self) -> Duelist:
        """The duelist who must act next, in the challenge too."""
        if not self.has_begun:
            return self.challenger if self.rival.build else self.rival
        first, second = self.order
        return first if self.turn % 2 == 1 else second

    @property
    def foe(self) -> Duelist:
        """The duelist who is waiting for the mover."""
        return self.opponent_of(self.mover.id)

    def fielded(self, wizard: Wizard) -> Wizard:
        """Return a wizard with the Magic Points that they may spend in this duel."""
        return wizard.but(magic=self.points) if self.points else wizard

    def opponent_of(self, wizard_id: str) -> Duelist:
        return self.rival if wizard_id == self.challenger.id else self.challenger

    def duelist(self, wizard_id: str) -> Duelist | None:
        """Find a wizard in this duel, if they are in it."""
        for duelist in self.duelists:
            if duelist.id == wizard_id:
                return duelist
        return None

    def put(self, duelist: Duelist) -> Self:
        """Return the duel with this duelist in place of the one with the same id."""
        if duelist.id == self.challenger.id:
            return self.but(challenger=duelist)
        return self.but(rival=duelist)


def equal_points(first: Wizard, second: Wizard) -> int:
    """Return the Magic Points that each has at equal points: the stronger sets the rest aside."""
    return min(first.magic, second.magic)


def challenger_leads(challengers_technique: int, rivals_technique: int) -> bool:
    """Say whether the challenger moves first. A tie goes to the rival."""
    return challengers_technique > rivals_technique


class Meeting(State, frozen=True):
    """A duel fought at a club night, by the wizards' ids. A draw has no winner."""

    challenger: str
    rival: str
    winner: str | None = None


class ClubNight(State, frozen=True):
    """The ids of the wizards who are here tonight, and the duels fought so far."""

    present: tuple[str, ...]
    meetings: tuple[Meeting, ...] = ()


class Ladder(Table[Wizard], frozen=True, kw_only=True):
    """An Astral Warriors table: its wizards, its duels, and at most one club night.

    `duel` is the table's own, which a command means if it names none. The rules are written for that one,
    and reach any other through `facing`.
    """

    rules: Rules
    duel: Duel | None = None
    duels_fought: int = 0
    club: ClubNight | None = None
    other_duels: dict[str, Duel] = {}
    """By the challenger's id."""
    clock: int = 0
    """The seconds that a new duel allows for a move, or 0 for no move clock."""

    def format_needed(self) -> int:
        if self.clock:
            return 2
        duels = (duel.format_needed() for duel in self.duels)
        return max(super().format_needed(), self.rules.format_needed(), *duels)

    @property
    def duels(self) -> list[Duel]:
        """Every challenge and duel that stands, oldest first."""
        duels = [self.duel, *self.other_duels.values()]
        return sorted((duel for duel in duels if duel), key=lambda duel: duel.entry)

    def duel_of(self, wizard_id: str) -> Duel | None:
        return next((duel for duel in self.duels if duel.duelist(wizard_id)), None)

    def facing(self, duel: Duel | None) -> Self:
        """Return the table with that duel, or none, as its `duel`. It must be `at_rest` to be stored."""
        others = {other.challenger.id: other for other in self.duels}
        if duel:
            others.pop(duel.challenger.id, None)
        return self.but(duel=duel, other_duels=others)

    def at_rest(self) -> Self:
        """Return the table facing its own duel again."""
        return self.facing(next((duel for duel in self.duels if not duel.apart), None))

    def with_duel(self, duel: Duel) -> Self:
        """Return the table with that duel added, or in place of the one with its challenger."""
        return self.facing(duel).at_rest()

    @property
    def is_shared(self) -> bool:
        """Whether duels may be going on here besides the one at the host's screen."""
        return bool(self.seats) or any(duel.apart for duel in self.duels)

    def by_rank(self) -> list[Wizard]:
        return sorted(self.roster(), key=lambda wizard: (-wizard.rank, -wizard.peak))

    def live_duel(self) -> Duel:
        """Return the duel that is being fought, or raise `Illegal` if none has begun."""
        duel = self.duel
        if duel is None:
            raise self.no_duel("No duel is being fought. Start one with challenge.")
        if not duel.has_begun:
            raise Illegal(f"The duel has not begun: {duel.mover.name} has yet to {duel.awaits}.")
        return duel

    def no_duel(self, words: str) -> Illegal:
        """Make the refusal of a command that finds no duel. It has these words if there is none to name."""
        if self.other_duels:
            return Illegal(f"Name a wizard of the duel that you mean, as in duel={self.duels[0].mover.name}.")
        return Illegal(words)

    def is_computer(self, wizard_id: str) -> bool:
        """Say whether the computer plays this wizard. It plays nobody who has left the ladder."""
        wizard = self.characters.get(wizard_id)
        return wizard is not None and wizard.computer is not None

    def computer_to_act(self) -> Wizard | None:
        """Return the wizard who must act next, if the computer plays them."""
        if self.duel and self.is_computer(self.duel.mover.id):
            return self.duel.fielded(self.characters[self.duel.mover.id])
        return None


AstralContext: TypeAlias = Context[AstralContent]
AstralScope: TypeAlias = Scope[Ladder, AstralContent]
