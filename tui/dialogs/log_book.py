"""The whole log, searched as you type, with the selected entry's sums laid open."""

import asyncio
from collections.abc import Iterator

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.history import Entry, narrate_on_screen, workings
from engine.core.text import folded
from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs.dialog import Dialog
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows

_READ_AHEAD = 60
"""How many matches to find beyond the cursor."""


class LogBook(Dialog[None]):
    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("shift+down,f8", "scroll(1)", "scroll its details", shown="⇧↑↓/f7/f8"),
        Binding("shift+up,f7", "scroll(-1)", show=False),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__("Log, newest first")
        self._past = session.past
        self._line = Line(placeholder="Type to search")
        self._unread: Iterator[Entry] = iter(())
        self._found: list[Entry] = []
        self.rows = Rows(self._paint_row)
        self.rows.can_focus = False
        self._working = Passage(self._paint_details, id="working")

    def body(self) -> ComposeResult:
        yield self._line
        yield self.rows
        yield self._working

    def _paint_row(self, index: int, width: int) -> Content:
        entry = self._found[index]
        return text((f"{entry.number:>4} ", MUTED), narrate_on_screen(entry.events[:6]).replace("\n", " "))

    def _paint_details(self, width: int) -> Content:
        if not self._found:
            return text()
        entry = self._found[self.rows.cursor]
        sums = [(line, "$accent") for line in workings(entry)]
        return lines([narrate_on_screen(entry.events), *sums, (f":{entry.command}", "italic $secondary")])

    def on_mount(self) -> None:
        self._start_search()

    def on_input_changed(self) -> None:
        self._start_search()

    def _start_search(self) -> None:
        self._unread = self._past.standing()
        self._found = []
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
                said = folded(f"{narrate_on_screen(entry.events)} {entry.command}")
                if all(word in said for word in wanted):
                    self._found.append(entry)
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

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_scroll(self, by: int) -> None:
        self._working.move(pages=by)
