"""Asks for the face of one real die."""

import re
from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.table import Table
from engine.dice.source import DieWanted, Face, Faces, called_total
from engine.refusal import Refusal
from engine.tracker.state import Combatant
from engine.words import cited, plain_minus
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, lines, short


def is_foes_die(table: Table, wanted: DieWanted) -> bool:
    """Say whether a die is a foe's, and one whom `side-dice` would spare from being asked."""
    foes = [who for who in table.roster() if isinstance(who, Combatant) and who.side == "foes"]
    return any(who.name == wanted.die.who and who.real_dice is None for who in foes)


class RealDie(Dialog[Faces]):
    """Its result is all the faces so far, ending with this one, or with None to have it rolled."""

    AUTO_FOCUS = "Line"
    BINDINGS = [
        key("enter", "answer", "OK (left empty, it is rolled for you)"),
        Binding("tab", "roll_for_foes", "let the app roll all the foes' dice", priority=True),
    ]

    def __init__(
        self, wanted: DieWanted, totals: bool, earlier: Face | None = None, is_foes: bool = False
    ) -> None:
        """With `totals`, the total that a player calls out may stand in for their dice.

        `earlier` is what was typed for this die before the command was cancelled. A die that `is_foes`
        may be left to the program together with all their later ones.
        """
        super().__init__("Real dice")
        self._die = wanted.die
        self._is_foes = is_foes
        self._leaves_foes_dice = False
        self._earlier = earlier
        self._so_far = wanted.so_far
        self._takes_total = totals and wanted.die.whole

    def body(self) -> ComposeResult:
        yield Painted(self._paint_question)
        hint = "-1, 0 or 1; - and + will do" if self._die.fate else self._die.span
        if self._takes_total:
            hint += f", or the player's total after =, such as ={min(self._die.sides + 1, 17)}"
        filled_in = "" if self._die.again is None else str(self._die.again)
        if self._earlier:
            filled_in = str(self._earlier.value) if self._earlier.sides else f"={self._earlier.value}"
        yield Line(filled_in, hint)

    def _paint_question(self, width: int) -> Content:
        rows = []
        fallen = ", ".join(f"{short(face.who)} {face.value}".strip() for face in self._so_far[-8:])
        if fallen:
            rows.append((f"So far: {fallen}", MUTED))
        question = str(self._die)
        # A name keeps its own spelling.
        if not self._die.who:
            question = question[0].upper() + question[1:]
        rows.append((question, "bold"))
        if self._earlier:
            rows.append(("It has been rolled already. Change it only if that was mistyped.", MUTED))
        elif self._die.again is not None:
            rows.append(("This was its roll before the takeback. Change it only to fix a typo.", MUTED))
        return lines(rows)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._is_foes if action == "roll_for_foes" else super().check_action(action, parameters)

    def action_roll_for_foes(self) -> None:
        self._leaves_foes_dice = True
        self.close([*self._so_far, None])

    def hand_on(self, send: Callable[[str], object], then: Callable[[Faces], object], faces: Faces) -> None:
        """Give the answer to `then`, once the foes' dice have been left to the program, if that was asked."""
        if self._leaves_foes_dice:
            send("side-dice foes rolled")
        then(faces)

    def on_input_submitted(self) -> None:
        self.action_answer()

    def action_answer(self) -> None:
        line = self.query_one(Line)
        try:
            face = self._face_from(line.value.strip())
        except Refusal as refusal:
            self.refuse(str(refusal))
            line.select_all()
        else:
            self.close([*self._so_far, face])

    def _face_from(self, typed: str) -> int | Face | None:
        if not typed:
            return None
        typed = plain_minus(typed)
        if self._takes_total and re.fullmatch(r"= *-?[0-9]{1,6}", typed):
            return called_total(int(typed[1:]))
        if self._die.fate and typed in ("-", "+"):
            typed += "1"
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", typed):
            raise Refusal(f"{cited(typed)} is not a number from {self._die.span}.")
        # Percentile dice show 100 as 00.
        face = 100 if typed == "00" and self._die.sides == 100 else int(typed)
        self._die.check(face)
        return face
