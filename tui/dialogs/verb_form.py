"""A form for any verb, from its declaration."""

from collections.abc import Collection
from typing import Any

from engine.core.grammar import spell
from engine.core.kinds import Command, Several
from engine.core.verb import Argument, Verb
from engine.refusal import Malformed
from saves.session import Session
from tui.dialogs.form import Field, Form, Values


def verb_form(session: Session[Any], verb: Verb, given: Values, only: Collection[str] = ()) -> Form[str]:
    """Its result is a command line that the table would accept. `only` limits the optional fields."""
    ctx = session.context()

    def field(argument: Argument) -> Field:
        default = argument.default
        hint = "" if argument.required or default is None else spell("", default).strip(' "')
        choices = argument.kind.choices(session.table, ctx)
        return Field(
            argument.name,
            argument.label,
            given.get(argument.name, ""),
            hint or ("" if argument.required else "optional"),
            choices,
            isinstance(argument.kind, Several) and bool(choices),
            argument.required,
        )

    def line(values: Values) -> str:
        parts = [verb.name]
        for argument in verb.arguments:
            value = values.get(argument.name, "")
            if value := value.strip() if isinstance(value, str) else value:
                parts.append(_spelled(argument, value))
        return " ".join(parts)

    def submit(values: Values) -> str:
        for argument in verb.arguments:
            if argument.required and not "".join(values[argument.name]).strip():
                raise Malformed(f"Fill in: {argument.label}.")
        session.vet(line(values))
        return line(values)

    fields = [field(one) for one in verb.arguments if one.required or not only or one.name in only]
    return Form(verb.title, fields, submit, verb.help, lambda values: f":{line(values)}")


def _spelled(argument: Argument, value: Any) -> str:
    as_typed = isinstance(argument.kind, Command) or (
        isinstance(argument.kind, Several) and isinstance(value, str)
    )
    spelled = value if as_typed else spell("", value).strip()
    return f"{argument.key}={spelled}" if argument.is_option else spelled
