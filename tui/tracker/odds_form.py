"""A form for a roll, with a table of odds that follows it as it is filled in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Generic

from textual.content import Content

from engine.core.check import Check
from engine.core.commands.offer import line_of
from engine.core.table import TableT
from engine.refusal import Refusal
from engine.words import percent
from saves.session import Session
from tui.dialogs.form import Field, Form, Values
from tui.odds import check_of
from tui.widgets.paint import MUTED, Part, cell, clickable, lines

ROWS = 4


def switch(name: str, label: str) -> Field:
    return Field(name, label, hint="no", choices=("yes",))


def one_of(name: str, label: str, choices: Sequence[str], chosen: str = "") -> Field:
    return Field(name, label, chosen or choices[0], choices=choices, required=True)


def some_of(name: str, label: str, choices: Sequence[str], hint: str) -> Field:
    return Field(name, f"{label} (space ticks)", [], hint, choices, several=True)


def chance(check: Check | None) -> str:
    return percent(check.chance, aligned=True) if check else "-"


def row(chosen: bool, words: str) -> Part:
    return (f"› {words}", "bold") if chosen else (f"  {words}", MUTED)


def choosing(field: str, place: int, part: Part) -> Content:
    return clickable(part, f"screen.choose('{field}', {place})")


def around(place: int, count: int) -> range:
    """The rows to show, of `count`, so that `place` is among them."""
    first = max(0, min(place - 1, count - ROWS))
    return range(first, min(count, first + ROWS))


class OddsForm(ABC, Generic[TableT]):
    VERB: str

    def __init__(self, session: Session[TableT]) -> None:
        self.session, self.table = session, session.table

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def fields(self) -> Iterator[Field]:
        """Only those that can matter to this roller."""

    @abstractmethod
    def arguments(self, values: Values) -> Values:
        """The verb's, from the form's."""

    @abstractmethod
    def odds(self, values: Values) -> Iterator[Part]: ...

    def dialog(self) -> Form[str]:
        self._form = Form(self.heading(), list(self.fields()), self._submit, preview=self._preview)
        return self._form

    def check(self, values: Values, **changes: Any) -> Check | None:
        """Forced, so that what is barred still shows its odds."""
        return check_of(self.session, f"{self._line(values | changes)} force=yes")

    def refused(self, values: Values) -> bool:
        try:
            self._submit(values)
        except Refusal:
            return True
        return False

    def _line(self, values: Values) -> str:
        return line_of(self.session.game.verbs[self.VERB], self.arguments(values))

    def _submit(self, values: Values) -> str:
        self.session.validate(self._line(values))
        return self._line(values)

    def _preview(self, values: Values, width: int) -> Content:
        try:
            self._submit(values)
            check = self.check(values)
            hopeless = "It cannot succeed. " if check and not check.chance else ""
            verdict: Part = (f"{hopeless}{check or ''}", "$accent")
        except Refusal as refusal:
            verdict = ("" if self._form.fault else str(refusal), "$warning")
        return lines([*(cell(one, width) for one in self.odds(values)), verdict])
