"""Reads a line against the verb that it names."""

from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from msgspec import Struct

from engine.core.commands.grammar import Token, tokens, unquoted
from engine.core.commands.kinds import Command, Kind, VerbName, Whole, YesNo
from engine.core.commands.verb import Argument, Verb
from engine.core.context import Context
from engine.core.lookup import unknown
from engine.core.scope import Scope
from engine.core.table import Table
from engine.core.text import checked_text
from engine.dice.source import Given, called_total, read_faces
from engine.dice.syntax.pasted import is_from_chat
from engine.refusal import Malformed
from engine.words import cited


class Faces(Kind[Given]):
    """The faces of real dice, as a comma list."""

    shape = "FACES"

    def read(self, raw: str, scope: Scope) -> Given:
        return self.value(unquoted(raw), scope)

    def value(self, text: str, scope: Scope) -> Given:
        return read_faces([face.strip() for face in text.split(",")])


ANY_COMMAND = {
    "dice": Argument("dice", Faces(), "The faces of real dice, in order; * has one rolled"),
    "total": Argument("total", Whole(), "The total that a player called, for the first roll"),
    "force": Argument("force", YesNo(), "Overrule a game rule's refusal"),
}


class Call(Struct, frozen=True):
    """A line that has been read: its verb, its own arguments by name, and what any command may add."""

    verb: Verb
    arguments: dict[str, object]
    faces: Given | None
    force: bool
    remarks: tuple[str, ...]
    """How any words that could have meant something else were read."""

    @property
    def typed(self) -> frozenset[str]:
        """The keys of the options that were given something other than their defaults."""
        options = self.verb.options.values()
        given = [option for option in options if option.name in self.arguments]
        return frozenset(option.key for option in given if self.arguments[option.name] != option.default)


def _with_verb(line: str) -> str:
    """Make a command of a roll that was pasted from a chat program, such as /r 2d6 or [[2d6]]."""
    return f"roll {line}" if is_from_chat(line) else line


def verb_of(line: str, table: Table, ctx: Context) -> Verb:
    """Find the verb that a line begins with, or refuse."""
    words = _with_verb(checked_text(line)).split()
    if not words:
        raise Malformed("There is no command. Try help.")
    name = VerbName().value(words[0], ctx.scope(table))
    return ctx.game.verbs[name]


def options_of(verb: Verb) -> dict[str, Argument]:
    """Return a verb's own options and those of any command, unless a command inside it takes those."""
    if any(isinstance(word.kind, Command) for word in verb.words):
        return verb.options
    return verb.options | ANY_COMMAND


def parse_command(line: str, table: Table, ctx: Context) -> Call:
    """Read a whole line, or refuse it with a message that names the argument at fault."""
    verb = verb_of(line, table, ctx)
    scope = ctx.scope(table)
    values = _read_values(verb, match_arguments(verb, line), scope)
    faces = values.pop("dice", None)
    force = values.pop("force", False)
    if "total" in values:
        later = faces or Given()
        faces = Given([called_total(values.pop("total")), *later.faces], later.then)
    return Call(verb, values, faces, force, tuple(scope.remarks))


def match_arguments(verb: Verb, line: str) -> list[tuple[Argument, str]]:
    """Pair each piece of a whole line with the argument that it was typed for. No value is read."""
    options = options_of(verb)
    words, pairs = _words_and_options(verb, _with_verb(checked_text(line)).strip()[len(verb.name) :])
    if len(words) > len(verb.words):
        for word, value in pairwise(words):
            if word.lower() in verb.options:
                raise Malformed(f"An option takes an equals sign. Write {cited(f'{word.lower()}={value}')}.")
        extra = cited(words[len(verb.words)])
        raise Malformed(
            f"{extra} is a word too many; names with spaces go in double quotes. Use: {verb.usage}"
        )
    matched = list(zip(verb.words, words, strict=False))
    for pair in pairs:
        key = verb.synonyms.get(pair.key, pair.key.replace("_", "-"))
        if key in options:
            matched.append((options[key], pair.raw))
        elif verb.options:
            raise unknown(pair.key, verb.options, "option")
        else:
            raise Malformed(f"{verb.name} has no option {cited(pair.key)}, nor any of its own.")
    return matched


def _read_values(verb: Verb, matched: list[tuple[Argument, str]], scope: Scope) -> dict[str, Any]:
    values = {}
    for argument, raw in matched:
        if argument.name in values:
            raise Malformed(f"{argument.key}= is given twice.")
        try:
            values[argument.name] = argument.kind.read(raw, scope)
        except Malformed as fault:
            place = argument.key if argument.is_option else verb.name
            raise Malformed(f"{place}: {fault}") from None
    for argument in verb.arguments:
        if argument.required and argument.name not in values:
            raise Malformed(f"{argument.usage} is missing. Use: {verb.usage}")
    return values


def _words_and_options(verb: Verb, line: str) -> tuple[list[str], list[Token]]:
    if verb.words and verb.words[-1].kind.takes_rest:
        return _split_free_text(verb, line)
    found = tokens(line)
    words = [token.raw for token in found if not token.key]
    pairs = [token for token in found if token.key]
    return words, pairs


def _split_free_text(verb: Verb, line: str) -> tuple[list[str], list[Token]]:
    """Sort out a line whose last word is free text, which is kept as typed but for the options in it."""
    pairs = []
    rest = []
    for token in _free_text_tokens(line):
        # A misspelt option is refused rather than taken for text, where it could make a secret public.
        if token.key and get_close_matches(token.key, verb.options, cutoff=0.8):
            pairs.append(token)
        else:
            rest.append(token)
    options = options_of(verb)
    while rest and rest[-1].key in options:
        pairs.append(rest.pop())

    fixed_count = len(verb.words) - 1
    words = [token.raw for token in rest[:fixed_count]]
    text = "".join(_with_leading_spaces(token, line) for token in rest[fixed_count:]).strip()
    if text:
        words.append(text)
    return words, pairs


def _free_text_tokens(line: str) -> list[Token]:
    if line.count('"') % 2 == 0:
        return tokens(line)
    # A lone quote, as in 6" tall, must not swallow a secret=yes after it. It is masked, and then put back.
    lone = line.rindex('"')
    masked = f"{line[:lone]}'{line[lone + 1 :]}"
    return [token._replace(raw=line[token.end - len(token.raw) : token.end]) for token in tokens(masked)]


def _with_leading_spaces(token: Token, line: str) -> str:
    start = len(line[: token.start].rstrip())
    return line[start : token.end]
