"""The latest entries, newest at the bottom, each followed by the command that it became.

Textual's `RichLog` can only grow, and cannot wrap again. This one loses an entry to an undo, and dims all
but the newest.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from engine.core.events import Event
from engine.core.history import Entry, narrate_on_screen
from tui.widgets.paint import MUTED, hanging, text
from tui.widgets.scroller import Scroller

ENTRIES_KEPT = 40
"""How many entries the log keeps."""


class _Line(Event, frozen=True):
    """Lets finished text stand in an entry."""

    text: str

    def words(self) -> str:
        return self.text


class _Row(NamedTuple):
    content: Content
    is_newest: bool


class Log(Scroller):
    def __init__(self, mark: Callable[[Entry], str] = lambda entry: "·", classes: str = "") -> None:
        """`mark` gives the few characters in an entry's margin."""
        super().__init__(classes=f"box {classes}", title="Log")
        self._mark = mark
        self._entries: Sequence[Entry] = ()
        self._wrapped_width = 0
        self._wrapped_by_number: dict[int, list[Content]] = {}
        self._rows: list[_Row] = []

    def show(self, entries: Sequence[Entry]) -> None:
        """Shows the last of `entries`, which come oldest first."""
        latest = entries[-ENTRIES_KEPT:]
        if [entry.number for entry in latest] != [entry.number for entry in self._entries]:
            self._entries = latest
            self._wrap_entries()
            self.repaint()

    def show_lines(self, lines: Sequence[str]) -> None:
        """Shows finished text, as the players get it."""
        # Entries are told apart by number, so a line's number must change with its text.
        self.show([Entry(hash((index, line)), "", (), (_Line(line),)) for index, line in enumerate(lines)])

    def resized(self) -> None:
        self._wrap_entries()

    def _wrap_entries(self) -> None:
        """Wraps the entries that are new at this width, and scrolls to the end."""
        width = self.size.width - 1
        if width < 1:
            return
        known = self._wrapped_by_number if width == self._wrapped_width else {}
        self._wrapped_width = width
        self._wrapped_by_number = {}
        self._rows = []
        for entry in self._entries:
            lines = known.get(entry.number) or self._wrap_entry(entry, width)
            self._wrapped_by_number[entry.number] = lines
            is_newest = entry is self._entries[-1]
            self._rows += [_Row(line, is_newest) for line in lines]
        self.count = len(self._rows)
        self.scroll_lines(self.count)

    def _wrap_entry(self, entry: Entry, width: int) -> list[Content]:
        # A long command would crowd out what it did. The log book has them all.
        echo = f"  :{entry.command}" if 0 < len(entry.command) <= width // 2 else ""
        body = text(_summary(entry), (echo, "italic $secondary"))
        return hanging((f"{self._mark(entry):>3} ", MUTED), body, width)

    def draw(self, size: Size) -> list[Content]:
        if not self._rows:
            return [text(("Nothing has happened yet.", MUTED))]
        in_view = self._rows[self.first : self.first + size.height]
        lines = [row.content if row.is_newest else row.content.stylize(MUTED) for row in in_view]
        return self.with_bar(lines, size)


def _summary(entry: Entry) -> str:
    """An entry's lines, run together and cut short, so that one large action cannot fill the log."""
    lines = narrate_on_screen(entry.events).split("\n")
    if len(lines) > 10:
        lines = [*lines[:8], f"… and {len(lines) - 9} more (l reads them).", lines[-1]]
    return " ".join(lines)
