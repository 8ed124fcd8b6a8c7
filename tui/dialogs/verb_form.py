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
from saves.session import Session
from tui.art.parts import SUM, beside
from tui.dialogs.field import sides_of
from tui.dialogs.form import Field, Form, Values
from tui.odds import chance_meter, check_of
from tui.widgets.paint import MUTED, Part, cell, lines, text

_MOST_ROLLERS_SHOWN = 8
_NAME_WIDTH = 14
_METER_WIDTH = 10
_COLUMN_WIDTH = 30


def verb_form(
    session: Session, verb: Verb, given: Mapping[str, Any], only: Collection[str] = (), title: str = ""
) -> Form[str]:
    """Makes a form whose result is a command that the table would accept. With `only`, it asks for those."""
    scope = session.context().scope(session.table)
    asked = [argument for argument in verb.arguments if not only or argument.name in only]
    fields = [_field_for(argument, given, scope) for argument in asked]
    draft = _Draft(session, verb, given, fields)
    # Whom it is for was chosen before the form opened, so the keys go to what is still open.
    start_at = next((field.name for field in fields if field.name != "who" or not field.value), "")
    return Form(title or verb.title, fields, draft.submit, verb.help, draft.preview, start_at=start_at)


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
        kinds=sides_of(scope.table, choices),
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
        rows: list[Part] = list(self._odds_rows(values))
        line = self._line(values)
        echo = " " if line == self.verb.name else f":{line}"
        rows.append(cell((echo, SUM), width))
        return lines(rows)

    def _odds_rows(self, values: Values) -> list[Content]:
        check = check_of(self.session, self._line(values))
        if check is None:
            return []
        rollers = values.get("who", self.given.get("who"))
        if not isinstance(rollers, list) or len(rollers) == 1 or values.get("opposed"):
            return [text(chance_meter(check.chance, 2 * _METER_WIDTH), "   ", (str(check), MUTED))]
        each = []
        for name in rollers[:_MOST_ROLLERS_SHOWN]:
            if own := check_of(self.session, self._line({**values, "who": [name]})):
                each.append(text(cell(name, _NAME_WIDTH), " ", chance_meter(own.chance, _METER_WIDTH)))
        return beside((each[::2], _COLUMN_WIDTH), (each[1::2], _COLUMN_WIDTH), gap=4)
