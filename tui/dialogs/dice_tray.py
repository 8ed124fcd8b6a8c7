"""Type some dice, see their odds, and roll them."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.dice import histogram
from engine.dice.expression import parse
from engine.refusal import Refusal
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
    AUTO_FOCUS = "#dice"
    BINDINGS = [
        key("enter", "roll", "roll"),
        key("down", "app.focus_next", "field", shown="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, last: str) -> None:
        super().__init__("Dice and odds")
        self._dice, self._target = Line(last, "such as 2d6+1", id="dice"), Line("", "optional")
        self._odds = Content()

    def body(self) -> ComposeResult:
        yield Across(Painted(lambda width: text("Dice"), classes="label"), self._dice, classes="field")
        yield Across(
            Painted(lambda width: text("Chance of at least"), classes="label"), self._target, classes="field"
        )
        yield Painted(lambda width: self._odds, id="odds")

    def on_input_changed(self) -> None:
        # Not a coroutine yet, which would warn if it were cancelled before it began.
        work: Callable[[], Any] = self._work_out
        self.run_worker(work, exclusive=True, group="odds")

    on_mount = on_input_changed

    async def _work_out(self) -> None:
        dice, target = self._dice.value, self._target.value.strip()
        at_least = int(target) if re.fullmatch(r"[+-]?[0-9]{1,15}", target) else None
        rows = (23 if self.tall else 15) + (at_least is None)
        try:
            if target.strip("+-") and at_least is None:
                raise Refusal("The total wanted must be a whole number.")
            # In a thread, since the largest pools take most of a second.
            report = await asyncio.to_thread(histogram.report, dice, at_least, rows, 72)
            self._odds = Content(report).highlight_regex("▇+", style="$primary")
            self._odds = self._odds.highlight_regex(r"(?m)^At least.*", style="bold")
        except Refusal as refusal:
            self._odds = text((f"{refusal}\n\n" if dice.strip() else "", "$warning"), (_GUIDE, MUTED))
        self.repaint()

    def action_roll(self) -> None:
        try:
            parse(self._dice.value)
        except Refusal as refusal:
            self._odds = text((f"✗ {refusal}\n\n", "$error"), (_GUIDE, MUTED))
            self.repaint()
        else:
            self.close(self._dice.value.strip())

    on_input_submitted = action_roll
