"""The computer as a player: its errors, its style, and when it gives up. It never touches the dice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.astral import offers
from engine.astral.computer import exploiting, openings, positions
from engine.astral.computer.analysis import Action, Analyst, Move, Worth, hurried
from engine.astral.computer.habits import KINDS, Reading, Sighting
from engine.astral.computer.positions import FOE, TECHNIQUE, Array, position_of
from engine.astral.content import STATS, PlayingStyle, Rules
from engine.astral.duel.builds import build_fault, fitted
from engine.astral.duel.consent import must_agree_to_draw
from engine.astral.ladder.ranks import rank_changes
from engine.astral.ladder.scouting import SeenMove
from engine.astral.state import Duelist, Ladder, Stats, Wizard
from engine.core.commands.offer import Offer

DRAWISH = 0.53
"""With no more chance than this, the computer takes a draw."""
PATIENT = 30
"""The turn after which the computer starts to hurry."""
LONGEST = 200
"""The turn at which two computers agree to a draw."""
LONG_SHOT = 0.15
"""No rival is fond of a move that succeeds less often than this."""
NEW_SHAPE = 20
"""The points that a Transform must move to please a rival who likes to Transform."""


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


def judged_builds(analyst: Analyst, table: Ladder, who: Wizard, other: Wizard) -> openings.Candidates:
    """Judge the ways to take the next step of a challenge, against the best reply to each."""
    duel = table.duel
    if duel is None:
        return openings.announcements(analyst, who.magic, other.magic)
    if duel.rival.build:
        return openings.commitments(analyst, duel.challenger.build, who.magic, duel.rival.build)
    return openings.acceptances(analyst, duel.challenger.build, other.magic, who.magic)


def habit_cost(builds: Array, style: PlayingStyle, magic: int, rules: Rules) -> Array:
    """Return how much winning chance a style would give up to have its usual build instead of each."""
    if not style.shares:
        return np.zeros(builds.shape[1], np.float32)
    habit = fitted(style.shares, magic, {}, rules)
    from_habit = np.abs(builds - np.array([[habit[stat]] for stat in STATS]))
    # A Stat that an opening leaves for later is 0, and is not yet off the habit.
    from_habit = np.where(builds > 0, from_habit, 0)
    cost: Array = style.habit / 100 * from_habit.sum(0) / magic
    return cost


def choose_build(
    analyst: Analyst, table: Ladder, who: Wizard, other: Wizard, style: PlayingStyle | None = None
) -> Advice:
    """Choose Stats for the next step of a challenge: two, or all four. With no style, choose the best."""
    builds, chances = judged_builds(analyst, table, who, other)
    appeal = chances.copy()
    if style:
        noise = _whim(table).gumbel(size=len(appeal)).astype(np.float32)
        appeal += (0.001 + style.blur / 100) * noise / 2
        appeal -= habit_cost(builds, style, who.magic, table.rules)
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


def tastes(style: PlayingStyle, now: Array, rules: Rules) -> Array:
    """Return a style's liking for each kind of move, in a row for each. It likes no futile move."""
    likes = np.array([[style.likes.get(kind, 0)] for kind in KINDS], np.float32).repeat(now.shape[1], 1)
    for kind, action in enumerate(positions.ACTIONS):
        is_futile = positions.chance(positions.edge(now, action), 1, rules.die) < LONG_SHOT
        if action == "confuse":
            is_futile |= now[FOE + TECHNIQUE] <= rules.confuse_floor
        likes[kind, is_futile] = np.minimum(likes[kind, is_futile], 0)
    return likes


def in_position(style: PlayingStyle, now: Array, rules: Rules) -> PlayingStyle:
    """Return a style with the likes that it has in one position."""
    return style.but(likes=dict(zip(KINDS, tastes(style, now, rules)[:, 0].tolist(), strict=True)))


def choose_move(worths: list[Worth], style: PlayingStyle, whim: np.random.Generator) -> Worth:
    """Pick a move as a fallible player would.

    It overlooks the subtler moves now and then, leans to those it likes, and misjudges near things.
    """
    noticed: set[Action] = {"attack"}
    for action in KINDS:
        if whim.random() >= style.overlooks.get(action, 0):
            noticed.add(action)
    # In a duel that is as good as decided, a slip of the usual size would be a foolish one.
    stake = 4 * worths[0].chance * (1 - worths[0].chance)

    def liked_appeal(worth: Worth) -> float:
        like = style.likes.get(worth.move.action, 0)
        if worth.move.action == "transform" and like > 0:
            like *= min(1, worth.move.points / NEW_SHAPE)
        return worth.appeal + stake * like / 100

    best_by_action: dict[Action, Worth] = {}
    for worth in sorted(worths, key=liked_appeal, reverse=True):
        if worth.move.action in noticed:
            best_by_action.setdefault(worth.move.action, worth)

    def seeming_appeal(worth: Worth) -> float:
        return liked_appeal(worth) + stake * style.blur * whim.normal() / 100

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


def reply(analyst: Analyst, table: Ladder, seen: Sequence[SeenMove] = ()) -> Offer:
    """Choose the command of the computer, which must be the one to act. `seen` is its foe's past moves."""
    duel = table.duel
    who = table.computer_to_act()
    assert duel and who and who.computer
    other = duel.fielded(table.characters[duel.foe.id])
    if not duel.has_begun:
        return announce(analyst, table, who, other)
    if other.computer and duel.turn >= LONGEST:
        return offers.DRAW
    now = position_of(duel)
    reading = Reading(analyst.network, analyst.rules)
    reading.see([Sighting(position_of(move.duel), KINDS.index(move.action)) for move in seen])
    worths = exploiting.against(analyst, reading).worths(now, who.computer.depth)
    if _should_flee(table, worths[0]):
        return offers.FLEE
    # The longer a duel drags on, the more it gives up to end it.
    haste = max(1, duel.turn - PATIENT)
    style = in_position(who.computer, now, table.rules)
    return choose_move(hurried(worths, haste), style, _whim(table)).move.offer
