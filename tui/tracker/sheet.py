"""A character's sheet: each line opens into its terms, and offers what can be done with it."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from engine.tracker.scene import Scene
from engine.tracker.state import GmTable
from engine.tracker.views.sheet_line import SheetLine
from saves.session import Reply, Session
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, apart, cell, lines, short, text
from tui.widgets.rows import Rows


class SheetPage(TablePage[GmTable]):
    HAS_GM = IS_SHEET = True
    HELP = "Select a line to see what its number is made of. Enter lists what can be done with it."
    BINDINGS = [
        key("enter", "offers", "actions", "What can be done with this line"),
        key("right", "neighbour(1)", "character", "The next or previous character", shown="←→"),
        key("left", "neighbour(-1)"),
        key("tab", "section", "section", "The next section"),
        key("I,shift+i", "exchange", "export", "Import and export: this character, as a file or a sheet"),
        key("escape", "back", "back", "Back to the table"),
    ]

    def __init__(self, session: Session[GmTable], who: str, table_page: Callable[[str], Page]) -> None:
        super().__init__(session)
        self.add_class("wide")
        self._shown, self._table_page = who, table_page
        self.who: Any = self.table.characters[who]
        self._lines: list[SheetLine] = []
        self.rows = Rows(self._row, title="Sheet")
        self.rows.add_class("half")
        self._explained = Painted(self._explain, id="explained", classes="box")

    def place(self) -> str:
        return short(self.who.name, 30)

    def body(self) -> ComposeResult:
        with Across(id="board"):
            yield from (self.rows, self._explained)

    @property
    def line(self) -> SheetLine:
        return self._lines[self.rows.cursor]

    def show(self) -> None:
        self.who, ctx = self.table.characters[self._shown], self.session.context()
        scene = Scene(self.table, ctx)
        self._lines = scene.game.views.sheet(scene, self.who)
        self.rows.entitle(Content(short(self.who.name, 30)))
        self.rows.show(len(self._lines))
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        self._explained.entitle(Content(short(self.line.label, 30)))
        super().show()

    def played(self, reply: Reply, before: GmTable) -> None:
        if self._shown in self.table.characters:
            self.saying(reply.text.replace("\n", " "))
            self.show()
        else:
            self.go(self._table_page("").saying(reply.text))

    def _row(self, index: int, width: int) -> Content:
        line = self._lines[index]
        first = index == 0 or self._lines[index - 1].section != line.section
        margin = 13 if width > 50 else 8
        section = cell(
            (line.section.split()[-1].title() if margin < 13 else line.section, "bold $primary")
            if first
            else "",
            margin,
        )
        return text(
            section,
            " ",
            apart(line.label, (short(line.value, max(14, width // 3)), "bold"), width - margin - 2),
        )

    def _explain(self, width: int) -> Content:
        if not self._lines:
            return text()
        offers = [(f"· {offer.title}", MUTED) for offer in self.line.offers]
        return lines(
            [
                *([self.line.about, ""] if self.line.about else []),
                *([("Enter:", MUTED), *offers] if offers else []),
            ]
        )

    def others(self) -> list[Any]:
        """Those present, the likeliest targets first."""
        down = Scene(self.table, self.session.context()).game.health.is_down
        others = [one for one in self.table.present() if one.id != self.who.id]
        return sorted(others, key=lambda one: (one.side == self.who.side, down(one)))

    def in_hand(self) -> tuple[str, list[str]]:
        return self.who.name, [self.who.name]

    def action_offers(self) -> None:
        offers = self.line.offers
        if len(offers) == 1 and offers[0].asks:
            self.take_up(offers[0])
        elif offers:
            self.ask(Menu(short(self.line.label, 40), [Item(one.title, one) for one in offers]), self.take_up)

    on_rows_chosen = action_offers

    def action_section(self) -> None:
        later = (
            n
            for n, one in enumerate(self._lines)
            if n > self.rows.cursor and one.section != self.line.section
        )
        self.rows.action_move(next(later, 0) - self.rows.cursor)

    def action_neighbour(self, by: int) -> None:
        ids = [one.id for one in self.table.roster()]
        self._shown = ids[(ids.index(self._shown) + by) % len(ids)]
        self.show()

    def action_back(self) -> None:
        self.go(self._table_page(self._shown))
