"""Undo at a table with no GM, where a person's act and the computer's replies go together."""

from engine.core.history import Entry
from engine.core.seat import HOST
from engine.refusal import Illegal
from saves.session import Session

_GO_WITH_THE_ACT_BEFORE = ("waive", "control")


def last_act(session: Session) -> Entry:
    """Find the latest act of any seat, or refuse if more than the computer's replies have followed it."""
    for entry in session.past.standing():
        if entry.by_computer or entry.command.partition(" ")[0] in _GO_WITH_THE_ACT_BEFORE:
            continue
        if entry.seat:
            return entry
        if any(earlier.seat for earlier in session.past.standing()):
            raise Illegal("The seats or the GM's page have changed the table since. Undo that there, with G.")
        break
    raise Illegal("There is nothing to take back.")


def take_back(session: Session, number: int) -> str:
    """Undo the `last_act`, which must still be that entry, and all since. Say what it was."""
    with session.writing():
        act = last_act(session)
        if act.number != number:
            raise Illegal("Someone has acted meanwhile, so nothing was taken back.")
        told = session.game.told(session.table, session.past, session.table.seat_called(HOST))
        rows = next((telling.rows for telling in told if telling.entry.number == number), [])
        while session.past.links.head >= number:
            session.run("undo")
    if act.command == "next":
        return "the end of the turn."
    return rows[0].text if rows else "your last action."
