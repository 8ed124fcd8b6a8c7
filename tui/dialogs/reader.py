"""Dialogs that show text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.refusal import Refusal
from saves.store.disk import save_export
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import hanging, lines, text
from tui.widgets.passage import Passage


class Reader(Dialog[None]):
    """Shows what its function paints for the width there is, and scrolls it."""

    BINDINGS = [
        key("down", "move(1)", "scroll", shown="↑↓"),
        Binding("up", "move(-1)", show=False),
        key("pagedown,space", "move(0, 1)", "page", shown="space"),
        Binding("pageup", "move(0, -1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
        key("escape,enter,q,question_mark", "cancel", "close"),
    ]

    def __init__(self, heading: str, paint: Callable[[int], Content]) -> None:
        super().__init__(heading)
        self.passage = Passage(paint, id="text")

    def body(self) -> ComposeResult:
        yield self.passage

    def action_move(self, by: int, pages: int = 0) -> None:
        self.passage.move(by, pages)


class PlainText(Reader):
    """Shows text that can be copied, or saved as a file."""

    BINDINGS = [key("c", "copy", "copy"), key("s", "save", "save as a file")]

    def __init__(self, heading: str, plain: str, from_end: bool = False) -> None:
        super().__init__(heading, lambda width: Content(self.plain))
        self.plain = plain
        self._done = ""
        if from_end:
            # It cannot wrap to more lines than this, and the passage stops at its last.
            self.passage.first = len(plain)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Painted(self._paint_done)

    def _paint_done(self, width: int) -> Content:
        if not self._done:
            return text()
        return lines(hanging(("✓ ", "$success"), self._done, width))

    def _report(self, done: str) -> None:
        self._done = done
        # The text gives up some rows to the report.
        self.passage.styles.max_height = self.size.height - 12 if self.tall else 17
        self.refuse("")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.plain)
        self._report("Sent to the clipboard. If your terminal does not allow that, save it with s.")

    def action_save(self) -> None:
        try:
            self._report(f"Saved as {save_export(self.heading, '.txt', self.plain)}")
        except Refusal as refusal:
            self._report("")
            self.refuse(str(refusal))
