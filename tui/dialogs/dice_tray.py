"""Type some dice, see their odds, and roll them."""

import asyncio
import re

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.dice import histogram
from engine.dice.expression import parse
from engine.refusal import Refusal
from engine.words import plain_minus
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, text

_GUIDE = """\
d20        one die, with any number of sides; d% is d100
2d6+1      sums, with + - * / and brackets; division rounds down
4d6kh3     keep the highest three; kl keeps the lowest
d6!        explodes: the top face rolls again and adds"""


class DiceTray(Dialog[str]):
    """Its result is the dice to roll."""

    AUTO_FOCUS = "#dice"
    BINDINGS = [
        key("enter", "roll", "roll"),
        key("down", "app.focus_next", "field", shown="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, last: str) -> None:
        super().__init__("Dice and odds")
        self._dice = Line(last, "such as 2d6+1", id="dice")
        self._target = Line("", "optional")
        self._odds = Content()

    def body(self) -> ComposeResult:
        yield _labelled("Dice", self._dice)
        yield _labelled("Chance of at least", self._target)
        yield Painted(lambda width: self._odds, id="odds")

    def on_mount(self) -> None:
        self._work_out_odds()

    def on_input_changed(self) -> None:
        self._work_out_odds()

    def on_input_submitted(self) -> None:
        self.action_roll()

    @work(exclusive=True, group="odds")
    async def _work_out_odds(self) -> None:
        dice = self._dice.value
        try:
            at_least = _total_wanted(self._target.value)
            rows = 23 if self.tall else 15
            if at_least is None:
                rows += 1  # No row is needed for its chance.
            # In a thread, since the largest pools take most of a second.
            report = await asyncio.to_thread(histogram.report, dice, at_least, rows, 72)
        except Refusal as refusal:
            fault = f"{refusal}\n\n" if dice.strip() else ""
            self._odds = text((fault, "$warning"), (_GUIDE, MUTED))
        else:
            with_bars = Content(report).highlight_regex("▇+", style="$primary")
            self._odds = with_bars.highlight_regex(r"(?m)^At least.*", style="bold")
        self.repaint()

    def action_roll(self) -> None:
        try:
            parse(self._dice.value)
        except Refusal as refusal:
            self._odds = text((f"✗ {refusal}\n\n", "$error"), (_GUIDE, MUTED))
            self.repaint()
        else:
            self.close(self._dice.value.strip())


def _labelled(label: str, line: Line) -> Across:
    return Across(Painted(lambda width: text(label), classes="label"), line, classes="field")


def _total_wanted(typed: str) -> int | None:
    """The number that is typed, or None if there is no more than a sign so far."""
    typed = plain_minus(typed).strip()
    if not typed.strip("+-"):
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", typed):
        raise Refusal("The total wanted must be a whole number.")
    return int(typed)
