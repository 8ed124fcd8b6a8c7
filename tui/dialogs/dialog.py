"""The frame of every dialog, and the dialog that asks yes or no."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from textual.app import ComposeResult, RenderResult
from textual.content import Content
from textual.css.stylesheet import Stylesheet
from textual.geometry import Region
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen
from textual.strip import Strip

from engine.refusal import Barred, Refusal
from tui.dialogs.backdrop import Backdrop
from tui.screen import FittedScreen
from tui.typeahead import is_frame_dropped
from tui.widgets.boxes import Frame
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import LONG_TEXT
from tui.widgets.paint import Part, text

ResultT = TypeVar("ResultT")

_STYLES = Path(__file__).resolve().with_name("dialogs.tcss")

_MOST_FIELDS_TO_RETYPE = 2
_LEAVING = "That is not saved. Press esc again to throw it away."


def add_dialog_styles(stylesheet: Stylesheet) -> None:
    """Add the rules for dialogs, once. With a `CSS_PATH`, Textual would parse all other rules again."""
    if not stylesheet.has_source(str(_STYLES)):
        stylesheet.read(_STYLES)
        stylesheet.parse()


class Dialog(FittedScreen[ResultT | None], ModalScreen[ResultT | None]):
    """A box over the page, whose contents come from `body`. Escape closes it with None."""

    BINDINGS = [key("escape", "cancel", "cancel"), key("ctrl+o", "overrule", "overrule", shown="^o")]
    IS_TYPED_INTO = False
    """Whether the dialog stays open to show a refusal, so that what was typed can be sent again."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        add_dialog_styles(self.app.stylesheet)
        self.heading = heading
        self.fault = ""
        self._overruling = ""
        """The command that would overrule the refusal that is showing, if it can be overruled."""
        self.objection: Callable[[ResultT], str] = lambda result: ""
        """Says why a result should not be given yet, if so. The dialog then stays open, and shows that."""

    def compose(self) -> ComposeResult:
        with Frame(id="dialog") as frame:
            frame.border_title = Content(self.heading)
            yield from self.body()
            yield Painted(self._paint_fault, id="fault")
            yield KeyBar()

    def body(self) -> ComposeResult:
        yield from ()

    # Any widget may return a `Visual`, though `Screen` declares less.
    def render(self) -> RenderResult:  # type: ignore[override]
        behind = super().render()
        return Backdrop(behind) if isinstance(behind, BackgroundScreen) else behind

    def render_lines(self, crop: Region) -> list[Strip]:
        if is_frame_dropped(self.app):
            return [Strip.blank(crop.width)] * crop.height
        return super().render_lines(crop)

    def _paint_fault(self, width: int) -> Content:
        return text(f"✗ {self.fault}" if self.fault else "")

    def repaint(self) -> None:
        for painted in self.query(Painted):
            painted.repaint()

    def table_changed(self) -> None:
        """Called when others have changed the table. Whatever has been typed or chosen must stay."""
        self.repaint()

    def refuse(self, fault: str | Refusal) -> None:
        """Shows a fault at the foot of the dialog. An empty string clears it."""
        self.fault = str(fault)
        self._overruling = fault.line if isinstance(fault, Barred) else ""
        self.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "overrule":
            return bool(self._overruling)
        return True

    def action_overrule(self) -> None:
        # Only a dialog whose result is a command line meets a game rule's refusal.
        self.close(cast(ResultT, self._overruling))

    def close(self, result: ResultT | None) -> None:
        # A double click may ask twice.
        if not self.is_active:
            return
        if result is not None and (objection := self.objection(result)):
            self.refuse(objection)
        else:
            self.dismiss(result)

    def close_if_valid(self, result: ResultT, validate: Callable[[], object]) -> None:
        """Close with a result, unless `validate` refuses it. The refusal is then shown."""
        try:
            validate()
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.close(result)

    def typed_work(self) -> list[str]:
        """List the text of each field that the user has typed into. A search is not work."""
        return []

    def has_unsaved_work(self) -> bool:
        return bool(self.typed_work())

    def is_costly_to_cancel(self) -> bool:
        """Say whether Escape should warn first. A word or two is retyped sooner than a warning is read."""
        typed = self.typed_work()
        return len(typed) > _MOST_FIELDS_TO_RETYPE or len("".join(typed)) >= LONG_TEXT

    def forget_warning(self) -> None:
        """Makes Escape warn again, if it has warned already."""
        if self.fault == _LEAVING:
            self.refuse("")

    def action_cancel(self) -> None:
        if self.is_costly_to_cancel() and self.fault != _LEAVING:
            self.refuse(_LEAVING)
        else:
            self.close(None)


class Confirm(Dialog[bool]):
    BINDINGS = [key("y", "agree", "yes"), key("n,escape", "cancel", "no"), key("escape", "cancel")]
    IS_ABOUT_QUITTING = False
    """Whether a key that quits the app answers this question with yes."""

    def __init__(self, heading: str, question: Part) -> None:
        super().__init__(heading)
        self.question = question

    def body(self) -> ComposeResult:
        yield Painted(lambda width: text(self.question))

    def action_agree(self) -> None:
        self.close(True)


class ConfirmQuit(Confirm):
    IS_ABOUT_QUITTING = True

    def __init__(self, question: str) -> None:
        super().__init__("Quit", question)
