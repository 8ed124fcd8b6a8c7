"""A step's options under their headings: as cards where those fit, and otherwise as rows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from tui.art.look import look_of
from tui.art.parts import ACT_HERE, IDLE, LABEL, SUM, heading, meter, tile
from tui.tracker.choosing.odds import odds_in_words
from tui.tracker.choosing.options import Option, Room
from tui.widgets.paint import Part, cell, left_and_right, text
from tui.widgets.rows import Rows
from tui.widgets.scroller import Scroller

_BOX_COLUMNS = len("▶ [ ]")
_WIDE = 70
"""From this width on, a row has room for a meter and for the start of its description."""
_LEAST_CARD_ROWS = 2
_MOST_CARD_ROWS = 8
_LEAST_CARD_WIDTH = 40
_WIDEST_NAME = 34


class _Line(NamedTuple):
    kind: Literal["gap", "heading", "row", "description", "card"]
    place: int
    """The place of the option that it belongs to or stands over."""
    card_row: int = 0


class ChoiceList(Scroller, can_focus=True):
    DEFAULT_CSS = "ChoiceList { height: 1fr; }"
    BINDINGS = Rows.BINDINGS

    class Moved(Message):
        """The user moved the cursor."""

    class Chosen(Message):
        """The selected option, or the box of any, was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.options: Sequence[Option] = ()
        self.cursor = 0
        self._legend = ""
        self._lines: list[_Line] = []
        self._card_rows = 0

    @property
    def selected(self) -> Option | None:
        return self.options[self.cursor] if self.cursor < len(self.options) else None

    def show(self, options: Sequence[Option], legend: str) -> None:
        self.options = options
        self._legend = legend
        self.cursor = max(0, min(self.cursor, len(options) - 1))
        self.resized()
        self.repaint()

    # Layout

    def resized(self) -> None:
        self._card_rows = self._rows_for_a_card()
        self._lines = self._lay_out(descriptions=True)
        if len(self._lines) > self.room:
            self._lines = self._lay_out(descriptions=False)
        self.count = len(self._lines)
        self._scroll_to_cursor()

    def _rows_for_a_card(self) -> int:
        """Share the height among the cards. Return 0 if that leaves each too little."""
        cards = len([option for option in self.options if option.card])
        if not cards:
            return 0
        headings = len({option.group for option in self.options if option.group})
        spare = self.room - (len(self.options) - cards) - 2 * headings
        rows = min(spare // cards - 2, _MOST_CARD_ROWS)
        if rows < _LEAST_CARD_ROWS:
            return 0
        # A card is no taller than the fullest of them needs, with a blank row above and below.
        room = Room(max(self.size.width - 4, _LEAST_CARD_WIDTH), rows, look_of(self), selected=False)
        needed = max(len(option.card(room)) for option in self.options if option.card)
        return min(rows, needed + 2)

    def _lay_out(self, descriptions: bool) -> list[_Line]:
        lines: list[_Line] = []
        group = ""
        for place, option in enumerate(self.options):
            if option.group and option.group != group:
                if lines and self.size.width >= _WIDE:
                    lines.append(_Line("gap", place))
                lines.append(_Line("heading", place))
            group = option.group
            if option.card and self._card_rows:
                lines += [_Line("card", place, row) for row in range(self._card_rows + 2)]
                continue
            lines.append(_Line("row", place))
            if descriptions and self.size.width >= _WIDE:
                lines.append(_Line("description", place))
        return lines

    def _scroll_to_cursor(self) -> None:
        own = [number for number, line in enumerate(self._lines) if line.place == self.cursor]
        if not own or not self.size.height:
            self.first = 0
            return
        margin = min(2, self.room // 4)
        self.scroll_lines(min(own[0], max(self.first, own[-1] + margin + 1 - self.room)))

    # Keys and the mouse

    def action_move(self, by: int) -> None:
        self.cursor = max(0, min(self.cursor + by, len(self.options) - 1))
        self._scroll_to_cursor()
        self.repaint()
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot is None or self.over_bar(event) or self.first + spot.y >= self.count:
            return
        line = self._lines[self.first + spot.y]
        if line.kind in ("gap", "heading"):
            return
        on_box = spot.x < _BOX_COLUMNS + 3 if line.kind == "card" else spot.x < _BOX_COLUMNS
        chosen = line.place == self.cursor or (on_box and self.options[line.place].has_box)
        self.action_move(line.place - self.cursor)
        # A card's arrows have actions of their own.
        if chosen and "@click" not in event.style.meta:
            self.post_message(self.Chosen())

    # Painting

    def draw(self, size: Size) -> list[Content]:
        if not self.options:
            return [text(("Nothing here has those letters. Esc shows the whole list.", LABEL))]
        width = size.width - 1 if self.count > self.room else size.width
        in_view = self._lines[self.first : self.first + self.room]
        on_cards = {line.place for line in in_view if line.kind == "card"}
        cards = {place: self._card(place, width) for place in on_cards}
        columns = _columns(self.options, width)
        described = any(line.kind == "description" for line in in_view)
        drawn = []
        for line in in_view:
            option = self.options[line.place]
            is_selected = line.place == self.cursor
            match line.kind:
                case "gap":
                    drawn.append(text())
                case "heading":
                    legend = self._legend if option.odds or not columns.odds else ""
                    drawn.append(heading(option.group.upper(), width, legend))
                case "card":
                    drawn.append(cards[line.place][line.card_row])
                case "description":
                    drawn.append(_lit((" " * (_BOX_COLUMNS + 1) + option.summary, SUM), width, is_selected))
                case "row":
                    pointer = ("▶ " if is_selected else "  ", ACT_HERE)
                    row = _row(option, width - 2, columns, with_about=not described)
                    drawn.append(_lit(text(pointer, row), width, is_selected))
        return self.with_bar(drawn, size)

    def _card(self, place: int, width: int) -> list[Content]:
        option = self.options[place]
        assert option.card
        is_selected = place == self.cursor
        rows = self._card_rows
        body = list(option.card(Room(width - 4, rows, look_of(self), is_selected)))[:rows]
        above = (rows - len(body)) // 2
        body = [*[""] * above, *body, *[""] * (rows - len(body) - above)]
        title = _label(option).stylize("bold")
        if is_selected:
            title = text("▶ ", title).stylize(ACT_HERE)
        return tile(body, width, title=title, aside=option.value, border=ACT_HERE if is_selected else IDLE)


class _Columns(NamedTuple):
    name: int
    value: int
    odds: int


def _columns(options: Sequence[Option], width: int) -> _Columns:
    name = max(len(option.label) for option in options) + len("[ ] ")
    value = max(len(option.value) for option in options)
    odds = 0
    if any(option.odds for option in options):
        odds = len("━━━━━━━━ 83% → 100%  ") if width >= _WIDE else len("83→100%")
    return _Columns(min(name, _WIDEST_NAME), min(value, _WIDEST_NAME), odds)


def _lit(part: Part, width: int, is_selected: bool) -> Content:
    line = cell(part, width)
    return line.stylize_before("on $panel") if is_selected else line


def _label(option: Option) -> Content:
    if not option.has_box:
        return text(option.label)
    if not option.count:
        return text((f"[ ] {option.label}", SUM if option.barred else ""))
    if option.barred:
        return text((f"[✗] {option.label}", "$error"))
    tick = "✓" if option.count == 1 else str(option.count)
    return text((f"[{tick}] {option.label}", "bold $success"))


def _row(option: Option, width: int, columns: _Columns, with_about: bool) -> Content:
    is_wide = width + 2 >= _WIDE
    chance = text()
    if option.odds:
        odds = option.odds()
        chance = odds_in_words(odds, tight=not is_wide)
        if is_wide:
            chance = text(meter(odds.now, 8, "$primary"), " ", chance)
    if not is_wide and (columns.value or columns.odds):
        numbers = text((option.value, LABEL), cell(chance, columns.odds + 1, right=True))
        return left_and_right(_label(option), numbers, width)
    if not is_wide:
        # So little of a description would fit that it is left to the lines below the list.
        return _label(option)
    parts = [cell(_label(option), columns.name + 2)]
    if columns.value:
        parts += [cell((option.value, LABEL), columns.value, right=True), text("   ")]
    if option.odds:
        parts.append(cell(chance, columns.odds))
    if with_about:
        parts.append(text((option.summary, SUM)))
    return text(*parts)
