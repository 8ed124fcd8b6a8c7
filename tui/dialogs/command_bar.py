"""The `:` bar, with completion, a hint of the arguments, and history."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from engine.core.commands.completion import Completion, complete
from engine.core.commands.verb import Verb
from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs import note_audience
from tui.dialogs.dialog import Dialog
from tui.odds import odds_of
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import Line
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text

_MOST_CHOICES_SHOWN = 20


class CommandBar(Dialog[str]):
    """Its result is a command that the table would accept."""

    AUTO_FOCUS = "Line"
    IS_TYPED_INTO = True
    BINDINGS = [
        key("enter", "run", "run"),
        key("tab", "complete(1)", "complete"),
        key("up", "recall(-1)", "history", shown="↑↓"),
        Binding("down", "recall(1)", show=False),
        Binding("shift+tab", "complete(-1)", show=False),
    ]

    def __init__(self, session: Session, history: Sequence[str]) -> None:
        super().__init__("")
        self._session = session
        self._history = [*history, ""]
        self._history_index = len(history)
        self._line = Line(placeholder="Type a command; help lists them")
        self._typed = ""
        """The line as the user left it, before Tab put a choice into it."""
        self._completion = Completion(0, [])
        self._choice_index: int | None = None
        self._odds = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="bar"):
            yield Painted(self._paint_hint, classes="line")
            yield Across(Painted(lambda width: text((":", KEY)), id="prompt"), self._line, classes="field")
            yield KeyBar()

    def on_mount(self) -> None:
        self._read_line()

    def on_input_changed(self) -> None:
        self._read_line()

    def on_input_submitted(self) -> None:
        self.action_run()

    def typed_work(self) -> list[str]:
        line = self._line.value
        is_recalled = self._history_index < len(self._history) - 1 and line in self._history
        return [line] if line and not is_recalled else []

    def table_changed(self) -> None:
        self._odds = odds_of(self._session, self._line.value)
        self.repaint()

    def _read_line(self) -> None:
        self._typed = self._line.value
        self._completion = complete(self._typed, self._session.table, self._session.context())
        self._choice_index = None
        self._odds = odds_of(self._session, self._typed)
        self.refuse("")

    def _paint_hint(self, width: int) -> Content:
        verb = self._likely_verb()
        usage = self._usage(verb) if verb else text()
        if self.fault:
            # A refusal may end with the usage, which stands above it already.
            fault = self.fault.removesuffix(f" Use: {verb.usage}") if verb else self.fault
            return lines([usage, (f"✗ {fault}", "$error")])
        about: Part = (self._about(verb) if verb else "", MUTED)
        if verb and verb.name == "note":
            about = note_audience.audience(self._session, self._line.value)
        return lines([usage, cell(about, width), cell(self._choices(), width)])

    def _likely_verb(self) -> Verb | None:
        """The verb that has been typed, or else the first that it could become."""
        if self._completion.verb:
            return self._completion.verb
        if self._typed and self._completion.choices:
            return self._session.game.verbs.get(self._completion.choices[0])
        return None

    def _usage(self, verb: Verb) -> Content:
        parts: list[Part] = [(verb.name, "bold")]
        for argument in verb.arguments:
            style = "bold underline" if argument is self._completion.argument else MUTED
            parts += [" ", (argument.usage, style)]
        return text(*parts)

    def _about(self, verb: Verb) -> str:
        if self._odds:
            return self._odds
        argument = self._completion.argument
        return argument.label if argument else verb.help

    def _choices(self) -> Content:
        first = max(0, (self._choice_index or 0) - 2)
        parts = []
        for index, choice in enumerate(self._completion.choices[first : first + _MOST_CHOICES_SHOWN], first):
            style = "reverse" if index == self._choice_index else "$secondary"
            parts.append(clickable(text((short(choice, 30), style), "  "), f"screen.take({index})"))
        return text(*parts)

    def _line_with_choice(self, index: int) -> str:
        return self._typed[: self._completion.start] + self._completion.choices[index]

    def action_take(self, index: int) -> None:
        line = self._line_with_choice(index)
        self._line.put(line if line.endswith("=") else f"{line} ")

    def action_complete(self, by: int) -> None:
        """Takes the only choice, or steps through several."""
        count = len(self._completion.choices)
        if count == 0:
            return
        if count == 1:
            self.action_take(0)
            return
        if self._choice_index is None:
            self._choice_index = 0 if by > 0 else count - 1
        else:
            self._choice_index = (self._choice_index + by) % count
        with self._line.prevent(Line.Changed):
            self._line.put(self._line_with_choice(self._choice_index))
        self.refuse("")

    def action_recall(self, by: int) -> None:
        self._history[self._history_index] = self._line.value
        self._history_index = max(0, min(self._history_index + by, len(self._history) - 1))
        self._line.put(self._history[self._history_index])

    def action_run(self) -> None:
        line = self._line.value.strip()
        if not line:
            self.close(None)
            return
        try:
            self._session.validate(line)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if question := note_audience.question(self._session, line):
            self.app.push_screen(question, self._close_if_answered)
        else:
            self.close(line)

    def _close_if_answered(self, line: str | None) -> None:
        if line:
            self.close(line)
