"""Pick from a list, narrowing it by typing."""

from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.content import Content

from engine.core.text import folded
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, apart, short, text
from tui.widgets.rows import LIST_KEYS, Rows

V = TypeVar("V")

_ROW = 62
_NOTE = 44
"""A longer note is cut in its row, and shown whole below the list."""


class Item(NamedTuple, Generic[V]):
    label: str
    value: V
    note: str = ""


class Menu(Dialog[V]):
    AUTO_FOCUS = "Line"
    BINDINGS = [*LIST_KEYS, key("enter", "choose", "choose")]

    def __init__(self, heading: str, items: Sequence[Item[V]]) -> None:
        super().__init__(heading)
        self._items = self._shown = items
        self.rows = Rows(self._row, empty="Nothing matches.", one_click=True)
        self.rows.can_focus = False
        self.rows.styles.height = max(1, len(items))

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type to search")
        yield self.rows
        if any(len(one.note) > min(_NOTE, _ROW - len(one.label)) for one in self._items):
            yield Painted(self._note, id="note")

    def _note(self, width: int) -> Content:
        return text(self._shown[self.rows.cursor].note if self._shown else "")

    def on_rows_moved(self) -> None:
        self.repaint()

    def on_mount(self) -> None:
        self.rows.show(len(self._shown))

    def _row(self, index: int, width: int) -> Content:
        item = self._shown[index]
        return apart(
            item.label,
            (short(item.note, max(12, min(_NOTE, width - len(item.label) - 3))) + " ", MUTED),
            width,
        )

    def on_input_changed(self, event: Line.Changed) -> None:
        wanted = folded(event.value)
        fitting = [
            one
            for one in self._items
            if all(word in folded(f"{one.label} {one.note}") for word in wanted.split())
        ]
        self._shown = sorted(
            fitting,
            key=lambda one: (one.note != wanted or not wanted, not folded(one.label).startswith(wanted)),
        )
        self.rows.show(len(self._shown), 0)
        self.repaint()

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_choose(self) -> None:
        if self._shown:
            self.close(self._shown[self.rows.cursor].value)

    on_input_submitted = on_rows_chosen = action_choose


class Ticks(Dialog[list[str]]):
    AUTO_FOCUS = "Rows"
    BINDINGS = [key("space", "tick", "tick"), key("a", "all", "all or none"), key("enter", "done", "done")]

    def __init__(self, heading: str, names: Sequence[str], ticked: Collection[str], least: int = 0) -> None:
        super().__init__(heading)
        self._names, self._ticked, self._least = names, set(ticked), least
        self.rows = Rows(self._row, one_click=True)
        self.rows.styles.height = min(16, max(1, len(names)))

    def body(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(len(self._names))

    def _row(self, index: int, width: int) -> Content:
        name = self._names[index]
        return text(("[✓] ", "bold $success"), name) if name in self._ticked else text(("[ ] ", MUTED), name)

    def action_tick(self) -> None:
        self._ticked ^= set(self._names[self.rows.cursor : self.rows.cursor + 1])
        self.rows.repaint()

    on_rows_chosen = action_tick

    def action_all(self) -> None:
        self._ticked = set() if self._ticked >= set(self._names) else set(self._names)
        self.rows.repaint()

    def action_done(self) -> None:
        if len(self._ticked) < self._least:
            self.refuse(f"Tick at least {self._least}.")
        else:
            self.close([name for name in self._names if name in self._ticked])
