"""Where the board's cursor goes after a command."""

from engine.core.history import Past
from engine.tracker.state import GmTable


def computer_has_moved(past: Past) -> bool:
    last = next(past.standing(), None)
    return last is not None and last.by_computer


def worth_selecting(before: GmTable, table: GmTable, by_computer: bool = False) -> str:
    """Give the id of whoever a command has brought to the fore, or "" to leave the cursor be."""
    actor = table.actor
    if by_computer and actor and table.is_computer(actor):
        # The GM may be about to use the cursor.
        return ""
    if actor and (before.actor is None or actor.id != before.actor.id):
        return actor.id
    arrived = table.characters.keys() - before.characters.keys()
    for who in before.characters.values():
        if who.waits_at and who.id in table.characters and table.characters[who.id].is_here:
            arrived.add(who.id)
    if arrived:
        return min(arrived, key=int)
    party = table.present("party")
    if before.fight and not table.fight and party:
        return party[0].id
    return ""
