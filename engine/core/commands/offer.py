"""A filled-in command: the one value that sheets, hints, menus and prompts hand to a screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.core.commands.grammar import spell_value
from engine.core.commands.kinds import Command
from engine.core.commands.verb import Verb


@dataclass(frozen=True)
class Offer:
    """A verb with some of its arguments filled in, under a title for people to read."""

    title: str
    verb: str
    given: Mapping[str, object] = field(default_factory=dict)
    """By argument name: text, a number, yes or no as a bool, or a list of those."""
    asks: tuple[str, ...] = ()
    """The names of the arguments to ask for. With none, the command is whole and runs at once."""
    note: str = ""
    """A few words to show beside the title."""
    typed: str = ""
    """More of the command, exactly as the user typed it, to go at the end."""
    kind: str = ""
    """What sort of thing it is, such as "Spell". A list shows it as a heading or a label."""

    def line(self, verbs: Mapping[str, Verb]) -> str:
        """Spell the command, as far as it is filled in."""
        return f"{line_of(verbs[self.verb], self.given)} {self.typed}".rstrip()


def line_of(verb: Verb, values: Mapping[str, object]) -> str:
    """Spell a command from its values by argument name. Missing and empty values are left out."""
    parts = [verb.name]
    for argument in verb.arguments:
        value = values.get(argument.name)
        if isinstance(value, str):
            value = value.strip()
        if value in (None, "", [], ()):
            continue
        spelled = str(value) if isinstance(argument.kind, Command) else spell_value(value)
        parts.append(f"{argument.key}={spelled}" if argument.is_option else spelled)
    return " ".join(parts)
