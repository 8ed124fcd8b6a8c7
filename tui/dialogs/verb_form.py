"""A form for any verb, from its declaration."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from textual.content import Content

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Several
from engine.core.commands.offer import line_of
from engine.core.commands.verb import Argument, Verb
from engine.core.scope import Scope
from engine.refusal import Malformed
from engine.words import percent
from saves.session import Session
from tui.dialogs.form import Field, Form, Values
from tui.odds import check_of, odds_of
from tui.widgets.paint import Part, cell, lines, short

_MOST_ROLLERS_SHOWN = 8


def verb_form(
    session: Session, verb: Verb, given: Mapping[str, Any], only: Collection[str] = (), title: str = ""
) -> Form[str]:
    """Makes a form whose result is a command that the table would accept. With `only`, it asks for those."""
    scope = session.context().scope(session.table)
    asked = [argument for argument in verb.arguments if not only or argument.name in only]
    fields = [_field_for(argument, given, scope) for argument in asked]
    draft = _Draft(session, verb, given, fields)
    return Form(title or verb.title, fields, draft.submit, verb.help, draft.preview)


def _field_for(argument: Argument, given: Mapping[str, Any], scope: Scope) -> Field:
    names = argument.kind.choices(scope)
    choices = () if argument.kind.open else names
    return Field(
        argument.name,
        argument.label,
        value=given.get(argument.name, ""),
        hint=_hint_for(argument),
        choices=choices,
        several=isinstance(argument.kind, Several) and bool(choices),
        required=argument.required,
        suggestions=names,
    )


def _hint_for(argument: Argument) -> str:
    if argument.required:
        return ""
    if argument.default or argument.default is False:
        return spell("", argument.default).strip()
    return "optional"


@dataclass(frozen=True)
class _Draft:
    """The command that a form is filling in."""

    session: Session
    verb: Verb
    given: Mapping[str, Any]
    fields: list[Field]

    def _line(self, values: Values) -> str:
        return line_of(self.verb, {**self.given, **values})

    def submit(self, values: Values) -> str:
        for field in self.fields:
            if field.required and not "".join(values[field.name]).strip():
                raise Malformed(f"Fill in: {field.label}.")
        line = self._line(values)
        self.session.validate(line)
        return line

    def preview(self, values: Values, width: int) -> Content:
        rows: list[Part] = []
        odds = self._odds(values)
        if odds:
            rows.append((odds, "bold"))
        line = self._line(values)
        echo = " " if line == self.verb.name else f":{line}"
        rows.append(cell((echo, "italic $secondary"), width))
        return lines(rows)

    def _odds(self, values: Values) -> str:
        odds = odds_of(self.session, self._line(values))
        rollers = values.get("who", self.given.get("who"))
        if odds and isinstance(rollers, list) and len(rollers) > 1 and not values.get("opposed"):
            return self._odds_of_each(rollers, values)
        return odds

    def _odds_of_each(self, rollers: list[str], values: Values) -> str:
        chances = []
        for name in rollers[:_MOST_ROLLERS_SHOWN]:
            check = check_of(self.session, self._line({**values, "who": [name]}))
            if check:
                chances.append(f"{short(name, 12)} {percent(check.chance)}")
        return "   ".join(chances)
