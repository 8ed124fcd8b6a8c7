"""Acts that wait for the GM's yes."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from engine.core.commands.parser import Call
from engine.core.commands.verb import Outcome
from engine.core.context import Context
from engine.core.seat import MAX_REQUESTS, Request, Seat
from engine.core.seating.events import Requested
from engine.core.seating.invitations import invited
from engine.core.table import SameTable, Table
from engine.core.text import checked_text
from engine.dice.source import Dice, DieWanted, Given
from engine.refusal import Illegal


def hold(line: str, call: Call, table: SameTable, ctx: Context, seat: Seat) -> Outcome[SameTable]:
    """Put an act among a seat's waiting ones, with any real dice that came with it. Nothing is rolled."""
    command = line.strip()
    if not ctx.replaying:
        if ctx.dice.has_given_faces and not call.faces:
            command = checked_text(f"{command} dice={ctx.dice.spell_given_faces()}")
        if any(request.command == command for request in seat.waiting):
            raise Illegal("That is waiting for the GM already.")
        if len(seat.waiting) >= MAX_REQUESTS:
            raise Illegal(f"{seat.name} has {MAX_REQUESTS} acts waiting for the GM, which is the most.")
        if call.verb.power and call.verb.power.makes_character:
            _try_making(call, table, ctx)
        else:
            try_out(call, table, ctx)
    ctx.dice.allow_unused_faces()
    request = Request(seat.requests + 1, command)
    seat = seat.but(waiting=(*seat.waiting, request), requests=request.number)
    return table.with_seat(seat), [Requested(seat.name, request.number, command)]


def with_newcomers_held(before: Table, outcome: Outcome[SameTable], seat_name: str) -> Outcome[SameTable]:
    """Give a seat the characters that its act has made."""
    after, events = outcome
    if seat_name not in after.seats:
        # The host's seat is not stored, and holds the whole party anyway.
        return outcome
    made = [who.id for who in after.roster() if who.id not in before.characters]
    seat = after.seats[seat_name]
    seat = seat.but(characters=(*seat.characters, *made))
    return after.with_seat(seat), [*events, invited(after, seat)]


def try_out(call: Call, table: Table, ctx: Context) -> None:
    """Refuse what a command would, as far as can be told before any die falls."""
    no_dice = Dice(lambda sides: 1, Given(then="stop"))
    with suppress(DieWanted):
        call.verb.run(table, replace(ctx, dice=no_dice, forced=[], remarks=[]), **call.arguments)


def _try_making(call: Call, table: Table, ctx: Context) -> None:
    """Refuse a new character for any fault, so that their player hears of it and not the GM."""
    # Hit points are rolled before the later choices are looked at. Any faces will do.
    rolls = count()
    dice = Dice(lambda sides: next(rolls) % sides + 1, Given())
    # The name must not be refused because someone hidden has it.
    known = ctx.scope(table).table
    call.verb.run(known, replace(ctx, dice=dice, forced=[], remarks=[]), **call.arguments)
