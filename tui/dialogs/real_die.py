"""Asks for the face of one real die."""

import re

from textual.app import ComposeResult

from engine.dice.source import DieWanted, Face, called
from engine.refusal import Refusal
from engine.words import cited
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, lines, short

Faces = list[int | Face | None]


class RealDie(Dialog[Faces]):
    """Its result is all the faces so far, ending with this one, or with None to have it rolled."""

    AUTO_FOCUS = "Line"
    BINDINGS = [key("enter", "answer", "OK (left empty, it is rolled for you)")]

    def __init__(self, wanted: DieWanted, totals: bool) -> None:
        super().__init__("Real dice")
        self._die, self._so_far, self._totals = wanted.die, wanted.so_far, totals

    def body(self) -> ComposeResult:
        die = self._die
        fallen = ", ".join(f"{short(one.who)} {one.value}".strip() for one in self._so_far[-8:])
        rows = [(f"So far: {fallen}", MUTED)] if fallen else []
        rows.append((f"{str(die)[0].upper()}{str(die)[1:]}" if not die.who else str(die), "bold"))
        if die.again:
            rows.append(("It fell so before the takeback. Change it only if that was mistyped.", MUTED))
        yield Painted(lambda width: lines(rows))
        total = ", or = and the total called, such as =17" if die.whole and self._totals else ""
        yield Line(str(die.again or ""), f"1 to {die.sides}{total}")

    def action_answer(self) -> None:
        typed = self.query_one(Line).value.strip()
        if self._die.whole and self._totals and re.fullmatch(r"= *-?[0-9]{1,6}", typed):
            self.close([*self._so_far, called(int(typed[1:]))])
            return
        try:
            if typed and not (typed.isascii() and typed.isdigit() and len(typed) < 10):
                raise Refusal(f"{cited(typed)} is not a number from 1 to {self._die.sides}.")
            # Percentile dice show 100 as 00.
            face = 100 if typed == "00" and self._die.sides == 100 else int(typed) if typed else None
            if face is not None:
                self._die.check(face)
        except Refusal as refusal:
            self.refuse(str(refusal))
            self.query_one(Line).select_all()
        else:
            self.close([*self._so_far, face])

    on_input_submitted = action_answer
