"""Turns a guest's act into a command line."""

from collections.abc import Mapping

from engine.core.commands.grammar import spell_value
from engine.core.commands.offer import line_of
from engine.core.commands.parser import options_of
from engine.core.commands.verb import Verb
from engine.refusal import Malformed, Unknown
from engine.words import cited
from tui.serve.protocol import Act


def line_for(act: Act, verbs: Mapping[str, Verb]) -> str:
    """Spell an act, with each value as one argument. Whether the seat may do it is for `play` to say."""
    verb = verbs.get(act.verb)
    if verb is None:
        raise Unknown(f"There is no command called {cited(act.verb)}.")
    names = {argument.name: argument.name for argument in verb.arguments}
    names |= {argument.key: argument.name for argument in verb.arguments}
    values: dict[str, object] = {}
    of_any_command = []
    for key, value in act.args.items():
        if key in names:
            values[names[key]] = value
        elif key not in options_of(verb):
            raise Malformed(f"{verb.name} takes nothing called {cited(key)}.")
        elif value not in ("", ()):
            of_any_command.append(f"{key}={spell_value(value)}")
    return " ".join([line_of(verb, values), *of_any_command])
