"""Dialogs that show text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from engine.refusal import Refusal
from saves.disk import export
from tui.dialogs.dialog import Dialog
from tui.widgets.keybar import key
from tui.widgets.paint import Painted, hanging, lines, text


class Reader(Dialog[None]):
    AUTO_FOCUS = "#text"
    BINDINGS = [
        key("down", "down", "scroll", shown="↑↓"),
        key("escape,enter,q,question_mark", "cancel", "close"),
    ]

    def __init__(self, heading: str, paint: Callable[[int], Content]) -> None:
        super().__init__(heading)
        self._paint = paint

    def page(self) -> Widget:
        return Painted(self._paint)

    def body(self) -> ComposeResult:
        with VerticalScroll(id="text"):
            yield self.page()

    def action_down(self) -> None:
        self.query_one("#text").scroll_page_down(animate=False)


class Manual(Reader):
    """For our own Markdown, never for users' text."""

    def __init__(self, heading: str, markdown: str) -> None:
        super().__init__(heading, lambda width: Content())
        self._markdown = markdown

    def page(self) -> Widget:
        from textual.widgets import Markdown

        return Markdown(self._markdown, open_links=False)


class PlainText(Reader):
    """Text that can be taken elsewhere."""

    BINDINGS = [key("c", "copy", "copy"), key("s", "save", "save as a file")]

    def __init__(self, heading: str, plain: str, from_end: bool = False) -> None:
        super().__init__(heading, lambda width: Content(plain))
        self._plain, self._from_end, self._done = plain, from_end, ""

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Painted(
            lambda width: lines(hanging(("✓ ", "$success"), self._done, width)) if self._done else text()
        )

    def on_mount(self) -> None:
        if self._from_end:
            self.query_one("#text").scroll_end(animate=False)

    def _report(self, done: str) -> None:
        self._done = done
        self.query_one("#text").styles.max_height = self.size.height - 12 if self.has_class("-tall") else 17
        self.refuse("")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._plain)
        self._report("Sent to the clipboard. If your terminal does not allow that, save it with s.")

    def action_save(self) -> None:
        try:
            self._report(f"Saved as {export(self.heading, '.txt', self._plain)}")
        except Refusal as refusal:
            self._report("")
            self.refuse(str(refusal))
