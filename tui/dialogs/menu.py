"""Dialogs that pick one thing from a list, or several."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.text import folded
from tui.art.parts import SUM
from tui.dialogs.dialog import Dialog
from tui.dialogs.list_dialog import ListDialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, cell, left_and_right, text
from tui.widgets.rows import LIST_KEYS
from tui.widgets.search import Fit, fit_of, fitting, underlined
from tui.widgets.sections import Sections

ValueT = TypeVar("ValueT")

_NARROWEST_ROW = 70
_LEAST_FOR_A_NOTE = 16


class Item(NamedTuple, Generic[ValueT]):
    label: str
    value: ValueT
    note: str = ""
    kind: str = ""
    """The heading that it stands under. Headings come in the order of their first items."""


def _by_kind(items: Sequence[Item[ValueT]]) -> list[Item[ValueT]]:
    kinds = list(dict.fromkeys(item.kind for item in items))
    return sorted(items, key=lambda item: kinds.index(item.kind))


def _search(items: Sequence[Item[ValueT]], typed: str) -> list[Item[ValueT]]:
    """The items that fit what is typed by their label, or hold every word of it anywhere. Best first."""
    wanted = folded(typed)

    def matches(item: Item[ValueT]) -> bool:
        searched = folded(f"{item.label} {item.note} {item.kind}")
        return all(word in searched for word in wanted.split()) or fit_of(typed, item.label) != Fit.NONE

    def rank(item: Item[ValueT]) -> tuple[bool, bool, bool, Fit]:
        # In the palette, the note is a key or a command's name.
        is_the_key = item.note == wanted
        is_the_command = item.note == f":{wanted}"
        starts_the_label = folded(item.label).startswith(wanted)
        return not is_the_key, not starts_the_label, not is_the_command, fit_of(typed, item.label)

    return sorted(filter(matches, items), key=rank)


class Menu(ListDialog[ValueT]):
    """A list that narrows as the user types. Its result is the chosen item's value."""

    DEFAULT_CSS = """
    Menu Sections { max-height: 16; }
    Menu.-tall Sections { max-height: 24; margin-top: 1; }
    Menu #note { height: 3; border-top: solid $hairline; color: $text-muted; }
    Menu.-tall #note { height: 4; }
    """
    AUTO_FOCUS = "Line"
    PLACEHOLDER = "Type to search"
    BINDINGS = [*LIST_KEYS, key("enter", "choose", "choose")]

    def __init__(self, heading: str, items: Sequence[Item[ValueT]]) -> None:
        super().__init__(heading)
        self._items = _by_kind(items)
        self._shown = self._items
        self._typed = ""
        self._longest_label = max((cell_len(item.label) for item in items), default=0)
        self.rows: Sections = Sections(self._paint_row, empty="Nothing matches.", one_click=True)
        self.rows.can_focus = False
        self._fit_rows()

    def _fit_rows(self) -> None:
        headings = {item.kind for item in self._items if item.kind}
        self.rows.styles.height = max(1, len(self._items) + len(headings))

    @property
    def chosen(self) -> Item[ValueT] | None:
        """The item under the cursor."""
        return self._shown[self.rows.selected] if self._shown and self.rows.count else None

    def replace_items(self, items: Sequence[Item[ValueT]], chosen: Item[ValueT] | None) -> None:
        """Show other items, narrowed by what is typed already, with the cursor on `chosen`."""
        if _by_kind(items) == self._items:
            return
        self._items = _by_kind(items)
        self._longest_label = max((cell_len(item.label) for item in items), default=0)
        self._fit_rows()
        self._show_items()
        if chosen in self._shown:
            self.rows.select(self._shown.index(chosen))
        self.repaint()

    def body(self) -> ComposeResult:
        yield Line(placeholder=self.PLACEHOLDER)
        yield self.rows
        room = max(_NARROWEST_ROW - self._longest_label - 2, _LEAST_FOR_A_NOTE)
        if any(cell_len(item.note) > room for item in self._items):
            yield Painted(self._paint_note, id="note")

    def _paint_row(self, index: int, width: int) -> Content:
        item = self._shown[index]
        row = underlined(item.label, self._typed)
        if item.note:
            column = min(self._longest_label, width - 2 - min(cell_len(item.note), _LEAST_FOR_A_NOTE))
            row = text(cell(row, column), "  ", (item.note, MUTED))
        # Search results come best first, with no headings, so each says its own kind.
        if self._typed and item.kind:
            return left_and_right(row, (f"{item.kind.lower()} ", SUM), width)
        return row

    def _paint_note(self, width: int) -> Content:
        return text(self._shown[self.rows.selected].note if self._shown else "")

    def on_mount(self) -> None:
        self._show_items()

    def on_input_changed(self, event: Line.Changed) -> None:
        self._typed = event.value.strip()
        self._show_items()
        self.repaint()

    def found(self, typed: str) -> list[Item[ValueT]]:
        """List the items to show for what is typed."""
        return _search(self._items, typed)

    def _show_items(self) -> None:
        if self._typed:
            self._shown = self.found(self._typed)
            self.rows.show_entries([""] * len(self._shown))
        else:
            self._shown = self._items
            self.rows.show_entries([item.kind for item in self._shown])

    def on_rows_moved(self) -> None:
        self.repaint()

    def action_choose(self) -> None:
        if self._shown:
            self.close(self._shown[self.rows.selected].value)


class NotedMenu(Menu[ValueT]):
    """A menu that gives up rows, so that a note as long as a spell's shows whole."""

    DEFAULT_CSS = """
    NotedMenu Sections { max-height: 12; }
    NotedMenu #note, NotedMenu.-tall #note { height: 7; }
    """


class Ticks(Dialog[list[str]]):
    """A list of tick boxes, which narrows as the user types. Its result is the names that are ticked."""

    DEFAULT_CSS = """
    Ticks Sections { max-height: 16; }
    Ticks.-noted Sections { max-height: 11; }
    Ticks.-tall Sections { max-height: 24; margin-top: 1; }
    Ticks #note { height: 7; border-top: solid $hairline; color: $text-muted; }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("space", "tick", "tick"),
        key("right,plus", "count(1)", "how many", shown="←→"),
        Binding("left,minus", "count(-1)", show=False),
        key("a", "all", "all or none"),
        key("asterisk", "group", "this group"),
        key("enter", "done", "done"),
    ]

    def __init__(
        self,
        heading: str,
        names: Sequence[str],
        ticked: Collection[str],
        least: int = 0,
        kinds: Mapping[str, str] | None = None,
        typed: str = "",
        notes: Mapping[str, str] | None = None,
        repeats: bool = False,
    ) -> None:
        """At least `least` must be ticked. `kinds` has each name's heading, and `typed` starts a search.

        With `repeats`, a name may be taken several times, and the result is in the order of taking.
        """
        super().__init__(heading)
        self._names = names
        self._ticked = Counter(ticked)
        self._notes = notes or {}
        self._repeats = repeats
        self.set_class(bool(notes), "-noted")
        self._least = least
        self._kinds = kinds or {}
        self._typed = typed
        self._shown: list[str] = []
        self._ticked_before_all: Counter[str] | None = None
        """What was ticked before the last key, if that was `a`, which may prove to start a name."""
        self.rows = Sections(self._paint_row, empty="Nothing matches.", one_click=True)
        self.rows.styles.height = max(1, len(names) + len(set(self._kinds.values())))

    def body(self) -> ComposeResult:
        yield Painted(self._paint_search)
        yield self.rows
        if self._notes:
            yield Painted(self._paint_note, id="note")

    def _paint_note(self, width: int) -> Content:
        return text(self._notes.get(self._shown[self.rows.selected], "") if self._shown else "")

    def on_rows_moved(self) -> None:
        self.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "group":
            return len(set(self._kinds.values())) > 1 and not self._repeats
        return self._repeats if action == "count" else super().check_action(action, parameters)

    def on_mount(self) -> None:
        self._search_for(self._typed)

    def _search_for(self, typed: str) -> None:
        self._typed = typed
        if typed:
            self._shown = fitting(typed, self._names)
            self.rows.show_entries([""] * len(self._shown))
        else:
            items = _by_kind([Item(name, name, kind=self._kinds.get(name, "")) for name in self._names])
            self._shown = [item.label for item in items]
            self.rows.show_entries([item.kind for item in items])
        self.refuse("")

    def _paint_search(self, width: int) -> Content:
        search = (self._typed, "bold") if self._typed else ("Type to search", MUTED)
        count = f"{len(self._ticked)} of {len(self._names)} ticked"
        return left_and_right(text("  ", search), (count, SUM), width)

    def _paint_row(self, index: int, width: int) -> Content:
        name = self._shown[index]
        box = ("[✓] ", "bold $success") if name in self._ticked else ("[ ] ", MUTED)
        times = f" ×{self._ticked[name]}" if self._ticked[name] > 1 else ""
        return text(box, underlined(name, self._typed), (times, "bold $success"))

    def on_key(self, event: events.Key) -> None:
        before_all = self._ticked_before_all
        self._ticked_before_all = None
        letter = event.character or ""
        if event.key == "backspace":
            self._search_for(self._typed[:-1])
        elif letter.isalnum() and (self._typed or letter != "a"):
            event.stop()
            event.prevent_default()
            if before_all is None:
                self._search_for(self._typed + letter)
            else:
                self._ticked = before_all
                self._search_for(f"a{letter}")

    def action_tick(self) -> None:
        if self._shown:
            times = self._ticked[self._shown[self.rows.selected]]
            self.action_count(-times if times else 1)

    def action_count(self, by: int) -> None:
        if not self._shown:
            return
        name = self._shown[self.rows.selected]
        # Adding counters drops whatever comes to nothing.
        self._ticked += Counter({name: by})
        if self._typed:
            self._search_for("")
            self.rows.select(self._shown.index(name))
        self.rows.repaint()
        self.repaint()

    def on_rows_chosen(self) -> None:
        self.action_tick()

    def action_all(self) -> None:
        self._ticked_before_all = self._ticked
        self._ticked = Counter() if set(self._ticked) >= set(self._names) else Counter(self._names)
        self.rows.repaint()
        self.repaint()

    def action_group(self) -> None:
        """Tick all under the selected row's heading, or untick them if they are ticked already."""
        if not self._shown:
            return
        kind = self._kinds.get(self._shown[self.rows.selected])
        group = Counter(name for name in self._names if self._kinds.get(name) == kind)
        self._ticked = self._ticked - group if self._ticked >= group else self._ticked | group
        self.rows.repaint()
        self.repaint()

    def action_done(self) -> None:
        if self._typed and not self._shown:
            self.refuse("Nothing matches.")
            return
        if self._typed:
            # Whoever types a name and Enter means that name.
            self._ticked |= Counter([self._shown[self.rows.selected]])
            self.rows.repaint()
        if len(self._ticked) < self._least:
            self.refuse(f"Tick at least {self._least}.")
        elif self._repeats:
            self.close(list(self._ticked.elements()))
        else:
            self.close([name for name in self._names if name in self._ticked])
