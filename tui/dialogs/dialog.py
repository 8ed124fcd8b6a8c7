"""The frame of every dialog, and the plainest of them."""

from typing import TypeVar, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.strip import Strip

from engine.refusal import Barred, Refusal
from tui.dialogs.backdrop import faded
from tui.screen import FittedScreen
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.paint import Part, text

R = TypeVar("R")


class Dialog(FittedScreen[R | None], ModalScreen[R | None]):
    """Escape always leaves with None, and changes nothing."""

    DIM = 0.6
    """How far the screen behind it fades."""
    BINDINGS = [key("escape", "cancel", "cancel"), key("ctrl+o", "overrule", "overrule", shown="^o")]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.fault = self._overruling = ""
        self._backdrop: list[Strip] = []

    def render_line(self, y: int) -> Strip:
        """A still picture of the screen behind. A see-through background would draw it again for each key."""
        size = self._compositor.size
        if not self._backdrop or (self._backdrop[0].cell_length, len(self._backdrop)) != size:
            behind = self.app.screen_stack[self.app.screen_stack.index(self) - 1]
            assert isinstance(behind, FittedScreen)
            self._backdrop = faded(behind.picture(size), self.styles.background.with_alpha(self.DIM))
        return self._backdrop[y] if y < len(self._backdrop) else Strip.blank(size.width)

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

    def refuse(self, fault: str | Refusal) -> None:
        self.fault, self._overruling = str(fault), fault.line if isinstance(fault, Barred) else ""
        self.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "overrule" or bool(self._overruling)

    def action_overrule(self) -> None:
        # Only a dialog whose result is a command line meets a game rule's refusal.
        self.close(cast(R, self._overruling))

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
