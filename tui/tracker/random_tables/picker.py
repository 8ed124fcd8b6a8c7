"""The dialog that lists the random tables, shows the rows of one, and rolls on it."""

import re

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.core.text import folded
from engine.refusal import Refusal
from engine.tracker.random_tables.catalogue import Catalogue, Entry
from engine.tracker.random_tables.checking import entry_faults
from engine.tracker.random_tables.faults import row_chances
from engine.tracker.random_tables.result import is_quiet, pieces_of
from engine.tracker.random_tables.rolling import require_readable
from engine.tracker.random_tables.table import HOUSE, Row
from engine.tracker.state import GmTable, TrackerContent
from engine.words import plain_minus
from saves.library import random_tables
from saves.session import Session
from tui.art.parts import LABEL, SUM, heading, signed, whole_percent
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, Part, cell, hanging, left_and_right, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS
from tui.widgets.search import Fit, fit_of, underlined
from tui.widgets.sections import Sections

_PROSE_WIDTH = 84
_WIDEST_LABEL = 11
_MOST_FAULTS = 3
_MODIFIER = re.compile(r"(?:^|\s)([+-][0-9]{0,4})$")
_STYLES = {"hook": "$primary", "code": "$primary", "dice": "bold", "link": "underline"}


def _holds(entry: Entry, words: list[str]) -> bool:
    table = entry.table
    searched = " ".join([table.name, table.heading, table.source, *(row.text for row in table.rows)])
    searched = searched.casefold()
    return all(word in searched for word in words)


class TablePicker(Dialog[Offer]):
    """Its result is the roll to make, or the timer to set."""

    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("enter", "roll(True)", "roll"),
        Binding("ctrl+r", "roll(False)", "roll openly", key_display="^r", priority=True),
        Binding("ctrl+t", "timer", "timer", key_display="^t", priority=True),
        key("shift+down,f8", "scroll(1)", "scroll", shown="⇧↑↓"),
        Binding("shift+up,f7", "scroll(-1)", show=False),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        super().__init__("Random tables")
        self._catalogue = Catalogue.at(session.table, session.context())
        self._entries = sorted(self._catalogue.entries, key=lambda entry: not self._is_here(entry))
        self._shown = self._entries
        self._typed = ""
        self._mod = 0
        self.rows = Sections(self._paint_name, empty="Nothing matches.")
        self.rows.can_focus = False
        self._text = Passage(self._paint_table, id="article")

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type to search; end with +2 or -1 to modify the roll")
        yield Across(self.rows, self._text, id="board")

    @property
    def _selected(self) -> Entry | None:
        return self._shown[self.rows.selected] if self._shown else None

    def _is_here(self, entry: Entry) -> bool:
        return bool(entry.place) and entry.place == self._catalogue.here

    def _section(self, entry: Entry) -> str:
        if self._is_here(entry):
            return "Here"
        if entry.table.source == HOUSE:
            return f"House {entry.table.heading}"
        return "Your library" if entry.table.source else entry.table.heading

    def _paint_name(self, index: int, width: int) -> Content:
        table = self._shown[index].table
        dice = ("✗ ", "$error") if table.unread else (f"{table.dice} ", SUM)
        return left_and_right(underlined(table.name, self._typed), dice, width)

    def _paint_table(self, width: int) -> Content:
        width = min(width, _PROSE_WIDTH)
        entry = self._selected
        if entry is None:
            return lines(self._about_library())
        table = entry.table
        dice = f"{table.dice}{signed(self._mod)}" if self._mod else table.dice
        painted: list[Part] = [
            heading(text((table.name, "bold")), width, f"{dice} · {table.source or 'adventure'}")
        ]
        faults = entry_faults(self._catalogue, entry)
        painted += [(f"✗ Line {fault.line}: {fault.text}", "$error") for fault in faults[:_MOST_FAULTS]]
        chances = {} if table.unread else row_chances(table, self._mod)
        label_width = min(_WIDEST_LABEL, max((cell_len(row.label) for row in table.rows), default=0))
        for row in table.rows:
            label = cell((row.label, f"bold {LABEL}"), label_width, right=True)
            chance = cell((whole_percent(chances.get(row)), SUM), 5, right=True)
            painted += hanging(text(label, chance, "  "), self._paint_result(entry, row), width)
        if self._catalogue.unreadable:
            painted += ["", *self._about_library()]
        return lines(painted)

    def _paint_result(self, entry: Entry, row: Row) -> Content:
        pieces = pieces_of(row.text, self._catalogue.verbs)
        if is_quiet(pieces):
            return text(*((piece.text, MUTED) for piece in pieces))
        parts = []
        for piece in pieces:
            is_plain_link = piece.kind == "link" and not self._catalogue.linked(piece, entry)
            words = f"▸{piece.text}" if piece.kind == "hook" else piece.text
            parts.append((words, "" if is_plain_link else _STYLES.get(piece.kind, "")))
        return text(*parts)

    def _about_library(self) -> list[Part]:
        faults: list[Part] = [(f"✗ {fault}", "$error") for fault in self._catalogue.unreadable[:_MOST_FAULTS]]
        return [*faults, (f"Your own tables go in {random_tables.folder()}, as Markdown or CSV.", MUTED)]

    def on_mount(self) -> None:
        self._list_tables()
        if self._catalogue.unreadable:
            self.refuse(self._catalogue.unreadable[0])

    def on_input_changed(self, event: Line.Changed) -> None:
        typed = event.value.strip()
        modifier = _MODIFIER.search(plain_minus(typed))
        self._mod = int(modifier[1]) if modifier and modifier[1][1:] else 0
        if modifier:
            typed = typed[: modifier.start()].strip()
        if typed != self._typed:
            self._typed = typed
            self._list_tables()
        self.on_rows_moved()

    def _list_tables(self) -> None:
        if not self._typed:
            self._shown = self._entries
            self.rows.show_entries([self._section(entry) for entry in self._shown])
            return
        named = [entry for entry in self._entries if fit_of(self._typed, entry.table.name) != Fit.NONE]
        named.sort(key=lambda entry: fit_of(self._typed, entry.table.name))
        words = folded(self._typed).split()
        others = [entry for entry in self._entries if entry not in named and _holds(entry, words)]
        self._shown = [*named, *others]
        self.rows.show_entries(["By name"] * len(named) + ["Mentioned in"] * len(others))

    def on_rows_moved(self) -> None:
        self._text.renew()
        self.refuse("")

    def on_rows_chosen(self) -> None:
        self.action_roll(True)

    def on_input_submitted(self) -> None:
        self.action_roll(True)

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_scroll(self, by: int) -> None:
        self._text.move(pages=by)

    def _rollable_name(self) -> str:
        """Return the selected table's name, or "" after saying why it cannot be rolled on."""
        if self._selected is None:
            return ""
        try:
            require_readable(self._selected.table)
        except Refusal as refusal:
            self.refuse(refusal)
            return ""
        return self._selected.table.name

    def action_roll(self, secret: bool) -> None:
        if name := self._rollable_name():
            given = {"table": name, "mod": self._mod or None, "secret": None if secret else False}
            self.close(Offer("Roll", "roll-on", given))

    def action_timer(self) -> None:
        if name := self._rollable_name():
            given = {"time": "1h", "roll_on": name, "repeat": "yes"}
            self.close(Offer("Timer", "timer", given, asks=("time", "repeat", "halts")))
