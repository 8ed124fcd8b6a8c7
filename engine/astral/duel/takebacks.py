"""Which undo needs the opponent's leave, and how far one reaches against the computer."""

from itertools import islice, takewhile

from engine.astral.events import Challenged, DuelEnded, Moved
from engine.astral.ladder.chronicle import actor_of
from engine.astral.state import Duel, Ladder
from engine.core.history import Entry, Past


def needing_consent(table: Ladder, entry: Entry) -> Duel | None:
    """The duel at the turn of that move, if it is a ranked one between two people."""
    if ended := entry.of_kind(DuelEnded):
        duel = ended[0].duel
    elif (moved := entry.of_kind(Moved)) and table.duel:
        duel = table.duel.but(turn=moved[0].turn)
    else:
        return None
    people = not any(one.computer for one in table.roster() if duel.duelist(one.id))
    return duel if duel.ranked and people else None


def answered_by_computer(table: Ladder, past: Past) -> bool:
    """Whether the last things done were the computer's replies to a person, whose undo takes them too."""
    seats = {one.name: bool(one.computer) for one in table.roster()}
    entries = list(islice(past.standing(), 3))
    own = list(takewhile(lambda entry: seats.get(actor_of(entry)), entries))
    answered = 0 < len(own) < len(entries) and seats.get(actor_of(entries[len(own)])) is False
    return answered and not any(entry.of_kind(Challenged) for entry in own)


def computer_replies(table: Ladder) -> bool:
    """Whether the computer is to act, and a person to answer."""
    duel, seats = table.duel, table.characters
    return bool(duel and seats[duel.mover.id].computer and not seats[duel.foe.id].computer)
