"""What a move that has been made did, read from its event alone."""

from collections.abc import Sequence

from engine.astral.events import Moved, RolledOff, Transformed
from engine.astral.state import Duel, Duelist, Stats
from engine.core.history import Entry


def mover_of(move: Moved, duel: Duel) -> Duelist:
    """Find who made a move. The name in the event will not do, since a wizard can be renamed."""
    return duel.but(turn=move.turn).mover


def last_move(entries: Sequence[Entry]) -> Moved | None:
    """Find the latest move among a duel's entries, which come oldest first."""
    for entry in reversed(entries):
        if moves := entry.of_kind(Moved):
            return moves[0]
    return None


def stat_changes(move: Moved, duel: Duel, duelist: Duelist) -> Stats:
    """Return the points that a move added to each of a duelist's Stats, leaving out those it left alone."""
    is_mover = mover_of(move, duel).id == duelist.id
    if isinstance(move, RolledOff) and not is_mover:
        return {stat: -points for stat, points in move.lost.items()}
    if isinstance(move, Transformed) and is_mover and move.points:
        return {move.source: -move.points, move.target: move.points}
    return {}
