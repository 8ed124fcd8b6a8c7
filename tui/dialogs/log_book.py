"""The whole log, searched as you type, with the selected entry's sums laid open."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.history import Entry, narrate, workings
from engine.core.text import folded
from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs.dialog import Dialog
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows

_AHEAD = 60


class LogBook(Dialog[None]):
    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("shift+down", "scroll(1)", "scroll its details", shown="⇧↑↓"),
        Binding("shift+up", "scroll(-1)", show=False),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__("Log, newest first")
        self._past, self._line = session.past, Line(placeholder="Type to search")
        self._unread: Iterator[Entry] = iter(())
        self._found: list[Entry] = []
        self.rows = Rows(self._row)
        self.rows.can_focus = False
        self._working = Passage(self._details, id="working")

    def body(self) -> ComposeResult:
        yield from (self._line, self.rows)
        yield self._working

    def _row(self, index: int, width: int) -> Content:
        entry = self._found[index]
        return text((f"{entry.number:>4} ", MUTED), narrate(entry.events[:6]).replace("\n", " "))

    def _details(self, width: int) -> Content:
        if not self._found:
            return text()
        entry = self._found[self.rows.cursor]
        return lines(
            [
                narrate(entry.events),
                *((line, "$accent") for line in workings(entry)),
                (f":{entry.command}", "italic $secondary"),
            ]
        )

    def on_input_changed(self) -> None:
        self._unread, self._found = self._past.standing(), []
        self.rows.empty = "Searching…"
        self.rows.show(0, 0)
        self.on_rows_moved()

    on_mount = on_input_changed

    def on_rows_moved(self) -> None:
        work: Callable[[], Any] = self._read_on
        self.run_worker(work, exclusive=True, group="search")
        self._working.renew()
        self.refuse("")

    async def _read_on(self) -> None:
        """Only as far as the list is scrolled, and in pieces, so that a long history never holds a key up."""
        wanted = folded(self._line.value).split()
        try:
            for count, entry in enumerate(self._unread, 1):
                said = folded(f"{narrate(entry.events)} {entry.command}")
                if all(word in said for word in wanted):
                    self._found.append(entry)
                if len(self._found) > self.rows.cursor + _AHEAD:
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
