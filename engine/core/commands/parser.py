"""Reads a line against the verb that it names."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from engine.core.commands.grammar import Token, tokens, unquoted
from engine.core.commands.kinds import Command, Kind, VerbName, Whole, YesNo
from engine.core.commands.verb import Argument, Verb
from engine.core.context import Context
from engine.core.lookup import unknown
from engine.core.table import Table
from engine.core.text import checked
from engine.dice.source import Given, called, read_faces
from engine.refusal import Malformed
from engine.words import cited


class Faces(Kind):
    shape = "FACES"

    def read(self, raw: str, table: Table[Any], ctx: Context) -> Given:
        return read_faces([face.strip() for face in unquoted(raw).split(",")])


ANY_COMMAND = {
    "dice": Argument("dice", Faces(), "The faces of real dice, in order; * has one rolled"),
    "total": Argument("total", Whole(), "The total that a player called, for the first roll"),
    "force": Argument("force", YesNo(), "Overrule a game rule's refusal"),
}


@dataclass(frozen=True)
class Call:
    verb: Verb
    arguments: dict[str, Any]
    faces: Given | None
    force: bool


def verb_of(line: str, table: Table[Any], ctx: Context) -> Verb:
    words = checked(line).split()
    if not words:
        raise Malformed("There is no command. Try help.")
    verb: Verb = VerbName().value(words[0], table, ctx)
    return verb


def options_of(verb: Verb) -> dict[str, Argument]:
    wraps_command = any(isinstance(word.kind, Command) for word in verb.words)
    return verb.options if wraps_command else verb.options | ANY_COMMAND


def read(line: str, table: Table[Any], ctx: Context) -> Call:
    verb = verb_of(line, table, ctx)
    line = checked(line).strip()[len(verb.name) :]
    options = options_of(verb)
    words, pairs = _sorted_out(verb, options, line)
    if len(words) > len(verb.words):
        extra = cited(words[len(verb.words)])
        raise Malformed(
            f"{extra} is a word too many; names with spaces go in double quotes. Use: {verb.usage}"
        )
    typed = list(zip(verb.words, words, strict=False))
    for pair in pairs:
        key = verb.synonyms.get(pair.key, pair.key.replace("_", "-"))
        if key not in options:
            if not verb.options:
                raise Malformed(f"{verb.name} has no option {cited(pair.key)}, nor any of its own.")
            raise unknown(pair.key, verb.options, "option")
        typed.append((options[key], pair.raw))
    values: dict[str, Any] = {}
    for argument, raw in typed:
        if argument.name in values:
            raise Malformed(f"{argument.key}= is given twice.")
        try:
            values[argument.name] = argument.kind.read(raw, table, ctx)
        except Malformed as fault:
            raise Malformed(f"{argument.key if argument.is_option else verb.name}: {fault}") from None
    for argument in verb.arguments:
        if argument.required and argument.name not in values:
            raise Malformed(f"{argument.usage} is missing. Use: {verb.usage}")
    faces, force = values.pop("dice", None), values.pop("force", False)
    if "total" in values:
        rest = faces or Given()
        faces = Given([called(values.pop("total")), *rest.faces], rest.then)
    return Call(verb, values, faces, force)


def _sorted_out(verb: Verb, options: dict[str, Argument], line: str) -> tuple[list[str], list[Token]]:
    """The words and the options. Free text is kept as typed, less the options among it."""
    found = tokens(line)
    if not (verb.words and verb.words[-1].kind.takes_rest):
        return [token.raw for token in found if not token.key], [token for token in found if token.key]
    if line.count('"') % 2:
        # A lone quote in free text, as in 6" tall, must not swallow a secret=yes after it.
        lone = line.rindex('"')
        found = [
            one._replace(raw=line[one.end - len(one.raw) : one.end])
            for one in tokens(f"{line[:lone]}'{line[lone + 1 :]}")
        ]
    # A misspelt option is refused rather than taken for text, where it could make a secret public.
    pairs = [one for one in found if one.key and get_close_matches(one.key, verb.options, cutoff=0.8)]
    found = [one for one in found if one not in pairs]
    while found and found[-1].key in options:
        pairs.append(found.pop())
    fixed, free = found[: len(verb.words) - 1], found[len(verb.words) - 1 :]
    text = "".join(line[len(line[: one.start].rstrip()) : one.end] for one in free).strip()
    return [one.raw for one in fixed] + ([text] if text else []), pairs
