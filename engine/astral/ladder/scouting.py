"""The moves that a wizard has been seen to make at this table."""

from itertools import islice, pairwise
from typing import Literal, NamedTuple

from engine.astral.events import Moved, RolledAction, RolledOff
from engine.astral.ladder.past_duels import entries_of, finished_duels, frames_of
from engine.astral.state import Duel, Ladder
from engine.core.history import Entry, Past
from engine.refusal import Illegal

DUELS_RECALLED = 12
DUELS_SEARCHED = 100
"""How many of the table's latest duels are looked through for them, which bounds the time."""


class SeenMove(NamedTuple):
    """A duel as it stood before a move, and the kind of move that was made."""

    duel: Duel
    action: Literal[RolledAction, "transform"]


def scouted(table: Ladder, past: Past) -> list[SeenMove]:
    """List what a computer that is to move and reads its foes has seen this one do, oldest first."""
    duel = table.duel
    who = table.computer_to_act()
    if not (duel and duel.has_begun and who and who.computer and who.computer.reads_foes):
        return []
    foe_id = duel.foe.id
    latest = islice(finished_duels(past), DUELS_SEARCHED)
    theirs = islice((finished for finished in latest if finished.ended.duel.duelist(foe_id)), DUELS_RECALLED)
    newest_first = [entries_of(duel, past), *(finished.entries(past) for finished in theirs)]
    moves = [move for entries in reversed(newest_first) for move in _moves_in(entries)]
    return [move for move in moves if move.duel.mover.id == foe_id]


def _moves_in(entries: list[Entry]) -> list[SeenMove]:
    try:
        frames = frames_of(entries)
    except Illegal:
        # A damaged duel teaches nothing, but must not stop this one.
        return []
    return [
        SeenMove(frame.duel, move.action if isinstance(move, RolledOff) else "transform")
        for frame, following in pairwise(frames)
        for move in entries[following.entry_count - 1].of_kind(Moved)
    ]
