"""The computer as a player: its errors, its style, and when it gives up. It never touches the dice."""

from typing import NamedTuple

import numpy as np

from engine.astral.computer import openings, positions
from engine.astral.computer.analysis import Analyst, Move, Worth, hurried
from engine.astral.computer.positions import Array
from engine.astral.content import STATS, Temper
from engine.astral.duel.builds import fault_in, fitted
from engine.astral.ladder.ranks import rank_changes
from engine.astral.state import Duel, Ladder, Stats, Wizard
from engine.core.commands.grammar import spell

DRAWISH = 0.53
"""With no more chance than this, it takes a draw."""
PATIENT = 30
LONGEST = 200
"""The turn at which two computers agree to a draw."""


class Advice(NamedTuple):
    stats: Stats
    chance: float


def position_of(duel: Duel) -> Array:
    return positions.position(duel.mover.stance, duel.foe.stance)


def _whim(table: Ladder) -> np.random.Generator:
    """The same again after a takeback, so that one cannot fish for a blunder."""
    duel = table.duel
    stats = [points for one in duel.duelists for points in one.stats.values()] if duel else []
    return np.random.default_rng(
        [table.duels_fought, duel.turn if duel else 0, *sorted(stats), *(one.rank for one in table.roster())]
    )


def build(
    analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, temper: Temper | None = None
) -> Advice:
    """For the step of the challenge that is next: two Stats or all four. With no temper, the very best."""
    duel = table.duel
    if duel is None:
        builds, chances = openings.announcements(analyst, who.magic, other.magic)
    elif duel.rival.build:
        builds, chances = openings.commitments(analyst, duel.challenger.build, who.magic, duel.rival.build)
    else:
        builds, chances = openings.acceptances(analyst, duel.challenger.build, other.magic, who.magic)
    appeal = chances.copy()
    if temper:
        appeal += (0.001 + temper.blur / 100) * _whim(table).gumbel(size=len(appeal)).astype(np.float32) / 2
    if temper and temper.shares:
        habit = fitted(temper.shares, who.magic, {}, table.rules)
        apart = np.abs(builds - np.array([[habit[stat]] for stat in STATS])) * (builds > 0)
        appeal -= temper.habit / 100 * apart.sum(0) / who.magic
    best = int(appeal.argmax())
    return Advice(openings.stats_of(builds[:, best]), float(chances[best]))


def challenge_line(analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, ranked: bool = True) -> str:
    stats, duel = build(analyst, table, who, other, who.computer).stats, table.duel
    if duel is None:
        return spell("challenge", who.name, other.name, **stats, ranked=None if ranked else False)
    if not duel.rival.build:
        return spell("accept", **stats)
    # An opening that was forced past the rules may leave no legal finish.
    forced = bool(fault_in(stats, who.magic, table.rules)) or None
    return spell(
        "commit",
        **{stat: points for stat, points in stats.items() if stat not in duel.challenger.build},
        force=forced,
    )


def chosen(worths: list[Worth], temper: Temper, whim: np.random.Generator) -> Worth:
    """It overlooks the subtler moves now and then, leans to those it likes, and misjudges near things."""
    noticed = {
        action: whim.random() >= temper.overlooks.get(action, 0)
        for action in (*positions.ACTIONS, "transform")
    }
    best: dict[str, Worth] = {}
    for one in worths:
        if noticed[one.move.action] or one.move.action == "attack":
            best.setdefault(one.move.action, one)
    # In a duel that is as good as decided, a slip of the usual size would be a foolish one.
    stake = 4 * worths[0].chance * (1 - worths[0].chance)

    def seems(one: Worth) -> float:
        return one.appeal + stake * (temper.likes.get(one.move.action, 0) + temper.blur * whim.normal()) / 100

    return max(best.values(), key=seems)


def should_flee(table: Ladder, worth: Worth) -> bool:
    """When the Rank at risk before its next turn outweighs the Rank that winning would still bring."""
    duel = table.live_duel()
    if not duel.ranked:
        return False
    fled, wiped_out = (
        rank_changes(table, duel.foe, duel.mover, how)[1].after for how in ("fled", "wiped out")
    )
    won = rank_changes(table, duel.mover, duel.foe, "wiped out")[0].after
    return _peril(position_of(duel), worth.move, table) * (fled - wiped_out) > worth.chance * (won - fled)


def _peril(now: Array, move: Move, table: Ladder) -> float:
    """Of being wiped out by the Attack that follows this move."""
    die, after = table.rules.die, positions.passed(now)
    if move.action == "transform":
        return float(positions.wipes_out(positions.shifted(now, *move[1:]), die)[0])
    action = next(one for one in positions.ACTIONS if one == move.action)
    margins, weights = positions.spread(now, action, die, 0)
    failing = 1 - positions.chance(positions.edge(now, action), 1, die)[0]
    succeeding = weights * positions.wipes_out(positions.won(now, action, margins, table.rules), die)
    return float(succeeding.sum() + failing * positions.wipes_out(after, die)[0])


def takes_draw(analyst: Analyst, duel: Duel, wizard: str) -> bool:
    chance = analyst.worths(position_of(duel), 1)[0].chance
    return (chance if duel.mover.id == wizard else 1 - chance) <= DRAWISH or duel.turn >= LONGEST


def next_line(analyst: Analyst, table: Ladder) -> str:
    """The command of the computer that is to act."""
    duel = table.duel
    assert duel
    who, other = table.characters[duel.mover.id], table.characters[duel.foe.id]
    assert who.computer
    if not duel.turn:
        return challenge_line(analyst, table, who, other)
    if other.computer and duel.turn >= LONGEST:
        return "draw"
    worths = analyst.worths(position_of(duel), who.computer.depth)
    # The longer a duel drags on, the more it gives up to end it.
    worth = chosen(hurried(worths, max(1, duel.turn - PATIENT)), who.computer, _whim(table))
    return "flee" if should_flee(table, worths[0]) else worth.move.command
