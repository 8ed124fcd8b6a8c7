"""What pages and dialogs share: how they meet the terminal's size."""

from typing import TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen

from tui.widgets.paint import MUTED, Painted, lines

R = TypeVar("R")

LEAST = Size(80, 24)
TALL = 36


def cramped(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


class FittedScreen(Screen[R]):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]

    def __init__(self) -> None:
        super().__init__()
        self._curtain: Painted | None = None
        # Textual would set this after a first layout, and then style and lay out everything again.
        self.set_classes("-tall" if self.tall else "-short")

    @property
    def tall(self) -> bool:
        return self.app.size.height >= TALL

    def on_resize(self, event: events.Resize) -> None:
        """The screen stays whole beneath its cover, with whatever was typed."""
        if cramped(event.size) and not self._curtain:
            self._curtain = Painted(self._too_small, id="cover")
            self.mount(self._curtain)
        elif self._curtain and not cramped(event.size):
            self._curtain.remove()
            self._curtain = None

    def _too_small(self, width: int) -> Content:
        now = self.app.size
        return lines(
            [
                ("Make this window larger", "bold $accent"),
                f"It is {now.width}x{now.height}, and Runetable needs {LEAST.width}x{LEAST.height}.",
                ("Everything is saved. q quits.", MUTED),
            ]
        )
