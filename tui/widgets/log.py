"""The latest entries, newest at the bottom, each followed by the command that it became."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size

from engine.core.events import Event
from engine.core.history import Entry, narrate
from tui.widgets.paint import MUTED, hanging, text
from tui.widgets.scroller import Scroller

MOST = 40


class _Line(Event, frozen=True):
    text: str

    def words(self) -> str:
        return self.text


class Log(Scroller):
    def __init__(self, mark: Callable[[Entry], str] = lambda entry: "·", classes: str = "") -> None:
        """`mark` gives the few characters in an entry's margin."""
        super().__init__(classes=f"box {classes}", title="Log")
        self._mark = mark
        self._entries: Sequence[Entry] = ()
        self._wrapped: dict[tuple[int, int], list[Content]] = {}
        self._lines: list[tuple[Content, bool]] = []

    def show(self, entries: Sequence[Entry]) -> None:
        """Oldest first."""
        if [one.number for one in entries[-MOST:]] != [one.number for one in self._entries]:
            self._entries = entries[-MOST:]
            self.resized()
            self.repaint()

    def show_lines(self, lines: Sequence[str]) -> None:
        """Finished text, as the players get it."""
        self.show([Entry(hash((n, line)), "", (), (_Line(line),)) for n, line in enumerate(lines)])

    def resized(self) -> None:
        width = self.size.width - 1
        if width < 1:
            return
        known = self._wrapped
        self._wrapped = {
            (entry.number, width): known.get((entry.number, width)) or self._wrap(entry, width)
            for entry in self._entries
        }
        blocks = list(self._wrapped.values())
        self._lines = [(line, block is blocks[-1]) for block in blocks for line in block]
        self.count = len(self._lines)
        self.scroll_lines(self.count)

    def _words(self, entry: Entry) -> str:
        """Run together and cut short, so that one large action cannot fill the log."""
        said = narrate(entry.events).split("\n")
        return " ".join(
            [*said[:8], f"… and {len(said) - 9} more (l reads them).", said[-1]] if len(said) > 10 else said
        )

    def _wrap(self, entry: Entry, width: int) -> list[Content]:
        # A long command would crowd out what it did. l has them all.
        echo = f"  :{entry.command}" if 0 < len(entry.command) <= width // 2 else ""
        body = text(self._words(entry), (echo, "italic $secondary"))
        return hanging((f"{self._mark(entry):>3} ", MUTED), body, width)

    def draw(self, size: Size) -> list[Content]:
        if not self._lines:
            return [text(("Nothing has happened yet.", MUTED))]
        shown = self._lines[self.first :][: size.height]
        return self.with_bar([line if newest else line.stylize(MUTED) for line, newest in shown], size)
