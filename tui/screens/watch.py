"""A page that only looks, and follows whoever is writing."""

from typing import Generic

from textual.content import Content

from engine.core.scope import ContentT
from engine.core.table import TableT
from engine.refusal import Refusal
from saves.moment import Moment
from saves.session import Session
from tui.screens.page import Page
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, short, text


class WatchPage(Page, Generic[TableT, ContentT]):
    HELP = "This screen follows the table as it is played, and can change nothing."
    BINDINGS = [key("q", "app.quit", "quit", "Stop watching")]

    def __init__(self, session: Session[TableT, ContentT]) -> None:
        super().__init__()
        self.session = session

    def place(self) -> str:
        """The words after the table's name in the heading."""
        raise NotImplementedError

    def heading(self) -> Content:
        return text((short(self.session.listing.name, 30), "bold"), f" · {self.place()}")

    def status(self) -> Content:
        return text(("watching", MUTED))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # The book holds the GM's monsters.
        return action not in ("real_dice", "book")

    def keep_up(self, before: Moment) -> bool:
        self.forget_unreadable()
        try:
            self.show()
        except Refusal as refusal:
            self.show_unreadable(refusal)
        return True

    def show_unreadable(self, refusal: Refusal) -> None:
        # The cause may quote the table's secrets, and this screen is the players'.
        super().show_unreadable(Refusal("The table cannot be read just now. Still trying."))
