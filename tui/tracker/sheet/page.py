"""A character's sheet: each line opens into its terms, and offers what can be done with it."""

from typing import TYPE_CHECKING, Generic

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.log.report import report_of
from engine.tracker.game import GameTable
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import ContentT, Scene
from engine.tracker.state import Combatant
from engine.tracker.views.sheet_line import SheetLine
from saves.session import Reply, Session
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Page, WayBack
from tui.screens.table import TablePage
from tui.tracker.board.hints import HINT_KEY, HintLine
from tui.tracker.likeness import likeness_for
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, lines, short, text

if TYPE_CHECKING:
    from tui.tracker.sheet.layout import Subject


_WIDTH_FOR_SIDE_PANEL = 110


def _notice_of(reply: Reply) -> str:
    if reply.step:
        return reply.text.replace("\n", " ")
    return " ".join([report_of(reply.events), *reply.remarks]).strip()


class SheetPage(TablePage[GameTable, ContentT], Generic[GameTable, GameCombatant, ContentT]):
    HAS_GM = True
    IS_SHEET = True
    AUTO_FOCUS = "SheetCanvas"
    HELP = (
        "Select any number with ↑ and ↓, and the panel says where it comes from and what it does. "
        "Enter lists what can be done with it. In a bar, □ is fatigue and × is damage."
    )
    DEFAULT_CSS = """
    SheetPage #sheet { height: 1fr; }
    SheetPage SheetCanvas { width: 3fr; min-width: 80; height: 100%; }
    SheetPage SheetPanel { width: 1fr; min-width: 30; height: 100%; padding: 0 2; background: $surface; }
    SheetPage #sheet.-narrow { layout: vertical; }
    SheetPage .-narrow SheetCanvas { width: 100%; height: 1fr; }
    SheetPage .-narrow SheetPanel { width: 100%; height: 35%; min-height: 7; max-height: 12; }
    """
    BINDINGS = [
        HINT_KEY,
        key("enter", "offers", "actions", "What can be done with this line"),
        key("right", "neighbour(1)", "character", "The next or previous character", shown="←→"),
        key("left", "neighbour(-1)"),
        key("tab", "section(1)", "section", "The next section; with shift, the previous one"),
        key("shift+tab", "section(-1)"),
        key("shift+right,f8", "sideways(1)", about="The line to the right or left; also f7, f8", shown="⇧←→"),
        key("shift+left,f7", "sideways(-1)"),
        key("ctrl+f,f", "search", "search", "Search the sheet for a line; also f", shown="^f"),
        key("space", "explain", about="Read the whole explanation of this line"),
        key("p", "portrait", "portrait", "Change the portrait"),
        key("I,shift+i", "exchange", "export", "Import and export: this character, as a file or a sheet"),
        key("escape", "back", "back", "Back to the table"),
    ]

    def __init__(self, session: Session[GameTable, ContentT], character_id: str, way_back: WayBack) -> None:
        # Every table loads this module, so what draws a sheet is imported late, for a quick start.
        from tui.tracker.sheet.canvas import SheetCanvas
        from tui.tracker.sheet.panel import SheetPanel

        super().__init__(session)
        self.add_class("wide")
        self.who = self._scene()[self.table.characters[character_id]]
        self._way_back = way_back
        self._subject = self._current_subject()
        self._canvas = SheetCanvas(self._subject)
        self._panel = SheetPanel(lambda: self.selected_line)
        self._frame = Across(self._canvas, self._panel, id="sheet")
        self._place_panel(self.app.size.width)
        self._hints = HintLine(self)

    def _scene(self) -> Scene[GameTable, GameCombatant, ContentT]:
        return Scene(self.table, self.session.context())

    def reopened(self, selected_id: str = "") -> Page:
        """Make the page to come back to: this sheet anew, or the table if its character is gone."""
        if self.who.id not in self.table.characters:
            return self._way_back("")
        return type(self)(self.session, self.who.id, self._way_back)

    def place(self) -> str:
        return "sheets"

    def _neighbours(self) -> list[Combatant]:
        """List this character and all who are on the board or wait at the same place."""
        return [who for who in self.table.roster() if who.waits_at in ("", self.who.waits_at)]

    def heading(self) -> Content:
        """Name this character among their neighbours, whom the arrows lead to."""
        roster = self._neighbours()
        ids = [who.id for who in roster]
        if self.who.id not in ids:
            return super().heading()
        reach = 3 if self.app.size.width >= _WIDTH_FOR_SIDE_PANEL else 1
        first = max(0, min(ids.index(self.who.id) - reach, len(ids) - 2 * reach - 1))
        tabs: list[Part] = []
        for who in roster[first : first + 2 * reach + 1]:
            name = short(who.name, 12)
            tabs.append((f" [{name}]", "bold") if who.id == self.who.id else (f"  {name} ", MUTED))
        return text(super().heading(), (" ·", MUTED), *tabs)

    def body(self) -> ComposeResult:
        yield self._frame
        yield self._hints

    def on_resize(self, event: events.Resize) -> None:
        self._place_panel(event.size.width)

    def _place_panel(self, width: int) -> None:
        self._frame.set_class(width < _WIDTH_FOR_SIDE_PANEL, "-narrow")

    @property
    def selected_line(self) -> SheetLine:
        return self._canvas.selected

    def _current_subject(self) -> "Subject":
        from tui.tracker.sheet.layout import Subject

        scene = self._scene()
        self.who = scene[self.who]
        return Subject(self.who.name, likeness_for(self.who), scene.game.views.sheet(scene, self.who))

    def show(self) -> None:
        self._subject = self._current_subject()
        self._hints.show()
        self._canvas.show(self._subject)
        self._panel.repaint()
        super().show()

    def on_sheet_canvas_moved(self) -> None:
        self._panel.repaint()

    def on_sheet_canvas_chosen(self) -> None:
        self.action_offers()

    def played(self, reply: Reply, before: GameTable) -> None:
        if self.who.id in self.table.characters:
            self.show_notice(_notice_of(reply))
            self.show()
        else:
            self.switch_to(self._way_back("").show_notice(reply.text))

    def is_overtaken(self, before: GameTable) -> bool:
        return self.who.id not in self.table.characters

    def next_page(self, before: GameTable) -> Page:
        return self._way_back("")

    def accept_offer(self, offer: Offer) -> None:
        if offer.verb == "portrait" and offer.asks:
            self.action_portrait()
        else:
            super().accept_offer(offer)

    def possible_targets(self) -> list[GameCombatant]:
        """List everyone else who is present, with standing foes first."""
        scene = self._scene()

        def unlikeliness(other: GameCombatant) -> tuple[bool, bool]:
            return not other.opposes(self.who), scene.game.health.is_down(other)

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

    def action_offer(self, index: int) -> None:
        self.accept_offer(self.selected_line.offers[index])

    def action_section(self, by: int) -> None:
        self._canvas.move_by_section(by)

    def action_sideways(self, by: int) -> None:
        self._canvas.move_sideways(by)

    def action_search(self) -> None:
        items = [Item(f"{line.label}  {line.value}", line, kind=line.section) for line in self._subject.lines]
        self.ask(Menu(f"Find on {short(self.who.name, 30)}'s sheet", items), self._canvas.select)

    def action_explain(self) -> None:
        from tui.dialogs.reader import Reader
        from tui.tracker.sheet.panel import whole_explanation

        line = self.selected_line
        self.ask(Reader(short(self.who.name, 40), lambda width: lines(whole_explanation(line, width))))

    def action_portrait(self) -> None:
        from tui.tracker.sheet.portrait_dialog import PortraitDialog

        self.ask(PortraitDialog(self.who), self.accept_offer)

    def action_neighbour(self, by: int) -> None:
        roster = self._neighbours()
        place = [who.id for who in roster].index(self.who.id)
        self.who = self._scene()[roster[(place + by) % len(roster)]]
        self.show()

    def action_back(self) -> None:
        self.switch_to(self._way_back(self.who.id))
