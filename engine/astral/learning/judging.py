"""What makes a position a puzzle, how hard it is, and whether an answer is right."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from engine.astral.computer import positions
from engine.astral.computer.analysis import DEPTH, Analyst, Move, Worth
from engine.astral.computer.positions import ACTIONS, TECHNIQUE, Array
from engine.astral.content import Rules
from engine.astral.events import Moved, RolledAction, RolledOff, Transformed
from engine.astral.ladder.past_duels import frames_of
from engine.astral.learning.puzzle import Kind, Puzzle
from engine.astral.state import Duel, Stance
from engine.core.history import Entry

CLEAR = 0.03
"""The winning chance by which a puzzle's move must lead every other kind of move."""
OBVIOUS = 0.07
"""A smaller lead than this makes a puzzle one grade harder."""
NEAR_ENOUGH = 0.015
"""A Transform this near the best is right, and so is one that keeps two thirds of the best one's lead."""


class Verdict(NamedTuple):
    """How an answer did. `worths` holds every move that was weighed, the best first."""

    outcome: Literal["right", "wrong size", "wrong"]
    answer: Worth
    worths: list[Worth]

    @property
    def best(self) -> Worth:
        return self.worths[0]


def _legal_rolls(now: Array, rules: Rules) -> list[RolledAction]:
    return [action for action in ACTIONS if action != "confuse" or now[TECHNIQUE, 0] >= rules.confuse_needs]


def evaluate_moves(
    analyst: Analyst, now: Array, depth: int = DEPTH, also: Sequence[Move] = ()
) -> list[Worth]:
    """Search every kind of move to the full depth, and rank them by winning chance alone."""
    transform = [worth.move for worth in analyst.worths(now, 1) if worth.move.action == "transform"][:1]
    rolls = [Move(action) for action in _legal_rolls(now, analyst.rules)]
    worths = analyst.worths(now, depth, also=[*rolls, *transform, *also])
    return sorted(worths, key=lambda worth: -worth.chance)


def lead_of(worths: Sequence[Worth]) -> float:
    """Return by how much the best move leads the best of any other kind."""
    best = worths[0]
    return best.chance - max(worth.chance for worth in worths if worth.move.action != best.move.action)


def grade_of(now: Array, rules: Rules, best: Kind, lead: float) -> int:
    """Grade a puzzle: 1, and 1 more for each thing that hides its answer."""
    edges = {action: float(positions.edge(now, action)[0]) for action in _legal_rolls(now, rules)}
    likeliest = max(edges, key=lambda action: edges[action])
    first_plan: Kind = "transform"
    if edges["attack"] > 0:
        first_plan = "attack"
    elif edges["feint"] > 0:
        first_plan = "feint"
    return 1 + sum([best != likeliest, best != first_plan, lead < OBVIOUS])


def puzzle_from(analyst: Analyst, mover: Stance, foe: Stance) -> Puzzle | None:
    """Make a puzzle of a position, if one kind of move is clearly best there."""
    now = positions.position(mover, foe)
    worths = evaluate_moves(analyst, now)
    lead = lead_of(worths)
    if lead < CLEAR:
        return None
    best = _kind_of(worths[0].move)
    return Puzzle(mover, foe, best, grade_of(now, analyst.rules, best, lead))


def _kind_of(move: Move) -> Kind:
    assert move.action != "flee" and move.action != "draw"
    return move.action


def move_made(moved: Moved) -> Move:
    if isinstance(moved, Transformed):
        return Move("transform", moved.source, moved.target, moved.points)
    assert isinstance(moved, RolledOff)
    return Move(moved.action)


def judge(analyst: Analyst, mover: Stance, foe: Stance, move: Move) -> Verdict:
    """Judge an answer by what it was worth before its dice fell."""
    worths = evaluate_moves(analyst, positions.position(mover, foe), also=[move])
    best = worths[0]
    answer = next(worth for worth in worths if worth.move == move)
    if best.chance - answer.chance <= max(NEAR_ENOUGH, lead_of(worths) / 3):
        return Verdict("right", answer, worths)
    if move._replace(points=best.move.points) == best.move and move.points:
        return Verdict("wrong size", answer, worths)
    return Verdict("wrong", answer, worths)


def costly_moves(
    analyst: Analyst, entries: list[Entry], movers: set[str]
) -> Iterator[tuple[Duel, Move, Puzzle]]:
    """Yield each turn of a duel on which one of `movers`, by id, missed a move that was clearly best."""
    frames = frames_of(entries)
    for frame, following in pairwise(frames):
        duel = frame.duel
        entry = entries[following.entry_count - 1]
        for moved in entry.of_kind(Moved):
            # A move from a seat was made by someone at another device.
            if entry.seat or duel.mover.id not in movers:
                continue
            move = move_made(moved)
            mover = duel.mover.stance
            foe = duel.foe.stance
            # Most moves are sound, which a glance shows at a tenth of the cost.
            glance = analyst.worths(positions.position(mover, foe), 1, also=[move])
            played = next(worth for worth in glance if worth.move == move)
            if glance[0].chance - played.chance < NEAR_ENOUGH:
                continue
            puzzle = puzzle_from(analyst, mover, foe)
            if puzzle and judge(analyst, mover, foe, move).outcome != "right":
                yield duel, move, puzzle
