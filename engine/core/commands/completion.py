"""What could come next in a half-typed command."""

from dataclasses import dataclass
from typing import Any

from engine.core.commands.grammar import Token, items, quoted, tokens, unquoted
from engine.core.commands.kinds import Command, Several
from engine.core.commands.parser import options_of
from engine.core.commands.verb import Argument, Verb
from engine.core.context import Context
from engine.core.table import Table
from engine.core.text import folded


@dataclass(frozen=True)
class Completion:
    """Each of `choices` would replace the line from `start` on."""

    start: int
    choices: list[str]
    verb: Verb | None = None
    argument: Argument | None = None


def complete(line: str, table: Table[Any], ctx: Context) -> Completion:
    found = tokens(line)
    if not found or found[-1].end < len(line):
        found.append(Token("", "", len(line), len(line)))
    return _complete(found, table, ctx)


def _complete(found: list[Token], table: Table[Any], ctx: Context) -> Completion:
    *before, last = found
    if not before:
        names = [name for name in ctx.game.verbs if name.startswith(last.raw.lower()) and not last.key]
        return Completion(last.start, sorted(names, key=lambda name: name != last.raw.lower()))
    verb = ctx.game.verbs.get(before[0].raw.lower())
    if verb is None:
        return Completion(last.start, [])
    if verb.words and isinstance(verb.words[0].kind, Command):
        inner = _complete(found[1:], table, ctx)
        return inner if inner.verb else Completion(inner.start, inner.choices, verb, verb.words[0])
    options = options_of(verb)
    place = sum(not token.key for token in before[1:])
    argument = options.get(last.key) if last.key else next(iter(verb.words[place:]), None)
    if argument is not None:
        return _values(verb, argument, last, table, ctx)
    used = {token.key for token in before}
    keys = [f"{key}=" for key in options if key not in used and key.startswith(last.raw.lower())]
    return Completion(last.start, [] if last.key else keys, verb)


def _values(verb: Verb, argument: Argument, last: Token, table: Table[Any], ctx: Context) -> Completion:
    typed, earlier = last.raw, []
    if isinstance(argument.kind, Several):
        # The added letter keeps an empty last item in the list.
        *earlier, typed = items(last.raw + "x")
        typed = typed[:-1]
    wanted, taken = folded(unquoted(typed)), {folded(unquoted(item)) for item in earlier}
    choices = argument.kind.choices(table, ctx)
    fitting = [quoted(one) for one in choices if folded(one).startswith(wanted) and folded(one) not in taken]
    return Completion(last.end - len(typed), fitting, verb, argument)
