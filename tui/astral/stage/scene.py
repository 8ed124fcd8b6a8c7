"""What the stage shows: two wizards, the last move between them, and how far its motion has come."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from engine.astral.content import STATS, AstralContent, Stat
from engine.astral.duel.moves import mover_of, stat_changes
from engine.astral.events import DuelEnded, Moved, RolledOff
from engine.astral.state import Duel, Duelist, Ladder, Stance, Stats
from engine.astral.tale import Beat, called
from tui.art.look import Role as ColorRole
from tui.astral.stage.figures import Figure, figure_of

Role: TypeAlias = Literal["waiting", "to move", "wins", "wiped out", "fled", "draw"]

STAT_COLORS: dict[Stat, ColorRole] = {
    "armor": "secondary",
    "power": "warning",
    "technique": "primary",
    "quickness": "success",
}


class Moment(NamedTuple):
    """How far each part of a move's motion has come, from 0 to 1. The parts follow one another."""

    dice: float = 1
    flight: float = 1
    drain: float = 1

    @property
    def has_landed(self) -> bool:
        """Whether the outcome may be told."""
        return self.flight >= 1


STILL = Moment()


class Actor(NamedTuple):
    """A wizard on the stage. `changes` is what the last move did to their Stats."""

    duelist: Duelist
    figure: Figure
    short_name: str
    role: Role = "waiting"
    changes: Stats = {}

    def stats_at(self, moment: Moment) -> Stats:
        """Return the Stats as they are seen while the last move drains them."""
        stats = self.duelist.stats
        undrained = {stat: round(change * (1 - moment.drain)) for stat, change in self.changes.items()}
        return {stat: max(0, stats.get(stat, 0) - undrained.get(stat, 0)) for stat in STATS}


class Scene(NamedTuple):
    """`mover` is the side that made `move`: 0 is the left. With no move, `caption` stands between them."""

    actors: tuple[Actor, Actor]
    move: Moved | None = None
    mover: int = 0
    ended: DuelEnded | None = None
    caption: str = ""
    tale: Beat | None = None
    tale_before: Beat | None = None
    """The beat before a move of the computer's, which came too soon for that to have been read."""

    @property
    def roll(self) -> RolledOff | None:
        return self.move if isinstance(self.move, RolledOff) else None

    @property
    def foe(self) -> int:
        return 1 - self.mover


def duel_scene(
    duel: Duel,
    move: Moved | None,
    ended: DuelEnded | None,
    table: Ladder,
    content: AstralContent,
    tale: Beat | None,
) -> Scene:
    """Stage a duel that has begun, as `move` left it."""
    return cast_scene(duel, move, ended, lambda duelist: _actor(duelist, table, content), tale)


def cast_scene(
    duel: Duel,
    move: Moved | None,
    ended: DuelEnded | None,
    cast: Callable[[Duelist], Actor],
    tale: Beat | None = None,
) -> Scene:
    """Stage a duel without its table. `cast` gives each wizard a figure and a short name."""
    if ended and ended.ending != "wiped out":
        # Fleeing and a draw are no move, and the one before them is old news.
        move = None

    def actor(duelist: Duelist) -> Actor:
        changes = stat_changes(move, duel, duelist) if move else {}
        if ended:
            duelist = duelist.but(stance=Stance(duelist.stats))
        return cast(duelist)._replace(role=_role_of(duelist, duel, ended), changes=changes)

    mover = duel.duelists.index(mover_of(move, duel)) if move else 0
    caption = f"{duel.mover.name} moves first" if duel.turn == 1 else f"{duel.mover.name} is to move"
    return Scene((actor(duel.challenger), actor(duel.rival)), move, mover, ended, caption, tale)


def _actor(duelist: Duelist, table: Ladder, content: AstralContent) -> Actor:
    return Actor(duelist, figure_of(duelist, table, content), called(duelist, table, content))


def _role_of(duelist: Duelist, duel: Duel, ended: DuelEnded | None) -> Role:
    if ended:
        return "wins" if duelist.id == ended.winner else ended.ending
    return "to move" if duelist.id == duel.mover.id else "waiting"


def facing_scene(pair: tuple[Duelist, Duelist], table: Ladder, content: AstralContent, caption: str) -> Scene:
    """Stage two wizards who have yet to begin."""
    left, right = (_actor(duelist, table, content) for duelist in pair)
    return Scene((left, right), caption=caption)
