"""A page at a table whose user is a player, and must be shown nothing of the GM's."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine.core.table import Table
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Reply, Session
from tui.dialogs.dialog import Confirm
from tui.screens.page import Action, Page, WayBack
from tui.screens.table import TablePage
from tui.widgets.keybar import key

if TYPE_CHECKING:
    from tui.dialogs.menu import Item

_FOR_A_GM = ("overrule", "exchange", "packs", "talk", "command", "send")
_SPOILERS = (
    "The GM's page shows every secret of the adventure, and can change anything. Escape comes back from it. "
    "Open it?"
)


class GamePages(NamedTuple):
    """Makes the game's own pages for one session, since the solo pages do not know that game's types."""

    gm: Callable[[], Page]
    creation: Callable[[WayBack], Page] | None = None


class SpoilerFreePage(TablePage[GmTable, TrackerContent]):
    BINDINGS = [key("G,shift+g", "gm_page", about="Open the GM's page, which shows every secret")]

    def __init__(self, session: Session[GmTable, TrackerContent], pages: GamePages) -> None:
        super().__init__(session)
        self.add_class("wide")
        self.pages = pages

    def next_page(self, before: GmTable) -> Page:
        page = self.runetable.first_page()
        assert isinstance(page, Page)
        return page

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in _FOR_A_GM

    def menu_items(self) -> "list[Item[Action]]":
        # A table's page would add a form for each of the GM's verbs.
        return Page.menu_items(self)

    def show_edit(self, reply: Reply, before: Table) -> None:
        """Say only that a file was edited, since the reply may name places and quote the text."""
        if reply.events:
            self.show_notice("The table has taken up your edit.")
        else:
            self.show_notice("An edited file was not taken up. runetable check says why.", "$warning")
        self.show()

    def action_book(self) -> None:
        from tui.dialogs.books.rule_book import RuleBook

        self.ask(RuleBook(self.session))

    def action_gm_page(self) -> None:
        self.ask(Confirm("Behind the screen", _SPOILERS), lambda _: self.switch_to(self.pages.gm()))
