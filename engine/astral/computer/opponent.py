"""The computer as a player: its errors, its style, and when it gives up. It never touches the dice."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.astral import offers
from engine.astral.computer import openings, positions
from engine.astral.computer.analysis import Action, Analyst, Move, Worth, hurried
from engine.astral.computer.positions import Array, position_of
from engine.astral.content import STATS, Rules, Temper
from engine.astral.duel.builds import build_fault, fitted
from engine.astral.duel.consent import must_agree_to_draw
from engine.astral.ladder.ranks import rank_changes
from engine.astral.state import Duelist, Ladder, Stats, Wizard
from engine.core.commands.offer import Offer

DRAWISH = 0.53
"""With no more chance than this, the computer takes a draw."""
PATIENT = 30
"""The turn after which the computer starts to hurry."""
LONGEST = 200
"""The turn at which two computers agree to a draw."""
_CHOICES: tuple[Action, ...] = (*positions.ACTIONS, "transform")


class Advice(NamedTuple):
    """A build, and its chance of winning against a perfect opponent."""

    stats: Stats
    chance: float


def _whim(table: Ladder) -> np.random.Generator:
    """Seed the computer's errors from the position, so that a takeback cannot fish for a blunder."""
    turn = 0
    points: list[int] = []
    if table.duel:
        turn = table.duel.turn
        for duelist in table.duel.duelists:
            points += duelist.stats.values()
    ranks = [wizard.rank for wizard in table.roster()]
    return np.random.default_rng([table.duels_fought, turn, *sorted(points), *ranks])


def choose_build(
    analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, temper: Temper | None = None
) -> Advice:
    """Choose Stats for the next step of a challenge: two, or all four. With no temper, choose the best."""
    duel = table.duel
    if duel is None:
        builds, chances = openings.announcements(analyst, who.magic, other.magic)
    elif duel.rival.build:
        builds, chances = openings.commitments(analyst, duel.challenger.build, who.magic, duel.rival.build)
    else:
        builds, chances = openings.acceptances(analyst, duel.challenger.build, other.magic, who.magic)

    appeal = chances.copy()
    if temper:
        noise = _whim(table).gumbel(size=len(appeal)).astype(np.float32)
        appeal += (0.001 + temper.blur / 100) * noise / 2
    if temper and temper.shares:
        habit = fitted(temper.shares, who.magic, {}, table.rules)
        from_habit = np.abs(builds - np.array([[habit[stat]] for stat in STATS]))
        # A Stat that an opening leaves for later is 0, and is not yet off the habit.
        from_habit = np.where(builds > 0, from_habit, 0)
        appeal -= temper.habit / 100 * from_habit.sum(0) / who.magic
    best = int(appeal.argmax())
    return Advice(openings.stats_of(builds[:, best]), float(chances[best]))


def announce(analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, ranked: bool = True) -> Offer:
    """Choose the command with which the computer, as `who`, takes the next step of a challenge."""
    stats = choose_build(analyst, table, who, other, who.computer).stats
    offer = offers.announcement(table, who, other, stats, ranked)
    if offer.verb == "commit" and build_fault(stats, who.magic, table.rules):
        # An opening that was forced past the rules may leave no legal finish.
        return replace(offer, typed="force=yes")
    return offer


def choose_move(worths: list[Worth], temper: Temper, whim: np.random.Generator) -> Worth:
    """Pick a move as a fallible player would.

    It overlooks the subtler moves now and then, leans to those it likes, and misjudges near things.
    """
    noticed: set[Action] = {"attack"}
    for action in _CHOICES:
        if whim.random() >= temper.overlooks.get(action, 0):
            noticed.add(action)
    best_by_action: dict[Action, Worth] = {}
    for worth in worths:
        if worth.move.action in noticed:
            best_by_action.setdefault(worth.move.action, worth)
    # In a duel that is as good as decided, a slip of the usual size would be a foolish one.
    stake = 4 * worths[0].chance * (1 - worths[0].chance)

    def seeming_appeal(worth: Worth) -> float:
        error = temper.likes.get(worth.move.action, 0) + temper.blur * whim.normal()
        return worth.appeal + stake * error / 100

    return max(best_by_action.values(), key=seeming_appeal)


def _should_flee(table: Ladder, best: Worth) -> bool:
    """Say whether the Rank at risk before the next turn outweighs the Rank that a win might still bring."""
    duel = table.live_duel()
    if not duel.ranked:
        return False
    _, fled = rank_changes(table, duel.foe, duel.mover, "fled")
    _, wiped_out = rank_changes(table, duel.foe, duel.mover, "wiped out")
    won, _ = rank_changes(table, duel.mover, duel.foe, "wiped out")
    peril = _peril(position_of(duel), best.move, table.rules)
    return peril * (fled.after - wiped_out.after) > best.chance * (won.after - fled.after)


def _peril(now: Array, move: Move, rules: Rules) -> float:
    """Return the chance of being wiped out by an Attack that follows this move."""
    die = rules.die
    if move.action == "transform":
        return float(positions.wipes_out(move.transformed(now), die)[0])
    action = move.action
    assert action != "flee" and action != "draw"
    margins, weights = positions.spread(now, action, die, 0)
    after_success = weights * positions.wipes_out(positions.won(now, action, margins, rules), die)
    failing = 1 - positions.chance(positions.edge(now, action), 1, die)[0]
    after_failure = failing * positions.wipes_out(positions.passed(now), die)[0]
    return float(after_success.sum() + after_failure)


def who_refuses_draw(analyst: Analyst, table: Ladder) -> Duelist | None:
    """Return the first of the computer's duelists who is ahead and so plays on, or None if it agrees."""
    duel = table.live_duel()
    if duel.turn >= LONGEST:
        return None
    movers_chance = analyst.worths(position_of(duel), 1)[0].chance
    for duelist in must_agree_to_draw(table):
        chance = movers_chance if duelist.id == duel.mover.id else 1 - movers_chance
        if table.is_computer(duelist.id) and chance > DRAWISH:
            return duelist
    return None


def reply(analyst: Analyst, table: Ladder) -> Offer:
    """Choose the command of the computer, which must be the one to act."""
    duel = table.duel
    who = table.computer_to_act()
    assert duel and who and who.computer
    other = duel.fielded(table.characters[duel.foe.id])
    if not duel.has_begun:
        return announce(analyst, table, who, other)
    if other.computer and duel.turn >= LONGEST:
        return offers.DRAW
    worths = analyst.worths(position_of(duel), who.computer.depth)
    if _should_flee(table, worths[0]):
        return offers.FLEE
    # The longer a duel drags on, the more it gives up to end it.
    haste = max(1, duel.turn - PATIENT)
    return choose_move(hurried(worths, haste), who.computer, _whim(table)).move.offer
