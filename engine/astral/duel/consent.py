"""Who must agree to a takeback or a draw, and how far undo and redo reach against the computer.

These are the manners of a shared screen. `undo`, `redo` and `draw` themselves ask nobody and go one step,
so a script may send them freely.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from engine.astral.apart.entries import belongs_to, mark_of
from engine.astral.events import Accepted, Challenged, CoachSwitched, DuelBegan, DuelEnded, Moved, TakenBack
from engine.astral.state import Duel, Duelist, Ladder
from engine.core.history import Entry, Past
from engine.refusal import Illegal

_MOST_REPLIES = 2
"""The computer acts twice running at most: it commits, and then moves first."""


class Takeback(NamedTuple):
    """A move that its mover may take back only if their opponent agrees."""

    entry: Entry
    mover: Duelist
    opponent: Duelist


def takeback_to_agree(table: Ladder, past: Past) -> Takeback | None:
    """Return the takeback that an undo would be, if it needs consent: in a ranked duel between people."""
    entry = next(past.standing(), None)
    if entry is None:
        return None
    duel = _duel_at(table, entry)
    if duel is None or not duel.ranked or _computers_in(table, duel):
        return None
    return Takeback(entry, duel.mover, duel.foe)


def hosts_side(table: Ladder, duel: Duel) -> Duelist | None:
    """Find the wizard who is played at the host's screen, if the other is played from a seat."""
    unseated = [duelist for duelist in duel.duelists if not table.is_seated(duelist.id)]
    return unseated[0] if len(unseated) == 1 else None


def needs_takeback(table: Ladder, duel: Duel, past: Past) -> bool:
    """Say whether an undo would reach outside this duel, or go over the head of a seat in it."""
    last = next(past.standing())
    if not belongs_to(last, duel):
        return True
    has_seats = any(table.is_seated(duelist.id) for duelist in duel.duelists)
    return duel.has_begun and bool(last.seat or (has_seats and last.of_kind(Moved)))


def check_seats_undo(table: Ladder, past: Past) -> None:
    """Refuse a seat's undo of whatever the other wizard has a say in."""
    entry = next(past.standing())
    if entry.of_kind(DuelEnded):
        raise Illegal("That duel is over, so only the GM can undo it.")
    if any(isinstance(event, TakenBack | CoachSwitched) for event in entry.events):
        raise Illegal("Both wizards have a say in that, so only the GM can undo it.")
    if takeback := takeback_to_agree(table, past):
        raise Illegal(f"{takeback.opponent.name} must agree to that. Ask with takeback.")


def _duel_at(table: Ladder, entry: Entry) -> Duel | None:
    """Return the duel at the turn of an entry, if the entry is a move or ends the duel."""
    ended = entry.of_kind(DuelEnded)
    if ended:
        return ended[0].duel
    moved = entry.of_kind(Moved)
    for duel in table.duels:
        if moved and belongs_to(entry, duel):
            return duel.but(turn=moved[0].turn)
    return None


def undo_reach(table: Ladder, past: Past) -> int:
    """Count the entries that one undo takes back: a person's step goes with the computer's replies to it."""
    played_by_computer = {wizard.name: wizard.computer is not None for wizard in table.roster()}
    latest = list(islice(past.standing(), _MOST_REPLIES + 1))
    for replies, entry in enumerate(latest):
        actor = actor_of(entry)
        if actor not in played_by_computer or mark_of(entry) != mark_of(latest[0]):
            break
        if not played_by_computer[actor]:
            return replies + 1
        if entry.of_kind(Challenged):
            # A challenge replies to nothing: what came before it belongs to an earlier duel.
            break
    return 1


def actor_of(entry: Entry) -> str:
    """Name whoever took an entry's step of a challenge or a duel. Empty if it is no such step."""
    for event in entry.events:
        if isinstance(event, Moved | Challenged | Accepted):
            return event.name
        if isinstance(event, DuelEnded) and event.ending == "fled":
            return event.duel.mover.name
        # Not DuelResumed, which is a subclass and nobody's step.
        if type(event) is DuelBegan:
            return event.duel.challenger.name
    return ""


def redo_goes_on(table: Ladder) -> bool:
    """Say whether a redo that has led to this table also redoes the next entry, the computer's reply."""
    duel = table.duel
    if duel is None:
        return False
    return table.is_computer(duel.mover.id) and not table.is_computer(duel.foe.id)


def must_agree_to_draw(table: Ladder) -> Sequence[Duelist]:
    """List who must agree to a draw: every computer in the duel, or else the mover's opponent."""
    duel = table.live_duel()
    return _computers_in(table, duel) or [duel.foe]


def _computers_in(table: Ladder, duel: Duel) -> list[Duelist]:
    return [duelist for duelist in duel.duelists if table.is_computer(duelist.id)]
