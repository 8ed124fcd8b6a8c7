"""A form for a roll, with a table of odds that follows it as it is filled in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Generic

from textual.content import Content

from engine.core.check import Check
from engine.core.commands.offer import line_of
from engine.refusal import Illegal, Refusal
from engine.tracker.scene import ContentT, TableT
from engine.tracker.state import Combatant
from engine.words import plain_minus
from saves.session import Session
from tui.art.parts import ACT_HERE, SUM, whole_percent
from tui.dialogs.field import sides_of
from tui.dialogs.form import Field, Form, Values
from tui.odds import chance_meter, check_of
from tui.widgets.paint import MUTED, Part, cell, clickable, hanging, lines, text

METER_WIDTH = 12

_NO_FOE = "No foe is here. Press esc and add one, or choose an ally as the target."
_NO_SIDE = "A neutral has no foes. Choose a target, and they take the other side."

_FRAME_ROWS = 10
"""What a form needs besides its fields and rows of odds: borders, column heads, the sum, a fault and keys."""
_BANNER_ROWS = 9
"""What a tall screen adds to that."""


def why_no_target(who: Combatant) -> str:
    """Say why nobody is assumed to be the target of this character's attack or spell."""
    return _NO_SIDE if who.side == "neutral" else _NO_FOE


def switch(name: str, label: str) -> Field:
    return Field(name, label, hint="no", choices=("yes",))


def one_of(
    name: str, label: str, choices: Sequence[str], chosen: str = "", kinds: Mapping[str, str] | None = None
) -> Field:
    return Field(name, label, chosen or choices[0], choices=choices, required=True, kinds=kinds)


def nobody_yet(name: str, label: str, choices: Sequence[str]) -> Field:
    """Make a field for a target that starts empty, so that a hasty Enter harms nobody."""
    return Field(name, label, hint="nobody", choices=choices)


def some_of(name: str, label: str, choices: Sequence[str], hint: str) -> Field:
    return Field(name, label, [], hint, choices, several=True)


def whole_number(typed: str) -> int | None:
    """Read a field for a preview. What is not a number yet is None, and the command will refuse it."""
    typed = plain_minus(typed)
    return int(typed) if re.fullmatch(r"[+-]?[0-9]{1,7}", typed.strip()) else None


def percent_cell(chance: Fraction | None) -> str:
    """Show a chance in six columns, or a dash if there is no exact figure."""
    return ("-" if chance is None else whole_percent(chance)).rjust(6)


def chance_of(check: Check | None) -> str:
    return whole_percent(check.chance) if check else "-"


def meter_of(check: Check | None) -> Content:
    """Show a check's chance as a meter and in figures, five columns wider than `METER_WIDTH`."""
    return chance_meter(check.chance if check else None, METER_WIDTH)


def chosen_row(words: Part) -> Content:
    return text(("› ", ACT_HERE), words).stylize_before("bold")


def choice_row(field_name: str, place: int, words: Part, is_chosen: bool) -> Content:
    """Make a row that, when clicked, sets a field to its choice at `place`."""
    row = chosen_row(words) if is_chosen else text("  ", words).stylize_before(MUTED)
    return clickable(row, f"screen.choose('{field_name}', {place})")


def rows_around(place: int, count: int, most: int) -> range:
    """Pick at most `most` rows to show, out of `count`, so that `place` is among them."""
    first = max(0, min(place - 1, count - most))
    return range(first, min(count, first + most))


class OddsForm(ABC, Generic[TableT, ContentT]):
    """Builds the dialog for one verb. The dialog's result is a line that the table would accept."""

    VERB: str

    def __init__(self, session: Session[TableT, ContentT]) -> None:
        self.session = session
        self.table = session.table

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def fields(self) -> Iterator[Field]:
        """Give the fields that can matter to this roller, and no others."""

    @abstractmethod
    def arguments(self, values: Values) -> Values:
        """Turn the form's values into the verb's arguments. Names that the verb lacks are ignored."""

    @abstractmethod
    def odds(self, values: Values) -> Iterator[Part]:
        """Give the rows of the table of odds."""

    def banner(self, values: Values, width: int) -> Content:
        """Paint what stands above the fields on a tall screen."""
        return text()

    def why_incomplete(self, values: Values) -> str:
        """Say what must be chosen before there is any roll to show. Empty if nothing must."""
        return ""

    def start_at(self) -> str:
        """Name the field that has the focus at first, if that is not the first one."""
        return ""

    def verb_for(self, values: Values) -> str:
        return self.VERB

    def dialog(self) -> Form[str]:
        fields = [
            replace(field, kinds=field.kinds or sides_of(self.table, field.choices))
            for field in self.fields()
        ]
        self._field_count = len(fields)
        self._form = Form(
            self.heading(),
            fields,
            self._valid_line,
            preview=self._preview,
            banner=self.banner,
            start_at=self.start_at(),
        )
        return self._form

    @property
    def room(self) -> int:
        """How many rows of odds the window has room for."""
        spare = self._form.app.size.height - _FRAME_ROWS - self._field_count
        if self._form.tall:
            return max(2, min(spare - _BANNER_ROWS, 8))
        return max(2, min(spare, 6))

    def check(self, values: Values) -> Check | None:
        """Find the check that these values lead to. It is forced, so what is barred still shows its odds."""
        return check_of(self.session, f"{self._line(values)} force=yes")

    def is_refused(self, values: Values) -> bool:
        try:
            self._valid_line(values)
        except Refusal:
            return True
        return False

    def _line(self, values: Values) -> str:
        return line_of(self.session.game.verbs[self.verb_for(values)], self.arguments(values))

    def _valid_line(self, values: Values) -> str:
        if missing := self.why_incomplete(values):
            raise Illegal(missing)
        line = self._line(values)
        self.session.validate(line)
        return line

    def _verdict(self, values: Values) -> Part:
        try:
            self._valid_line(values)
        except Refusal as refusal:
            # A refusal that the form already shows is not said twice.
            return "" if self._form.fault else (str(refusal), "$warning")
        check = self.check(values)
        if not check:
            return ""
        if not check.chance:
            return f"It cannot succeed. {check}", "$warning"
        return str(check), SUM

    def _preview(self, values: Values, width: int) -> Content:
        odds = [] if self.why_incomplete(values) else self.odds(values)
        rows = [cell(row, width) for row in odds]
        return lines([*rows, *hanging("  ", self._verdict(values), width)])
