"""A character's sheet: each line opens into its terms, and offers what can be done with it."""

from collections.abc import Callable
from typing import Generic

from textual.app import ComposeResult
from textual.content import Content

from engine.tracker.game import GameTable
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import ContentT, Scene
from engine.tracker.state import Combatant
from engine.tracker.views.sheet_line import SheetLine
from saves.session import Reply, Session
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.tracker.hints import HINT_KEY, HintLine
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, cell, left_and_right, lines, short, text
from tui.widgets.rows import Rows

WayBack = Callable[[str], Page]
"""Makes the page to go back to, given the id of the character to select there, or "" for no preference."""


class SheetPage(TablePage[GameTable, ContentT], Generic[GameTable, GameCombatant, ContentT]):
    HAS_GM = True
    IS_SHEET = True
    HELP = "Select a line to see what its number is made of. Enter lists what can be done with it."
    BINDINGS = [
        HINT_KEY,
        key("enter", "offers", "actions", "What can be done with this line"),
        key("right", "neighbour(1)", "character", "The next or previous character", shown="←→"),
        key("left", "neighbour(-1)"),
        key("tab", "section", "section", "The next section"),
        key("I,shift+i", "exchange", "export", "Import and export: this character, as a file or a sheet"),
        key("escape", "back", "back", "Back to the table"),
    ]

    def __init__(self, session: Session[GameTable, ContentT], character_id: str, way_back: WayBack) -> None:
        super().__init__(session)
        self.add_class("wide")
        self.who = self._scene()[self.table.characters[character_id]]
        self._way_back = way_back
        self._lines: list[SheetLine] = []
        self.rows = Rows(self._paint_row, title="Sheet")
        self.rows.add_class("half")
        self._explanation = Painted(self._paint_explanation, id="explained", classes="box")
        self._hints = HintLine(self)

    def _scene(self) -> Scene[GameTable, GameCombatant, ContentT]:
        return Scene(self.table, self.session.context())

    def reopened(self, selected_id: str = "") -> Page:
        """Make the page to come back to: this sheet anew, or the table if its character is gone."""
        if self.who.id not in self.table.characters:
            return self._way_back("")
        return type(self)(self.session, self.who.id, self._way_back)

    def place(self) -> str:
        return short(self.who.name, 30)

    def body(self) -> ComposeResult:
        yield Across(self.rows, self._explanation, id="board")
        yield self._hints

    @property
    def selected_line(self) -> SheetLine:
        return self._lines[self.rows.cursor]

    def show(self) -> None:
        scene = self._scene()
        self.who = scene[self.who]
        self._lines = scene.game.views.sheet(scene, self.who)
        self._hints.show()
        self.rows.set_title(Content(short(self.who.name, 30)))
        self.rows.show(len(self._lines))
        self._show_selected_line()

    def _show_selected_line(self) -> None:
        self._explanation.set_title(Content(short(self.selected_line.label, 30)))
        super().show()

    def on_rows_moved(self) -> None:
        self._show_selected_line()

    def on_rows_chosen(self) -> None:
        self.action_offers()

    def played(self, reply: Reply, before: GameTable) -> None:
        if self.who.id in self.table.characters:
            self.show_notice(" ".join(reply.remarks) or reply.text.replace("\n", " "))
            self.show()
        else:
            self.switch_to(self._way_back("").show_notice(reply.text))

    def _paint_row(self, index: int, width: int) -> Content:
        line = self._lines[index]
        if width > 50:
            margin = 13
            section = line.section
        else:
            margin = 8
            section = line.section.split()[-1].title()
        opens_section = index == 0 or self._lines[index - 1].section != line.section
        heading: Part = (section, "bold $primary") if opens_section else ""
        value = short(line.value, max(14, width // 3))
        return text(
            cell(heading, margin), " ", left_and_right(line.label, (value, "bold"), width - margin - 2)
        )

    def _paint_explanation(self, width: int) -> Content:
        if not self._lines:
            return text()
        line = self.selected_line
        rows: list[Part] = []
        if line.about:
            rows += [line.about, ""]
        if line.offers:
            rows.append(("Enter:", MUTED))
            rows += [(f"· {offer.title}", MUTED) for offer in line.offers]
        return lines(rows)

    def possible_targets(self) -> list[GameCombatant]:
        """List everyone else who is present, with standing foes first."""
        scene = self._scene()

        def unlikeliness(other: GameCombatant) -> tuple[bool, bool]:
            return other.side == self.who.side, scene.game.health.is_down(other)

        others = [scene[other] for other in self.table.present() if other.id != self.who.id]
        return sorted(others, key=unlikeliness)

    def selected_names(self) -> tuple[str, list[str]]:
        return self.who.name, [self.who.name]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hint":
            return bool(self._hints.offers)
        return super().check_action(action, parameters)

    def action_hint(self) -> None:
        self._hints.accept()

    def action_offers(self) -> None:
        line = self.selected_line
        if len(line.offers) == 1 and line.offers[0].asks:
            self.accept_offer(line.offers[0])
        elif line.offers:
            items = [Item(offer.title, offer) for offer in line.offers]
            self.ask(Menu(short(line.label, 40), items), self.accept_offer)

    def action_section(self) -> None:
        self.rows.action_move(self._start_of_next_section() - self.rows.cursor)

    def _start_of_next_section(self) -> int:
        for index in range(self.rows.cursor + 1, len(self._lines)):
            if self._lines[index].section != self.selected_line.section:
                return index
        return 0

    def action_neighbour(self, by: int) -> None:
        roster: list[Combatant] = self.table.roster()
        place = [who.id for who in roster].index(self.who.id)
        self.who = self._scene()[roster[(place + by) % len(roster)]]
        self.show()

    def action_back(self) -> None:
        self.switch_to(self._way_back(self.who.id))
