"""One line typed at the foot of the screen, with the commands that it could become."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from engine.core.check import Check
from engine.core.commands.offer import Offer
from saves.session import Session
from tui.art.parts import SUM
from tui.dialogs.dialog import Dialog
from tui.odds import chance_meter, check_of
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, Part, cell, text
from tui.widgets.rows import LIST_KEYS
from tui.widgets.search import underlined
from tui.widgets.sections import Sections

Suggest = Callable[[str], list[Offer]]
"""Takes what has been typed so far, and gives the whole commands that it could mean, best first."""

Stakes = Callable[[Offer, Check], Part]
"""Gives what to show after an offer's chance, such as the chance that the blow kills."""

_METER_WIDTH = 10
_LEAST_TO_GROW = 5
"""A prompt of this many rows or more has twice as many on a tall screen."""


class Prompt(Dialog[str]):
    """Its result is the line of the chosen offer, which the table would accept."""

    AUTO_FOCUS = "Line"
    IS_TYPED_INTO = True
    BINDINGS = [key("enter", "run", "OK"), *LIST_KEYS]

    def __init__(
        self,
        session: Session,
        heading: str,
        hint: str,
        suggest: Suggest,
        rows: int = 5,
        stakes: Stakes | None = None,
    ) -> None:
        super().__init__(heading)
        self._session = session
        self._suggest = suggest
        self._stakes = stakes
        self._offers: list[Offer] = []
        self._longest_title = 0
        self._longest_kind = 0
        self._has_several_rows = rows > 1
        self._input = Line(placeholder=hint)
        self.rows = Sections(self._paint_row, one_click=True)
        self.rows.can_focus = False
        self.rows.styles.height = 2 * rows if self.tall and rows >= _LEAST_TO_GROW else rows

    def compose(self) -> ComposeResult:
        with Vertical(id="bar") as bar:
            bar.border_title = Content(f" {self.heading} ")
            yield self._input
            yield self.rows
            yield Painted(self._paint_refusal, id="fault")
            yield KeyBar()

    def _paint_refusal(self, width: int) -> Content:
        return text(f"✗ {self.fault}" if self.fault else "")

    def _paint_row(self, index: int, width: int) -> Content:
        offer = self._offers[index]
        title = cell(
            underlined(offer.title, self._typed, "bold"), min(self._longest_title + 1, 2 * width // 5)
        )
        # Search results come best first, with no headings, so each says its own kind.
        kind_width = self._longest_kind if self._typed else 0
        kind = cell((offer.kind.lower(), "$secondary"), kind_width + 2) if kind_width else text()
        return text(title, " ", kind, self._outlook(offer))

    def _outlook(self, offer: Offer) -> Content:
        """Give an offer's note, or else its odds, or else the command that it is."""
        if offer.note:
            return text((offer.note, MUTED))
        line = offer.line(self._session.game.verbs)
        if check := check_of(self._session, line):
            stakes = self._stakes(offer, check) if self._stakes else ""
            return text(chance_meter(check.chance, _METER_WIDTH), stakes, "   ", (str(check), SUM))
        return text((f":{line}", SUM))

    @property
    def _typed(self) -> str:
        return self._input.value.strip()

    def typed_work(self) -> list[str]:
        return [self._typed] if self._typed else []

    def _show_offers(self) -> None:
        self._offers = self._suggest(self._typed)
        self._longest_title = max((cell_len(offer.title) for offer in self._offers), default=0)
        self._longest_kind = max((len(offer.kind) for offer in self._offers), default=0)
        self.rows.show_entries(["" if self._typed else offer.kind for offer in self._offers])
        self.refuse("")

    def table_changed(self) -> None:
        # The offers stay as they are, so that none moves under the cursor. Their odds are worked out afresh.
        self.rows.repaint()

    def on_mount(self) -> None:
        self._show_offers()

    def on_input_changed(self) -> None:
        self._show_offers()

    def on_input_submitted(self) -> None:
        self.action_run()

    def on_rows_chosen(self) -> None:
        self.action_run()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "move":
            return self._has_several_rows
        return super().check_action(action, parameters)

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_run(self) -> None:
        if not self._offers:
            self.refuse("Nothing matches." if self._typed else f"Type {self._input.placeholder}.")
            return
        line = self._offers[self.rows.selected].line(self._session.game.verbs)
        self.close_if_valid(line, lambda: self._session.validate(line))
