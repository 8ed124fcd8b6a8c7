"""What could come next in a half-typed command."""

from dataclasses import dataclass

from engine.core.commands.grammar import Token, items, quoted, tokens, unquoted
from engine.core.commands.kinds import Command, Several
from engine.core.commands.parser import options_of
from engine.core.commands.verb import Argument, Verb
from engine.core.context import Context
from engine.core.knowledge.sealed import as_known
from engine.core.scope import Scope
from engine.core.seating.powers import may_use, open_options
from engine.core.table import Table
from engine.core.text import folded


@dataclass(frozen=True)
class Completion:
    """Each of `choices` would replace the line from `start` on. The rest says what is being typed."""

    start: int
    choices: list[str]
    verb: Verb | None = None
    argument: Argument | None = None


def complete(line: str, table: Table, ctx: Context) -> Completion:
    table, ctx = as_known(table, ctx)
    found = tokens(line)
    if not found or found[-1].end < len(line):
        # The cursor stands after a space, at the start of a token that is still empty.
        found.append(Token("", "", len(line), len(line)))
    return _complete_tokens(found, table, ctx)


def _complete_tokens(found: list[Token], table: Table, ctx: Context) -> Completion:
    *before, last = found
    if not before:
        return _complete_verb(last, table, ctx)
    verb = ctx.game.verbs.get(before[0].raw.lower())
    if verb is None or (ctx.seat and not may_use(ctx.seat, verb, table)):
        return Completion(last.start, [])
    if verb.words and isinstance(verb.words[0].kind, Command):
        inner = _complete_tokens(found[1:], table, ctx)
        return inner if inner.verb else Completion(inner.start, inner.choices, verb, verb.words[0])

    options = options_of(verb)
    if ctx.seat:
        options = {key: option for key, option in options.items() if key in open_options(ctx.seat, verb)}
    words_typed = len([token for token in before[1:] if not token.key])
    if last.key in options:
        return _complete_value(verb, options[last.key], last, ctx.scope(table))
    if last.key:
        return Completion(last.start, [], verb)
    if words_typed < len(verb.words):
        return _complete_value(verb, verb.words[words_typed], last, ctx.scope(table))
    used = {token.key for token in before}
    keys = [f"{key}=" for key in options if key not in used and key.startswith(last.raw.lower())]
    return Completion(last.start, keys, verb)


def _complete_verb(token: Token, table: Table, ctx: Context) -> Completion:
    if token.key:
        return Completion(token.start, [])
    typed = token.raw.lower()
    names = [name for name in ctx.game.verbs if name.startswith(typed)]
    if ctx.seat:
        names = [name for name in names if may_use(ctx.seat, ctx.game.verbs[name], table)]
    exact_first = sorted(names, key=lambda name: name != typed)
    return Completion(token.start, exact_first)


def _complete_value(verb: Verb, argument: Argument, token: Token, scope: Scope) -> Completion:
    typed = token.raw
    earlier: list[str] = []
    if isinstance(argument.kind, Several):
        # The added letter keeps an empty last item in the list.
        *earlier, typed = items(token.raw + "x")
        typed = typed[:-1]
    wanted = folded(unquoted(typed))
    taken = {folded(unquoted(item)) for item in earlier}
    choices = [
        quoted(choice)
        for choice in argument.kind.choices(scope)
        if folded(choice).startswith(wanted) and folded(choice) not in taken
    ]
    return Completion(token.end - len(typed), choices, verb, argument)
