"""A form for any verb, from its declaration."""

from collections.abc import Collection

from textual.content import Content

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Several
from engine.core.commands.offer import line_of
from engine.core.commands.verb import Argument, Verb
from engine.refusal import Malformed
from engine.words import percent
from saves.session import Session
from tui.dialogs.form import Field, Form, Values
from tui.odds import check_of, odds_of
from tui.widgets.paint import cell, lines, short

_ROLLERS = 8


def verb_form(
    session: Session, verb: Verb, given: Values, only: Collection[str] = (), title: str = ""
) -> Form[str]:
    """Its result is a command line that the table would accept. With `only`, it asks for just those."""
    ctx = session.context()

    def field(argument: Argument) -> Field:
        default, kind = argument.default, argument.kind
        hint = (
            ""
            if argument.required
            else spell("", default).strip()
            if default or default is False
            else "optional"
        )
        names = kind.choices(ctx.scope(session.table))
        choices = () if kind.open else names
        several = isinstance(kind, Several) and bool(choices)
        value = given.get(argument.name, "")
        return Field(argument.name, argument.label, value, hint, choices, several, argument.required, names)

    def submit(values: Values) -> str:
        for one in fields:
            if one.required and not "".join(values[one.name]).strip():
                raise Malformed(f"Fill in: {one.label}.")
        session.validate(line_of(verb, given | values))
        return line_of(verb, given | values)

    def preview(values: Values, width: int) -> Content:
        line = line_of(verb, given | values)
        odds, rollers = odds_of(session, line), (given | values).get("who")
        if odds and isinstance(rollers, list) and len(rollers) > 1 and not values.get("opposed"):
            checks = {
                one: check_of(session, line_of(verb, given | values | {"who": [one]}))
                for one in rollers[:_ROLLERS]
            }
            odds = "   ".join(
                f"{short(name, 12)} {percent(check.chance)}" for name, check in checks.items() if check
            )
        echo = f":{line}" if line != verb.name else " "
        return lines([*([(odds, "bold")] if odds else []), cell((echo, "italic $secondary"), width)])

    fields = [field(one) for one in verb.arguments if not only or one.name in only]
    return Form(title or verb.title, fields, submit, verb.help, preview)
