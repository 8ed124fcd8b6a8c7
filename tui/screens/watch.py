"""A page that only looks, and follows whoever is writing."""

from typing import Generic

from textual.content import Content

from engine.core.scope import ContentT
from engine.core.table import TableT
from engine.refusal import Refusal
from saves.session import Session
from tui.screens.page import Page
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, short, text

LOOK_EVERY = 0.15
"""Seconds between looks at the journal."""


class WatchPage(Page, Generic[TableT, ContentT]):
    HELP = "This screen follows the table as it is played, and can change nothing."
    BINDINGS = [key("q", "app.quit", "quit", "Stop watching")]

    def __init__(self, session: Session[TableT, ContentT]) -> None:
        super().__init__()
        self.session = session
        self._unreadable = False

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

    def on_mount(self) -> None:
        self.set_interval(LOOK_EVERY, self.look)

    def look(self) -> None:
        """Catches up with the writer, and shows anything new."""
        try:
            if self.session.catch_up() or self._unreadable:
                self.show()
                self.show_notice("")
                self._unreadable = False
        except Refusal:
            # The cause may quote the table's secrets, and this screen is the players'.
            if not self._unreadable:
                self.show_notice("✗ The table cannot be read just now. Still trying.", "$error")
            self._unreadable = True
