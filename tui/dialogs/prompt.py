"""One line typed at the foot of the screen, with the commands that it could become."""

from collections.abc import Callable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs.dialog import Dialog
from tui.odds import odds_of
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, cell, text
from tui.widgets.rows import LIST_KEYS, Rows


class Suggestion(NamedTuple):
    """Without a `note`, its odds or its command stand beside it."""

    label: str
    line: str
    note: str = ""


class Prompt(Dialog[str]):
    DIM = 0
    AUTO_FOCUS = "Line"
    BINDINGS = [key("enter", "run", "OK"), *LIST_KEYS]

    def __init__(
        self,
        session: Session,
        heading: str,
        hint: str,
        suggest: Callable[[str], list[Suggestion]],
        rows: int = 5,
    ) -> None:
        super().__init__(heading)
        self._session, self._suggest, self._line = session, suggest, Line(placeholder=hint)
        self._shown: list[Suggestion] = []
        self.rows = Rows(self._row, one_click=True)
        self.rows.can_focus, self.rows.styles.height = False, rows
        self._several = rows > 1

    def compose(self) -> ComposeResult:
        with Vertical(id="bar") as bar:
            bar.border_title = Content(self.heading)
            yield from (self._line, self.rows)
            yield Painted(lambda width: text(f"✗ {self.fault}" if self.fault else ""), id="fault")
            yield KeyBar()

    def _row(self, index: int, width: int) -> Content:
        one = self._shown[index]
        note = one.note or odds_of(self._session, one.line) or f":{one.line}"
        return text(cell((one.label, "bold"), min(34, width // 3)), " ", (note, MUTED))

    def on_input_changed(self) -> None:
        self._shown = self._suggest(self._line.value.strip())
        self.rows.show(len(self._shown), 0)
        self.refuse("")

    on_mount = on_input_changed

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._several if action == "move" else super().check_action(action, parameters)

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_run(self) -> None:
        try:
            if not self._shown:
                raise Refusal(
                    "Nothing matches." if self._line.value.strip() else f"Type {self._line.placeholder}."
                )
            line = self._shown[self.rows.cursor].line
            self._session.validate(line)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.close(line)

    on_input_submitted = on_rows_chosen = action_run
