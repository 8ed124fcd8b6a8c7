"""The latest entries, newest at the bottom, each followed by the command that it became."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.core.events import Event
from engine.core.history import Entry, narrate
from tui.widgets.paint import MUTED, hanging, short, text
from tui.widgets.rows import strip_of

MOST = 40


class _Line(Event, frozen=True):
    text: str

    def words(self) -> str:
        return self.text


class Log(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    def __init__(self, mark: Callable[[Entry], str] = lambda entry: "·", classes: str = "") -> None:
        """`mark` gives the few characters in an entry's margin."""
        super().__init__(classes=f"box {classes}")
        self.border_title = "Log"
        self._mark = mark
        self._entries: Sequence[Entry] = ()
        self._wrapped: dict[tuple[int, int], list[Content]] = {}
        self._lines: list[tuple[Content, bool]] = []

    def show(self, entries: Sequence[Entry]) -> None:
        """Oldest first."""
        if [one.number for one in entries[-MOST:]] != [one.number for one in self._entries]:
            self._entries = entries[-MOST:]
            self.on_resize()

    def show_lines(self, lines: Sequence[str]) -> None:
        """Finished text, as the players get it."""
        self.show([Entry(hash((n, line)), "", (), (_Line(line),)) for n, line in enumerate(lines)])

    def on_resize(self) -> None:
        width = self.scrollable_content_region.width
        if width < 1:
            return
        known = self._wrapped
        self._wrapped = {
            (entry.number, width): known.get((entry.number, width)) or self._wrap(entry, width)
            for entry in self._entries
        }
        blocks = list(self._wrapped.values())
        self._lines = [(line, block is blocks[-1]) for block in blocks for line in block]
        self.virtual_size = Size(0, len(self._lines))
        self.scroll_to(y=len(self._lines), animate=False, force=True, immediate=True)
        self.refresh()

    def _words(self, entry: Entry) -> str:
        """Run together and cut short, so that one large action cannot fill the log."""
        said = narrate(entry.events).split("\n")
        return " ".join(
            [*said[:8], f"… and {len(said) - 9} more (l reads them).", said[-1]] if len(said) > 10 else said
        )

    def _wrap(self, entry: Entry, width: int) -> list[Content]:
        body = text(
            self._words(entry), (f"  :{short(entry.command, 70)}" * bool(entry.command), "italic $secondary")
        )
        return hanging((f"{self._mark(entry):>3} ", MUTED), body, width)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        line, newest = self._lines[index] if index < len(self._lines) else (Content(), True)
        shown = line if newest else line.stylize(MUTED)
        return strip_of(self, shown, self.scrollable_content_region.width, self.visual_style)
