"""One line of typing."""

from collections.abc import Sequence

from textual import events
from textual.suggester import SuggestFromList
from textual.widgets import Input

from engine.core.text import MAX_LINE
from engine.patterns import lazy_pattern

LONG_TEXT = 50
"""From this many characters on, no single key throws typed text away."""

_CONTROL_CHARACTER = lazy_pattern(r"[\x00-\x1f\x7f-\x9f]")


class Line(Input):
    """Textual's `Input`, one row high, and safe to paste into."""

    def __init__(
        self, value: str = "", placeholder: str = "", id: str | None = None, suggestions: Sequence[str] = ()
    ) -> None:
        suggester = SuggestFromList(suggestions, case_sensitive=False) if suggestions else None
        super().__init__(value, placeholder, id=id, max_length=MAX_LINE + 1, suggester=suggester)
        # A blink would wake an idle app twice a second.
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        # A pasted escape character would be obeyed by the terminal.
        super().replace(_CONTROL_CHARACTER.sub(" ", text), start, end)
        # Coming back to a field selects its text, which the next key would replace.
        self.select_on_focus = len(self.value) < LONG_TEXT

    def on_paste(self, event: events.Paste) -> None:
        # Textual would keep the first line alone.
        event.text = " ".join(event.text.splitlines())

    def put(self, value: str) -> None:
        """Replaces the text, and leaves the cursor at its end."""
        self.value = value
        self.cursor_position = len(value)
