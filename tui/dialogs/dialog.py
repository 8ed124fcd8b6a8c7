"""The frame of every dialog, and the plainest of them."""

from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from tui.widgets.keybar import KeyBar, key
from tui.widgets.paint import Painted, Part, text

R = TypeVar("R")

TALL = 36
HEIGHTS = [(0, "-short"), (TALL, "-tall")]


class Dialog(ModalScreen[R | None]):
    """Escape always leaves with None, and changes nothing."""

    VERTICAL_BREAKPOINTS = HEIGHTS
    BINDINGS = [key("escape", "cancel", "cancel")]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.fault = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = Content(self.heading)
            yield from self.body()
            yield Painted(lambda width: text(f"✗ {self.fault}" if self.fault else ""), id="fault")
            yield KeyBar()

    def body(self) -> ComposeResult:
        yield from ()

    def repaint(self) -> None:
        for painted in self.query(Painted):
            painted.repaint()

    def refuse(self, fault: str) -> None:
        self.fault = fault
        self.repaint()

    def close(self, result: R | None) -> None:
        # A double click may ask twice.
        if self.is_active:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.close(None)


class Confirm(Dialog[bool]):
    BINDINGS = [key("y", "agree", "yes"), key("n,escape", "cancel", "no"), key("escape", "cancel")]

    def __init__(self, heading: str, question: Part) -> None:
        super().__init__(heading)
        self.question = question

    def body(self) -> ComposeResult:
        yield Painted(lambda width: text(self.question))

    def action_agree(self) -> None:
        self.close(True)
