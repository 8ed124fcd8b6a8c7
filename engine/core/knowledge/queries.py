"""What `odds`, `log` and `help` answer to a seat."""

from dataclasses import replace
from itertools import islice

from engine.core.check import Check
from engine.core.commands.parser import ANY_COMMAND, Call
from engine.core.commands.verb import Answer, Verb
from engine.core.context import Context
from engine.core.seat import Seat
from engine.core.seating.powers import characters_in, may_use, open_options
from engine.core.table import Table
from engine.words import listed


def unknown_in(call: Call, table: Table, ctx: Context) -> list[str]:
    """Name those in a command whose numbers the players do not know."""
    named = [who for value in call.arguments.values() for who in characters_in(value)]
    return [who.name for who in named if not ctx.game.numbers_are_known(table, who)]


def odds_against_unknown(names: list[str], check: Check | None) -> Answer:
    """Give a seat its own side of a roll, and no chance."""
    text = f"You do not know the numbers of {listed(names)}, so there are no odds."
    if check is None or check.side.who in names or not check.side.who:
        return Answer(text, {"chance": None})
    return Answer(f"{text} You roll {check.side}.", {"chance": None, "bonus": check.side.bonus})


def log_for(table: Table, ctx: Context, seat: Seat, count: int) -> Answer:
    """Give the lines of a seat's latest entries. An entry that it learnt nothing of is not counted."""
    entries = (told.rows for told in ctx.game.told(table, ctx.past, seat) if told.rows)
    newest_first = list(islice(entries, count))
    lines = [row.text for rows in reversed(newest_first) for row in rows]
    return Answer("\n".join(lines) or "The log is empty.")


def as_open_to(seat: Seat, verb: Verb) -> Verb:
    """Return a verb with only the arguments that a seat may give it."""
    keys = open_options(seat, verb)
    arguments = [argument for argument in verb.arguments if not argument.is_option or argument.key in keys]
    return replace(verb, arguments=tuple(arguments))


def commands_for(table: Table, ctx: Context, seat: Seat) -> Answer:
    """List the commands that are open to a seat."""
    lines = [
        f"{name:<13} {verb.title}" for name, verb in ctx.game.verbs.items() if may_use(seat, verb, table)
    ]
    lines += ["", "help VERB explains one."]
    granted = [
        option for key, option in ANY_COMMAND.items() if key in open_options(seat, ctx.game.verbs["roll"])
    ]
    lines += [f"Any command takes {option.usage}: {option.label}." for option in granted]
    return Answer("\n".join(lines))
