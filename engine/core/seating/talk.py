"""Talking to the table, and whispering."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.commands.kinds import Name, Prose
from engine.core.commands.power import Power
from engine.core.commands.verb import Outcome, Verbs
from engine.core.context import Context
from engine.core.scope import Scope
from engine.core.seat import GM
from engine.core.seating.arguments import ASeat
from engine.core.seating.events import Said, Whispered
from engine.core.table import Table
from engine.core.text import folded
from engine.refusal import Illegal

verb = Verbs()

Text = Annotated[str, Prose(), "Words"]


class Hearer(Name):
    """The name of a seat, or from a player, GM."""

    open = True

    def choices(self, scope: Scope) -> Sequence[str]:
        return ASeat().choices(scope)


@verb("Say to the table", seats=Power(never_waits=True))
def say(table: Table, ctx: Context, text: Text) -> Outcome:
    """Say something that everyone at the table can read."""
    return table, [Said(ctx.seat.name if ctx.seat else "", text)]


@verb("Whisper", seats=Power(never_waits=True))
def whisper(table: Table, ctx: Context, name: Annotated[str, Hearer(), "To"], text: Text) -> Outcome:
    """Say something for one seat and the GM alone. A player whispers to GM."""
    if ctx.seat is None:
        hearer = ASeat().value(name, ctx.scope(table))
        return table, [Whispered(hearer.name, text, secret=True)]
    if folded(name) not in (folded(GM), folded(ctx.seat.name)):
        raise Illegal(f"A player can whisper only to the GM. Use: whisper {GM} TEXT")
    return table, [Whispered(ctx.seat.name, text, to_gm=True, secret=True)]
