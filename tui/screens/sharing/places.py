"""The rows of the sharing dialog: each seat, each character who could have one, and the spectators."""

from typing import NamedTuple

from engine.astral.state import Ladder, Wizard
from engine.core.commands.grammar import spell
from engine.core.seat import GM, HOST, SPECTATOR, Seat
from engine.core.table import Character, Table
from engine.core.text import folded
from engine.tracker.state import Combatant

_MOST_SEATED_UNASKED = 8


class Place(NamedTuple):
    """`seat` is None for a character who has no seat yet."""

    name: str
    seat: Seat | None = None

    @property
    def player(self) -> Seat | None:
        """Its seat, unless that is the spectators'."""
        return None if self.seat is None or self.seat.only_watches else self.seat


def places(table: Table) -> list[Place]:
    """List the seats in the order of their characters, with the unseated among them."""
    seats = {id_: seat for seat in table.seats.values() for id_ in seat.characters}
    found = []
    for who in table.roster():
        if who.id in seats:
            found.append(Place(seats[who.id].name, seats[who.id]))
        elif _is_for_a_player(who):
            found.append(Place(who.name))
    found += [Place(name, seat) for name, seat in sorted(table.seats.items())]
    return [*dict.fromkeys(found), Place("Spectators", SPECTATOR)]


def unseated(table: Table) -> list[str]:
    return [place.name for place in places(table) if place.seat is None]


def first_to_seat(table: Table) -> list[str]:
    """List who gets a seat unasked, when a table that has none is shared.

    A party does, and so does a short ladder. On a long one, only those who are known to be here do.
    """
    if table.seats:
        return []
    everyone = unseated(table)
    if len(everyone) <= _MOST_SEATED_UNASKED:
        return everyone
    if not isinstance(table, Ladder):
        return []
    here = {wizard.id for duel in table.duels for wizard in (duel.challenger, duel.rival)}
    here.update(table.club.present if table.club else ())
    names = {table.characters[wizard_id].name for wizard_id in here}
    return [name for name in everyone if name in names]


def _is_for_a_player(who: Character) -> bool:
    if isinstance(who, Wizard):
        return who.computer is None
    return isinstance(who, Combatant) and who.side == "party" and not who.hidden


def invitation_for(table: Table, character: str) -> str:
    """Spell the command that gives a character a new seat, under their own name if that is free."""
    taken = {folded(name) for name in (*table.seats, GM, HOST, SPECTATOR.name)}
    name = character
    number = 1
    while folded(name) in taken:
        number += 1
        name = f"Player {number}"
    return spell("invite", name, [character])
