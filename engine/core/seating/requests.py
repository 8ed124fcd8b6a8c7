"""The verbs that settle a seat's waiting acts, and that ask a seat for a roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import Command, Name, Whole
from engine.core.commands.parser import Call, match_arguments, parse_command, verb_of
from engine.core.commands.power import Power
from engine.core.commands.verb import Outcome, Verbs
from engine.core.context import Context
from engine.core.events import Event
from engine.core.seat import MAX_REQUESTS, Request
from engine.core.seating.arguments import Player
from engine.core.seating.events import Answered, Approved, Asked, Rejected, Unasked
from engine.core.seating.powers import characters_in, dice_for, permitted_call, require_held
from engine.core.seating.waiting import try_out, with_newcomers_held
from engine.core.table import Table
from engine.dice.source import Die, Misfit
from engine.refusal import Illegal, Malformed, Refusal, Unknown
from engine.words import listed

verb = Verbs()

Which = Annotated[int | None, Whole(1), "Which, if not the oldest"]

_NOUNS = {"check": "check", "save": "saving throw"}
"""The rolls that are called after what they test, as a Rogue check is."""
_ROLLS_WITH_NO_RESULT = ("roll", "init", "manoeuvre")
"""A seat can be asked for these, and for any verb whose result the GM could rule."""


@verb("Approve a player's act")
def approve(table: Table, ctx: Context, seat: Player, number: Which = None) -> Outcome:
    """Approve a player's waiting action, which then happens as if they had just sent it."""
    request = _chosen(seat.waiting, number, f"No act of {seat.name}'s is waiting")
    as_seat = replace(ctx, seat=seat)
    call = permitted_call(request.command, table, as_seat)
    after, events = _run(call, table, as_seat)

    seat = after.seats[seat.name].without(request.number)
    told: list[Event] = [Approved(seat.name, request.number, request.command), *events]
    if call.verb.power and call.verb.power.makes_character:
        return with_newcomers_held(table, (after.with_seat(seat), told), seat.name)
    return after.with_seat(seat), told


@verb("Decline a player's act")
def reject(
    table: Table,
    ctx: Context,
    seat: Player,
    number: Which = None,
    *,
    because: Annotated[str, Name(), "The reason, for the player"] = "",
) -> Outcome:
    """Decline a player's waiting action."""
    request = _chosen(seat.waiting, number, f"No act of {seat.name}'s is waiting")
    return table.with_seat(seat.without(request.number)), [Rejected(seat.name, request.command, because)]


@verb("Ask a player for a roll")
def ask(
    table: Table, ctx: Context, seat: Player, command: Annotated[str, Command(), "The roll's command"]
) -> Outcome:
    """Ask a seat to make a roll that you have set up. They are told what to roll, and none of its options."""
    call = parse_command(command, table, ctx)
    rollers = characters_in(call.arguments.get("who"))
    is_roll = "result" in call.verb.options or call.verb.name in _ROLLS_WITH_NO_RESULT
    if not is_roll or not (rollers or call.verb.name == "roll"):
        raise Malformed(f"{call.verb.name} is not a character's roll. Ask for a check, a save or roll DICE.")
    if call.faces:
        raise Malformed("The dice are the player's to roll, so give no dice= or total=.")
    require_held(seat, rollers)
    if len(seat.asked) >= MAX_REQUESTS:
        raise Illegal(f"{seat.name} has {MAX_REQUESTS} rolls to make, which is the most.")
    if not ctx.replaying:
        try_out(call, table, replace(ctx, force=call.force))

    request = Request(seat.requests + 1, command, _title(command, call))
    seat = seat.but(asked=(*seat.asked, request), requests=request.number)
    return table.with_seat(seat), [Asked(seat.name, request.number, command, request.title)]


def _title(command: str, call: Call) -> str:
    """Word a roll for its player: who rolls, and on what. It names no option, and no other character."""
    rollers = skill = ""
    details = []
    for argument, raw in match_arguments(call.verb, command):
        value = call.arguments[argument.name]
        named = characters_in(value)
        if argument.name == "who":
            rollers = f" for {listed(who.name for who in named)}"
        elif argument.key == "skill":
            skill = f" with {unquoted(raw)}"
        elif not named and not argument.is_option:
            details.append(value if isinstance(value, str) else unquoted(raw))
    subject = ", ".join(details)
    if call.verb.name == "roll":
        return subject
    if subject and (noun := _NOUNS.get(call.verb.name)):
        return f"{subject[0].upper()}{subject[1:]} {noun}{skill}{rollers}"
    return f"{call.verb.title}{skill}{rollers}" + (f" ({subject})" if subject else "")


@verb("Stop asking for a roll")
def unask(table: Table, ctx: Context, seat: Player, number: Which = None) -> Outcome:
    """Take back a roll that you asked of a seat."""
    request = _chosen(seat.asked, number, f"No roll is asked of {seat.name}")
    return table.with_seat(seat.without(request.number)), [Unasked(seat.name, request.title)]


@verb("Make the roll that was asked", seats=Power(never_waits=True))
def answer(table: Table, ctx: Context, number: Which = None) -> Outcome:
    """From a player's seat: make a roll that the GM has asked for."""
    seat = ctx.seat
    if seat is None:
        raise Illegal("Only a player's seat answers. To roll for them, give the command yourself, and unask.")
    if ctx.odds_only:
        raise Illegal("Only the GM knows the odds of that roll.")
    request = _chosen(seat.asked, number, f"No roll is asked of {seat.name}")
    if ctx.supposed is not None and verb_of(request.command, table, ctx).name != "roll":
        # Its dice depend on options that the player is not told, so a rehearsal can go no further.
        ctx.dice.check_first(Die(ctx.game.check_die))
        raise _cannot_answer()
    # The GM wrote the command, so it runs with the GM's powers, and its refusals are worded for the GM.
    as_gm = replace(ctx, seat=None, remarks=[])
    try:
        call = parse_command(request.command, table, as_gm)
    except Refusal:
        raise _cannot_answer() from None
    try:
        require_held(seat, characters_in(call.arguments.get("who")))
        after, events = _run(call, table, replace(as_gm, force=False))
    except Misfit:
        raise
    except Refusal:
        raise _cannot_answer() from None
    return after.with_seat(seat.without(request.number)), [Answered(seat.name, request.title), *events]


def _cannot_answer() -> Illegal:
    return Illegal("That roll cannot be made like that now. Tell the GM.")


def _chosen(requests: Sequence[Request], number: int | None, lack: str) -> Request:
    for request in requests:
        if number in (None, request.number):
            return request
    raise Unknown(f"{lack}." if number is None else f"{lack} with the number {number}.")


def _run(call: Call, table: Table, ctx: Context) -> Outcome:
    """Run a stored command as part of the present one, whose entry keeps its dice."""
    if call.faces and not ctx.odds_only and ctx.dice.has_given_faces:
        raise Malformed("The player has given the dice for that already.")
    # With no faces of its own it takes the present command's dice, which may be the GM's.
    dice = dice_for(call, ctx) if call.faces else ctx.dice
    for remark in call.remarks:
        ctx.remark(remark)
    inner = replace(ctx, dice=dice, force=ctx.force or call.force, typed=call.typed)
    outcome: Outcome = call.verb.run(table, inner, **call.arguments)
    if dice is not ctx.dice:
        dice.finish()
        ctx.dice.faces += dice.faces
    return outcome
