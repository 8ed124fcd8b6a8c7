"""Tells one duel's entries from those of the duels that run beside it."""

from engine.astral.events import InDuel
from engine.astral.state import Duel
from engine.core.history import Entry, Past


def mark_of(entry: Entry) -> int:
    """Return the first entry's number of the duel apart that an entry belongs to, or 0 if there is none."""
    return next((mark.entry for mark in entry.of_kind(InDuel)), 0)


def belongs_to(entry: Entry, duel: Duel) -> bool:
    """Say whether an entry from a duel's time is its own. The table's duel has all that no other claims."""
    return mark_of(entry) == (duel.entry if duel.apart else 0)


def withdrawn(duel: Duel, past: Past) -> list[Entry]:
    """List a duel's entries that no longer count, whether by undo or by a takeback."""
    undone = [entry for entry in past.taken_back(duel.entry) if belongs_to(entry, duel)]
    return [*undone, *(next(past.standing(number)) for number in reversed(duel.taken_back))]
