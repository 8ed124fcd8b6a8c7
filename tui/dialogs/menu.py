"""Dialogs that pick one thing from a list, or several."""

from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.content import Content

from engine.core.text import folded
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, left_and_right, short, text
from tui.widgets.rows import LIST_KEYS, Rows

ValueT = TypeVar("ValueT")

_ROW_WIDTH = 62
_NOTE_WIDTH = 44
"""A longer note is cut in its row, and shown whole below the list."""


class Item(NamedTuple, Generic[ValueT]):
    label: str
    value: ValueT
    note: str = ""


def _search(items: Sequence[Item[ValueT]], typed: str) -> list[Item[ValueT]]:
    """The items that hold every word typed, best first."""
    wanted = folded(typed)
    words = wanted.split()

    def matches(item: Item[ValueT]) -> bool:
        searched = folded(f"{item.label} {item.note}")
        return all(word in searched for word in words)

    def rank(item: Item[ValueT]) -> tuple[bool, bool]:
        # In the palette, the note is a key or a command's name.
        is_the_note = bool(wanted) and item.note == wanted
        starts_the_label = folded(item.label).startswith(wanted)
        return is_the_note, starts_the_label

    return sorted(filter(matches, items), key=rank, reverse=True)


class Menu(Dialog[ValueT]):
    """A list that narrows as the user types. Its result is the chosen item's value."""

    AUTO_FOCUS = "Line"
    BINDINGS = [*LIST_KEYS, key("enter", "choose", "choose")]

    def __init__(self, heading: str, items: Sequence[Item[ValueT]]) -> None:
        super().__init__(heading)
        self._items = items
        self._shown = items
        self.rows = Rows(self._paint_row, empty="Nothing matches.", one_click=True)
        self.rows.can_focus = False
        self.rows.styles.height = max(1, len(items))

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type to search")
        yield self.rows
        if any(len(item.note) > min(_NOTE_WIDTH, _ROW_WIDTH - len(item.label)) for item in self._items):
            yield Painted(self._paint_note, id="note")

    def _paint_row(self, index: int, width: int) -> Content:
        item = self._shown[index]
        room = min(_NOTE_WIDTH, width - len(item.label) - 3)
        note = short(item.note, max(12, room))
        return left_and_right(item.label, (f"{note} ", MUTED), width)

    def _paint_note(self, width: int) -> Content:
        return text(self._shown[self.rows.cursor].note if self._shown else "")

    def on_mount(self) -> None:
        self.rows.show(len(self._shown))

    def on_input_changed(self, event: Line.Changed) -> None:
        self._shown = _search(self._items, event.value)
        self.rows.show(len(self._shown), 0)
        self.repaint()

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_rows_moved(self) -> None:
        self.repaint()

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_choose(self) -> None:
        if self._shown:
            self.close(self._shown[self.rows.cursor].value)


class Ticks(Dialog[list[str]]):
    """A list of tick boxes. Its result is the names that are ticked, of which there must be `least`."""

    AUTO_FOCUS = "Rows"
    BINDINGS = [key("space", "tick", "tick"), key("a", "all", "all or none"), key("enter", "done", "done")]

    def __init__(self, heading: str, names: Sequence[str], ticked: Collection[str], least: int = 0) -> None:
        super().__init__(heading)
        self._names = names
        self._ticked = set(ticked)
        self._least = least
        self.rows = Rows(self._paint_row, one_click=True)
        self.rows.styles.height = min(16, max(1, len(names)))

    def body(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(len(self._names))

    def _paint_row(self, index: int, width: int) -> Content:
        name = self._names[index]
        box = ("[✓] ", "bold $success") if name in self._ticked else ("[ ] ", MUTED)
        return text(box, name)

    def action_tick(self) -> None:
        if self._names:
            self._ticked ^= {self._names[self.rows.cursor]}
            self.rows.repaint()

    def on_rows_chosen(self) -> None:
        self.action_tick()

    def action_all(self) -> None:
        self._ticked = set() if self._ticked >= set(self._names) else set(self._names)
        self.rows.repaint()

    def action_done(self) -> None:
        if len(self._ticked) < self._least:
            self.refuse(f"Tick at least {self._least}.")
        else:
            self.close([name for name in self._names if name in self._ticked])
