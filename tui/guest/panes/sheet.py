"""The whole sheet of each of the seat's characters."""

from textual.app import ComposeResult
from textual.content import Content

from engine.core.seat_view import Line, SeatView, Sheet
from tui.art.look import Look, look_of
from tui.art.parts import ACT_HERE, LABEL, SUM, beside
from tui.guest.panes.pane import Pane
from tui.guest.parts import gauge_bar, gauge_rows, likeness_for
from tui.widgets.canvas import Painted
from tui.widgets.paint import cell, lines, text, wrapped
from tui.widgets.sections import Sections

_PORTRAIT_WIDTH = 14
_CARD_ROWS = 6
_WIDEST_CARD = 54
_LABEL_WIDTH = 24
_NUMBERS = "Numbers"


def card(sheet: Sheet, width: int, look: Look) -> list[Content]:
    """Return a portrait, and beside it the name, the calling and the first gauges."""
    room = width - _PORTRAIT_WIDTH - 2
    facts = [text((sheet.name, f"bold {ACT_HERE}")), text((sheet.calling, LABEL))]
    facts += gauge_rows(sheet.gauges[: _CARD_ROWS - len(facts)], room)
    return beside((look.portrait(likeness_for(sheet.face)), _PORTRAIT_WIDTH), (facts, room))


def _lines_of(sheet: Sheet) -> list[tuple[str, Line]]:
    """List a sheet's lines with their headings, and among them all that the card has no room for."""
    gauges = [Line(gauge.label, gauge.text, gauge=gauge) for gauge in sheet.gauges[_CARD_ROWS - 2 :]]
    listed = [(_NUMBERS, line) for line in (*sheet.tiles, *gauges)]
    return listed + [(section.title, line) for section in sheet.sections for line in section.lines]


class SheetPane(Pane):
    TITLE = "Sheet"

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        self._place = 0
        self._listed: list[tuple[str, Line]] = []
        self._rows = Sections(self._paint_line)
        self._rows.can_focus = False
        self._about = Painted(self._paint_about, id="about")

    def compose(self) -> ComposeResult:
        yield Painted(self._paint_card, id="who", classes="line")
        yield self._rows
        yield self._about

    def is_offered(self) -> bool:
        return bool(self.view.sheets)

    @property
    def _sheet(self) -> Sheet:
        return self.view.sheets[self._place % len(self.view.sheets)]

    def repaint(self) -> None:
        selected = self._rows.selected if self._listed else 0
        self._listed = _lines_of(self._sheet)
        self._rows.show_entries([title for title, _ in self._listed])
        if 0 < selected < len(self._listed):
            self._rows.select(selected)
        super().repaint()

    def move(self, by: int) -> None:
        self._rows.action_move(by)

    def on_rows_moved(self) -> None:
        self._about.repaint()

    def has_another(self) -> bool:
        return len(self.view.sheets) > 1

    def show_another(self) -> None:
        self.move_sideways(1)

    def move_sideways(self, by: int) -> None:
        self._place += by

    def _paint_card(self, width: int) -> Content:
        if not self.view.sheets:
            return text()
        return lines(card(self._sheet, min(width, _WIDEST_CARD), look_of(self)))

    def _paint_line(self, index: int, width: int) -> Content:
        _, line = self._listed[index]
        label = text(line.label)
        if (line.value or line.caption) and label.cell_length < _LABEL_WIDTH:
            label = cell(label, _LABEL_WIDTH)
        gauge = text()
        if line.gauge and line.gauge.kind != "score":
            gauge = text(gauge_bar(line.gauge, 10), " ")
        return text(label, " ", gauge, (line.value, "bold"), "  " if line.value else "", (line.caption, SUM))

    def _paint_about(self, width: int) -> Content:
        if not self._listed:
            return text()
        _, line = self._listed[self._rows.selected]
        whole = " ".join(part for part in (line.label, line.value, line.caption) if part)
        return lines(wrapped(text((line.about or whole, LABEL)), width))
