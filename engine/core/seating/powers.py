"""The one check of what a seat may do. Whatever it does not find allowed is refused."""

from engine.core.commands.parser import Call, match_arguments, parse_command, verb_of
from engine.core.commands.verb import Verb
from engine.core.context import Context
from engine.core.seat import HOST, Seat
from engine.core.table import Character, Table
from engine.dice.source import Dice
from engine.refusal import Illegal

REAL_DICE_OPTIONS = ("dice", "total")


def is_open(verb: Verb, table: Table) -> bool:
    """Say whether a verb is open to the seats of a table."""
    return verb.power is not None and not (verb.power.only_solo and table.has_gm)


def why_not_now(verb: Verb, table: Table) -> str:
    """Say why a verb that is open to seats must wait, if it must."""
    is_roll = "result" in verb.options and verb.power is not None and bool(verb.power.actor)
    return table.why_seats_cannot_roll() if is_roll else ""


def may_use(seat: Seat, verb: Verb, table: Table) -> bool:
    """Say whether a verb is open to a seat at all."""
    return is_open(verb, table) and (verb.only_looks or not seat.only_watches)


def open_options(seat: Seat, verb: Verb) -> set[str]:
    """Return the keys of the options that a seat may give a verb: a player's own, and those granted."""
    if verb.power is None:
        return set()
    keys = {*verb.power.options, *seat.grants}
    if "mod" in keys:
        # An edge is one more way to modify a roll.
        keys.add("edge")
    if seat.real_dice:
        keys.update(REAL_DICE_OPTIONS)
    return keys


def must_wait(seat: Seat, verb: Verb) -> bool:
    """Say whether a seat's use of a verb waits for the GM's yes."""
    if verb.power is None or verb.only_looks or verb.power.never_waits:
        return False
    return verb.power.needs_approval or seat.waits


def permitted_call(line: str, table: Table, ctx: Context) -> Call:
    """Read a line, and refuse it unless whoever sent it may do all that it says."""
    seat = ctx.seat
    if seat is None:
        return parse_command(line, table, ctx)

    # These come before any value is read, since reading the GM's values would list the GM's secrets.
    verb = verb_of(line, table, ctx)
    if verb.power is None or not is_open(verb, table):
        raise Illegal(f"Only the GM can use {verb.name}.")
    if not may_use(seat, verb, table):
        raise Illegal("A spectator can only watch. Ask the host for a seat.")
    if reason := why_not_now(verb, table):
        raise Illegal(reason)
    allowed = open_options(seat, verb)
    for argument, _ in match_arguments(verb, line):
        if argument.is_option and argument.key not in allowed:
            raise Illegal(f"{argument.key}= is the GM's to grant, and {seat.name} does not have it.")

    call = parse_command(line, table, ctx)
    if verb.power.actor:
        actors = characters_in(call.arguments.get(verb.power.actor))
        if not actors:
            raise Illegal("Name the character who does it.")
        require_held(seat, actors)
    if verb.power.guard:
        verb.power.guard(table, ctx, call.arguments)
    return call


def require_dice_granted(table: Table, ctx: Context) -> None:
    """Refuse faces that came beside the line, from a seat that may not type real dice."""
    if ctx.seat and ctx.seat.name == HOST and not table.has_gm:
        # The host has nobody to ask, and their screen asks for each die as it is wanted.
        return
    if ctx.seat and ctx.dice.has_given_faces and not ctx.seat.real_dice:
        raise Illegal(f"Real dice are the GM's to grant, and {ctx.seat.name} does not have them.")


def dice_for(call: Call, ctx: Context) -> Dice:
    """Return the dice that a command rolls, with any faces that its line gives."""
    dice = ctx.dice.given(call.faces) if call.faces and not ctx.odds_only else ctx.dice
    host_is_asked = ctx.seat and ctx.seat.name == HOST and dice.listed.then in ("ask", "ask-real")
    if ctx.seat and ctx.game.keeps_secrets and not host_is_asked:
        # Which dice fall can turn on a secret, so a refusal would tell it for free. A seat's faces have
        # been checked already, on the table that it knows.
        dice.forgive()
    return dice


def require_held(seat: Seat, characters: list[Character]) -> None:
    for who in characters:
        if not seat.holds(who.id):
            raise Illegal(f"{who.name} is not {seat.name}'s character.")


def characters_in(value: object) -> list[Character]:
    """List the characters that an argument's value is or holds."""
    values = value if isinstance(value, list) else [value]
    return [item for item in values if isinstance(item, Character)]
