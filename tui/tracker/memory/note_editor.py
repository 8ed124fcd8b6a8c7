"""Writing a note that has a title and paragraphs."""

import re
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import TextArea

from engine.core.commands.grammar import spell
from engine.core.text import MAX_LINE
from engine.tracker.memory.note_verbs import escaped
from saves.session import Session
from tui.art.parts import chip
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, left_and_right, text

_UNSHOWABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NEARLY_FULL = MAX_LINE - 500


class Draft(NamedTuple):
    """A note as it is being written. `number` is that of the note that it replaces, or 0 for a new one."""

    title: str = ""
    text: str = ""
    secret: bool = True
    pinned: bool = False
    number: int = 0

    def command(self) -> str:
        title = self.title.strip() or None
        if self.number:
            return spell("rewrite", self.number, escaped(self.text), title=title)
        if not self.text.strip() and title:
            return spell("write", escaped(title), secret=self.secret, pin=self.pinned or None)
        return spell("write", escaped(self.text), title=title, secret=self.secret, pin=self.pinned or None)


class _Paper(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        # A pasted escape character would be obeyed by the terminal.
        event.text = "\n".join(_UNSHOWABLE.sub(" ", line) for line in event.text.splitlines())


class NoteEditor(Dialog[Draft]):
    """Its result is a draft that the table will accept. One that comes with a `fault` is still unsaved."""

    DEFAULT_CSS = """
    NoteEditor TextArea { height: 13; margin: 1 0 0 0; }
    NoteEditor.-tall TextArea { height: 20; margin: 1 0; }
    """
    BINDINGS = [
        Binding("ctrl+s", "save", "save", key_display="^s", priority=True),
        Binding("ctrl+r", "readers", "secret or public", key_display="^r", priority=True),
        Binding("ctrl+t", "thread", "thread", key_display="^t", priority=True),
    ]

    def __init__(self, session: Session, draft: Draft, fault: str = "") -> None:
        super().__init__(f"Note #{draft.number}" if draft.number else "A new note")
        self._session = session
        self._draft = draft
        self._saved = (draft.title, draft.text) if draft.number and not fault else ("", "")
        self.fault = fault
        self._title = Line(draft.title, "Title, if you like. Enter or Tab goes on to the text")
        self._title.select_on_focus = False
        self._paper = _Paper(
            draft.text, compact=True, placeholder="Enter starts a new line. ^z takes back a slip."
        )
        self._paper.cursor_blink = False

    def body(self) -> ComposeResult:
        yield self._title
        yield self._paper
        yield Painted(self._paint_status)

    def on_mount(self) -> None:
        self._paper.move_cursor(self._paper.document.end)
        if self._draft.text:
            self._paper.focus()
        else:
            self._title.focus()

    def _written(self) -> Draft:
        return self._draft._replace(title=self._title.value, text=self._paper.text)

    def _paint_status(self, width: int) -> Content:
        if self._draft.secret:
            status = text(chip("secret", "$primary"), (" only you can read it", MUTED))
        else:
            status = text(chip("public", "$warning"), (" the players can read it", MUTED))
        if self._draft.pinned:
            status = text(status, "  ", chip("open thread", "$accent"))
        size = len(self._written().command())
        fullness = f"{size:,} of {MAX_LINE:,} characters" if size > _NEARLY_FULL else ""
        return left_and_right(status, (fullness, "$error" if size > MAX_LINE else MUTED), width)

    def on_input_submitted(self) -> None:
        self._paper.focus()

    def on_input_changed(self) -> None:
        self.on_text_area_changed()

    def on_text_area_changed(self) -> None:
        self.forget_warning()
        self.repaint()

    def has_unsaved_work(self) -> bool:
        return (self._title.value, self._paper.text) != self._saved

    def is_costly_to_cancel(self) -> bool:
        return self.has_unsaved_work()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("readers", "thread"):
            return not self._draft.number
        return super().check_action(action, parameters)

    def action_readers(self) -> None:
        self._draft = self._draft._replace(secret=not self._draft.secret)
        self.refuse("")

    def action_thread(self) -> None:
        self._draft = self._draft._replace(pinned=not self._draft.pinned)
        self.refuse("")

    def action_save(self) -> None:
        draft = self._written()
        if not self.has_unsaved_work():
            self.close(None)
            return
        excess = len(draft.command()) - MAX_LINE
        if excess > 0:
            self.refuse(f"That is {excess:,} characters too long for one note. Cut some out for a second.")
            return
        self.close_if_valid(draft, lambda: self._session.validate(draft.command()))
