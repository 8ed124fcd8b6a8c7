"""How a player makes and advances a character in a game whose rules the table does not know."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.core.commands.power import Power
from engine.core.commands.verb import Verb
from engine.core.context import Context
from engine.refusal import Illegal
from engine.tracker.state import GmTable

_NUMBERS = ("defense", "attack", "damage", "attacks", "save", "init-bonus")


def _one_of_the_party(table: GmTable, ctx: Context, arguments: Mapping[str, object]) -> None:
    if arguments.get("side") != "party" or arguments.get("xn"):
        raise Illegal("A player adds only one character of their own, with side=party.")


_POWERS = {
    "add": Power(
        options=("hp", "side", *_NUMBERS), guard=_one_of_the_party, needs_approval=True, makes_character=True
    ),
    "set": Power(actor="who", options=("max-hp", *_NUMBERS), needs_approval=True),
}


def opened_to_seats(verbs: Iterable[Verb]) -> dict[str, Verb]:
    """Return these verbs by name, with `add` and `set` open to players, for the GM to approve."""
    return {verb.name: replace(verb, power=_POWERS.get(verb.name, verb.power)) for verb in verbs}
