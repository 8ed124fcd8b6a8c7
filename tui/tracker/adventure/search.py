"""Searches the whole text of an adventure."""

from textual.app import ComposeResult
from textual.content import Content

from engine.tracker.adventure.lookup import Match, search
from engine.tracker.adventure.parsed import Adventure
from engine.words import counted
from tui.art.parts import SUM
from tui.dialogs.list_dialog import ListDialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import short, text
from tui.widgets.rows import LIST_KEYS
from tui.widgets.search import underlined
from tui.widgets.sections import Sections

_MOST_MATCHES = 200


class Search(ListDialog[tuple[Match, str]]):
    """Its result is the chosen match, and the words that found it."""

    DEFAULT_CSS = """
    Search Sections { height: 15; }
    Search.-tall Sections { height: 26; margin-top: 1; }
    """
    AUTO_FOCUS = "Line"
    BINDINGS = [*LIST_KEYS, key("enter", "choose", "read it")]

    def __init__(self, adventure: Adventure) -> None:
        super().__init__(f"Search {short(adventure.title, 50)}")
        self._adventure = adventure
        self._matches: list[Match] = []
        self._typed = ""
        self.rows: Sections = Sections(self._paint_row, one_click=True)
        self.rows.can_focus = False

    def body(self) -> ComposeResult:
        yield Line(placeholder="Words from anywhere in the text")
        yield self.rows
        yield Painted(self._paint_count)

    def _paint_row(self, index: int, width: int) -> Content:
        return underlined(self._matches[index].excerpt, self._typed)

    def _paint_count(self, width: int) -> Content:
        if len(self._matches) >= _MOST_MATCHES:
            return text((f"These are the first {_MOST_MATCHES}. Another word narrows them.", SUM))
        return text((f"Found in {counted(len(self._matches), 'spot')}." if self._matches else " ", SUM))

    def on_input_changed(self, event: Line.Changed) -> None:
        self._typed = event.value.strip()
        self._matches = search(self._adventure, self._typed, _MOST_MATCHES)
        self.rows.empty = "Nothing matches." if self._typed else ""
        self.rows.show_entries([self._heading_of(match) for match in self._matches])
        self.repaint()

    def _heading_of(self, match: Match) -> str:
        return "Places" if match.block is None else match.place.name or self._adventure.title

    def action_choose(self) -> None:
        if self._matches:
            self.close((self._matches[self.rows.selected], self._typed))
