"""The verbs that give players their seats, and say what each may do."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.commands.kinds import Kind, Name, Several, Someone, YesNo
from engine.core.commands.verb import Answer, Outcome, Verbs
from engine.core.context import Context
from engine.core.events import Event
from engine.core.lookup import unknown
from engine.core.scope import Scope
from engine.core.seat import GM, HOST, MAX_SEATS, SPECTATOR, Seat
from engine.core.seating.arguments import Player
from engine.core.seating.events import Granted, Invited, Uninvited
from engine.core.seating.powers import REAL_DICE_OPTIONS
from engine.core.table import Character, Table
from engine.core.text import folded
from engine.refusal import Illegal, Malformed

verb = Verbs()

_NONE = "none"


class OptionKey(Kind[str]):
    """The key of an option, which the verb looks up."""

    shape = "OPTION"
    open = True

    def value(self, text: str, scope: Scope) -> str:
        return text.lower().removesuffix("=").replace("_", "-")

    def choices(self, scope: Scope) -> Sequence[str]:
        return ("mod", "result", "force", _NONE)


@verb("Invite a player")
def invite(
    table: Table,
    ctx: Context,
    name: Annotated[str, Name(), "Player's name"],
    who: Annotated[list[Character] | None, Several(Someone()), "Their characters"] = None,
) -> Outcome:
    """Give a player a seat with those characters. If they have a seat, this replaces its characters."""
    characters = who or []
    seat = _seat_for(table, name, has_characters=bool(characters))
    ids = tuple(character.id for character in characters)
    events: list[Event] = []
    for other in table.seats.values():
        taken = [character for character in characters if other.holds(character.id)]
        if taken and other.name != seat.name:
            ctx.require(False, f"{other.name} plays {taken[0].name}, and a character has one seat.")
            left = other.but(characters=tuple(id_ for id_ in other.characters if id_ not in ids))
            table = table.with_seat(left)
            events.append(invited(table, left))
    seat = seat.but(characters=ids)
    return table.with_seat(seat), [invited(table, seat), *events]


def invited(table: Table, seat: Seat) -> Invited:
    """Make the event that says whom a seat now plays."""
    return Invited(seat.name, tuple(who.name for who in table.held_by(seat)))


def _seat_for(table: Table, name: str, has_characters: bool) -> Seat:
    if folded(name) in (folded(GM), SPECTATOR.name) or (folded(name) == HOST and not table.has_gm):
        raise Illegal(f"A seat cannot be called {name}, which means something already. Choose another name.")
    for seat in table.seats.values():
        if folded(seat.name) == folded(name):
            if not has_characters:
                raise Illegal(f"{seat.name} has a seat already. To change their characters, name those.")
            return seat
    if len(table.seats) >= MAX_SEATS:
        raise Illegal(f"A table has at most {MAX_SEATS} seats.")
    return Seat(name)


@verb("Take away a seat")
def uninvite(table: Table, ctx: Context, name: Player) -> Outcome:
    """Remove a player's seat and its waiting actions. Their characters stay at the table."""
    seats = {key: seat for key, seat in table.seats.items() if key != name.name}
    return table.but(seats=seats), [Uninvited(name.name)]


@verb("What a seat may do")
def grant(
    table: Table,
    ctx: Context,
    seat: Player,
    *,
    real_dice: Annotated[bool | None, YesNo(), "They may type real dice"] = None,
    waits: Annotated[bool | None, YesNo(), "Their acts wait for a yes"] = None,
    options: Annotated[list[str] | None, Several(OptionKey(), open_=True), "The GM's options to lend"] = None,
) -> Outcome:
    """Let a seat type real dice, make its acts wait for a yes, or lend it options such as mod=.

    The options replace any lent before, and options=none takes them all back.
    """
    if real_dice is None and waits is None and options is None:
        raise Malformed("Give real-dice=, waits= or options=.")
    if real_dice is not None:
        seat = seat.but(real_dice=real_dice)
    if waits is not None:
        seat = seat.but(waits=waits)
    if options is not None:
        seat = seat.but(grants=_checked_grants(ctx, options))
    return table.with_seat(seat), [_granted(seat)]


def _granted(seat: Seat) -> Granted:
    return Granted(seat.name, seat.real_dice, seat.waits, seat.grants)


def _checked_grants(ctx: Context, keys: list[str]) -> tuple[str, ...]:
    if keys == [_NONE]:
        return ()
    grantable = {"force"}
    for declared in ctx.game.verbs.values():
        if declared.power and not declared.only_looks and not declared.power.only_solo:
            grantable.update(key for key in declared.options if key not in declared.power.options)
    for key in keys:
        if key in REAL_DICE_OPTIONS:
            raise Malformed(f"{key}= comes with real-dice=yes.")
        if key not in grantable:
            raise unknown(key, sorted(grantable), "option to lend")
    return tuple(keys)


@verb("List the seats")
def seats(table: Table, ctx: Context) -> Answer:
    """List the players' seats, with their characters, grants, waiting actions and requested rolls."""
    lines = []
    listing = []
    for _, seat in sorted(table.seats.items()):
        lines.append(f"{invited(table, seat).words()} {_granted(seat).words()}")
        lines += [f"  Waiting, {request.number}: {request.command}" for request in seat.waiting]
        lines += [f"  Asked, {request.number}: {request.command}" for request in seat.asked]
        listing.append(
            {
                "name": seat.name,
                "characters": [who.name for who in table.held_by(seat)],
                "real_dice": seat.real_dice,
                "waits": seat.waits,
                "options": list(seat.grants),
                "waiting": [{"number": act.number, "command": act.command} for act in seat.waiting],
                "asked": [{"number": roll.number, "command": roll.command} for roll in seat.asked],
            }
        )
    return Answer("\n".join(lines) or "Nobody has a seat yet. invite NAME WHO gives one.", {"seats": listing})
