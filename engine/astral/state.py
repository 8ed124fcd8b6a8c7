"""The state of an Astral Warriors table."""

from datetime import date
from typing import Self, TypeAlias

from engine.astral.content import AstralContent, Rules, Stat, Temper
from engine.core.context import Context
from engine.core.scope import Scope
from engine.core.table import Character, State, Table
from engine.refusal import Illegal

Stats = dict[Stat, int]


class Wizard(Character, frozen=True, kw_only=True):
    """The record and `beaten` (wins by rival's id) count ranked duels only."""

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
    computer: Temper | None = None


class Stance(State, frozen=True):
    """All that a move can change. Before the duel, `stats` holds only what is announced."""

    stats: Stats = {}
    feint: int = 0
    dodge: int = 0

    @property
    def points(self) -> int:
        return sum(self.stats.values())


class Duelist(State, frozen=True):
    """`rank` and `peak` are as they stood when the duel began."""

    id: str
    name: str
    rank: int
    peak: int
    build: Stats = {}
    stance: Stance = Stance()

    @property
    def stats(self) -> Stats:
        return self.stance.stats


class Duel(State, frozen=True):
    """`turn` is 0 during the challenge. `entry` is the challenge's number in history.

    The `coach` is showing now, and a duel is `coached` if it ever did.
    """

    challenger: Duelist
    rival: Duelist
    day: date
    entry: int
    ranked: bool = True
    turn: int = 0
    coach: bool = False
    coached: bool = False

    @property
    def duelists(self) -> tuple[Duelist, Duelist]:
        return self.challenger, self.rival

    @property
    def order(self) -> tuple[Duelist, Duelist]:
        leads = challenger_leads(self.challenger.build["technique"], self.rival.build["technique"])
        return self.duelists if leads else (self.rival, self.challenger)

    @property
    def mover(self) -> Duelist:
        """Whoever must act next, in the challenge too."""
        if not self.turn:
            return self.challenger if self.rival.build else self.rival
        return self.order[(self.turn - 1) % 2]

    @property
    def foe(self) -> Duelist:
        return self.rival if self.mover is self.challenger else self.challenger

    def duelist(self, wizard: str) -> Duelist | None:
        return next((one for one in self.duelists if one.id == wizard), None)

    def put(self, duelist: Duelist) -> Self:
        return self.but(challenger=duelist) if duelist.id == self.challenger.id else self.but(rival=duelist)


def challenger_leads(its_technique: int, rivals_technique: int) -> bool:
    return its_technique > rivals_technique


class Meeting(State, frozen=True):
    challenger: str
    rival: str
    winner: str | None = None


class ClubNight(State, frozen=True):
    present: tuple[str, ...]
    meetings: tuple[Meeting, ...] = ()


class Ladder(Table[Wizard], frozen=True, kw_only=True):
    rules: Rules
    duel: Duel | None = None
    duels_fought: int = 0
    club: ClubNight | None = None

    def by_rank(self) -> list[Wizard]:
        return sorted(self.roster(), key=lambda wizard: (-wizard.rank, -wizard.peak))

    def live_duel(self) -> Duel:
        if self.duel is None:
            raise Illegal("No duel is being fought. Start one with challenge.")
        if not self.duel.turn:
            step = "commit" if self.duel.rival.build else "accept"
            raise Illegal(f"The duel has not begun: {self.duel.mover.name} has yet to {step}.")
        return self.duel


AstralContext: TypeAlias = Context[AstralContent]
AstralScope: TypeAlias = Scope[Ladder, AstralContent]
