"""The `:` bar, with completion, a hint of the arguments, and history."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from engine.core.commands.completion import Completion, complete
from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs.dialog import Dialog
from tui.odds import odds_of
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import Line
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text


class CommandBar(Dialog[str]):
    DIM = 0
    AUTO_FOCUS = "Line"
    BINDINGS = [
        key("enter", "run", "run"),
        key("tab", "complete(1)", "complete"),
        key("up", "recall(-1)", "history", shown="↑↓"),
        Binding("down", "recall(1)", show=False),
        Binding("shift+tab", "complete(-1)", show=False),
    ]

    def __init__(self, session: Session, history: Sequence[str]) -> None:
        super().__init__("")
        self._session, self._history, self._recalled = session, [*history, ""], len(history)
        self._line = Line(placeholder="Type a command; help lists them")
        self._typed, self._cycled = "", -1
        self._completion = Completion(0, [])
        self._chance = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="bar"):
            yield Painted(self._hint, classes="line")
            yield Across(Painted(lambda width: text((":", KEY)), id="prompt"), self._line, classes="field")
            yield KeyBar()

    def on_input_changed(self) -> None:
        self._typed, self._cycled = self._line.value, -1
        self._completion = complete(self._typed, self._session.table, self._session.context())
        self._chance = odds_of(self._session, self._typed)
        self.refuse("")

    on_mount = on_input_changed

    def _hint(self, width: int) -> Content:
        found = self._completion
        verb = found.verb or (
            self._session.game.verbs.get(found.choices[0]) if found.choices and self._typed else None
        )
        usage: list[Part] = []
        about = ""
        if verb:
            usage = [(verb.name, "bold")]
            usage += [
                text(" ", (one.usage, "bold underline" if one is found.argument else MUTED))
                for one in verb.arguments
            ]
            about = self._chance or (found.argument.label if found.argument else verb.help)
        first = max(0, self._cycled - 2)
        choices = [
            clickable(
                text((short(choice, 30), "reverse" if n == self._cycled else "$secondary"), "  "),
                f"screen.take({n})",
            )
            for n, choice in enumerate(found.choices[first : first + 20], first)
        ]
        if self.fault:
            return lines([text(*usage), (f"✗ {self.fault}", "$error")])
        return lines([text(*usage), cell((about, MUTED), width), cell(text(*choices), width)])

    def action_take(self, index: int) -> None:
        choice = self._completion.choices[index]
        self._line.put(self._typed[: self._completion.start] + choice + ("" if choice.endswith("=") else " "))

    def action_complete(self, by: int) -> None:
        choices = self._completion.choices
        if len(choices) == 1:
            self.action_take(0)
        elif choices:
            self._cycled = (max(self._cycled, 0) + by if by < 0 else self._cycled + by) % len(choices)
            with self._line.prevent(Line.Changed):
                self._line.put(self._typed[: self._completion.start] + choices[self._cycled])
            self.refuse("")

    def action_recall(self, by: int) -> None:
        self._history[self._recalled] = self._line.value
        self._recalled = max(0, min(self._recalled + by, len(self._history) - 1))
        self._line.put(self._history[self._recalled])

    def action_run(self) -> None:
        line = self._line.value.strip()
        try:
            if line:
                self._session.validate(line)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.close(line or None)

    on_input_submitted = action_run
