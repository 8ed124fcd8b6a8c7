"""One line of typing."""

from collections.abc import Sequence

from textual import events
from textual.suggester import SuggestFromList
from textual.widgets import Input

from engine.core.text import MAX_LINE


class Line(Input):
    def __init__(
        self, value: str = "", placeholder: str = "", id: str | None = None, suggestions: Sequence[str] = ()
    ) -> None:
        suggester = SuggestFromList(suggestions, case_sensitive=False) if suggestions else None
        super().__init__(
            value, placeholder, id=id, max_length=MAX_LINE + 1, compact=True, suggester=suggester
        )
        # A blink would wake an idle app twice a second.
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        """A pasted escape character would be obeyed by the terminal."""
        super().replace(
            "".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text), start, end
        )

    def on_paste(self, event: events.Paste) -> None:
        # Textual would keep the first line alone.
        event.text = " ".join(event.text.splitlines())

    def put(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(value)
