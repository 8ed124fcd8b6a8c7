"""The whole log, searched as you type, with the selected entry's sums laid open."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.history import Entry, narrate_on_screen, workings
from engine.core.text import folded
from engine.log.entries import amended_by, is_outdated, rows_of
from engine.log.rows import Row
from engine.refusal import Refusal
from saves.session import Session
from tui.art.parts import LABEL, SUM, heading
from tui.dialogs.dialog import Dialog
from tui.dialogs.reader import Reader
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.log_line import paint_row
from tui.widgets.paint import lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows

_READ_AHEAD = 60
"""How many matches to find beyond the cursor."""


class _Found(NamedTuple):
    entry: Entry
    row: Row
    outdated: bool


class LogBook(Dialog[None]):
    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("enter", "open_entry", "every term"),
        key("shift+down,f8", "scroll(1)", "scroll its details", shown="⇧↑↓/f7/f8"),
        Binding("shift+up,f7", "scroll(-1)", show=False),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__("Log, newest first")
        self._past = session.past
        self._line = Line(placeholder="Type to search")
        self._unread: Iterator[Entry] = iter(())
        self._found: list[_Found] = []
        self._amended_since: set[int] = set()
        self.rows = Rows(self._paint_row)
        self.rows.can_focus = False
        self._working = Passage(self._paint_details, id="working")

    def body(self) -> ComposeResult:
        yield self._line
        yield self.rows
        yield self._working

    def _paint_row(self, index: int, width: int) -> Content:
        found = self._found[index]
        starts_entry = index == 0 or self._found[index - 1].entry is not found.entry
        number = f"{found.entry.number:>4} " if starts_entry else " " * 5
        row = found.row
        if row.kind == "round":
            # The list runs backwards, so a round lies above its heading.
            row = row.but(lead=f"↑ {row.lead}")
        return text((number, SUM), paint_row(row, max(width - len(number), 8), found.outdated))

    def _paint_details(self, width: int) -> Content:
        if not self._found:
            return text()
        entry = self._found[self.rows.cursor].entry
        return lines([heading(f"ENTRY {entry.number}", width), _details(entry)])

    def on_input_submitted(self) -> None:
        self.action_open_entry()

    def on_rows_chosen(self) -> None:
        self.action_open_entry()

    def action_open_entry(self) -> None:
        if self._found and self.is_active:
            entry = self._found[self.rows.cursor].entry
            self.app.push_screen(Reader(f"Entry {entry.number}", lambda width: _details(entry)))

    def on_mount(self) -> None:
        self._start_search()

    def on_input_changed(self) -> None:
        self._start_search()

    def _start_search(self) -> None:
        self._unread = self._past.standing()
        self._found = []
        self._amended_since = set()
        self.rows.empty = "Searching…"
        self.rows.show(0, 0)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        self._read_on()
        self._working.renew()
        self.refuse("")

    @work(exclusive=True, group="search")
    async def _read_on(self) -> None:
        """Searches only as far as the list is scrolled, and in pieces, so that it never holds up a key."""
        wanted = folded(self._line.value).split()
        try:
            for count, entry in enumerate(self._unread, 1):
                self._take_in(entry, wanted)
                if len(self._found) > self.rows.cursor + _READ_AHEAD:
                    break
                if count % 5 == 0:
                    self.rows.show(len(self._found))
                    self._working.renew()
                    await asyncio.sleep(0.001)
        except Refusal as refusal:
            self.fault = str(refusal)
        self.rows.empty = "Nothing matches." if wanted else "The log is empty."
        self.rows.show(len(self._found))
        self._working.renew()
        self.repaint()

    def _take_in(self, entry: Entry, wanted: list[str]) -> None:
        """Lists an entry's rows, if it holds every wanted word."""
        rows = rows_of(entry) or [Row("plain", f":{entry.command}")]
        outcomes = " ".join(row.outcome for row in rows)
        said = folded(f"{narrate_on_screen(entry.events)} {entry.command} {outcomes}")
        if all(word in said for word in wanted):
            for row in _latest_turn_first(rows):
                self._found.append(_Found(entry, row, is_outdated(row, entry, self._amended_since)))
        self._amended_since |= amended_by(entry)

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_scroll(self, by: int) -> None:
        self._working.move(pages=by)


def _latest_turn_first(rows: list[Row]) -> list[Row]:
    """Turn an entry's rows about at each round and turn, so that every row lies above its own heading."""
    backwards: list[Row] = []
    place = 0
    for row in rows:
        if row.kind in ("round", "turn"):
            backwards.insert(0, row)
            place = 0
        else:
            backwards.insert(place, row)
            place += 1
    return backwards


def _details(entry: Entry) -> Content:
    """Lay an entry open: its command, its full words, and then every term and die."""
    sums = [(line, LABEL) for line in workings(entry)]
    return lines([(f":{entry.command}", "bold $primary"), narrate_on_screen(entry.events), *sums])
