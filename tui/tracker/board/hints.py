"""A line that offers what the GM most likely wants next, such as a point spent on a miss."""

from typing import Generic

from textual.content import Content

from engine.core.commands.offer import Offer
from engine.tracker.game import GameTable
from engine.tracker.random_tables.hints import all_hints
from engine.tracker.scene import Scene
from engine.tracker.state import TrackerContent
from tui.screens.table import TablePage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, cell, clickable, lines, text

HINT_KEY = key("y", "hint", about="Yes: do what the line below the log offers")


class HintLine(Painted, Generic[GameTable]):
    """Its page binds `HINT_KEY`, and calls `accept` for it. With no hints it takes no room."""

    def __init__(self, page: TablePage[GameTable, TrackerContent]) -> None:
        super().__init__(self._paint_hint, classes="line")
        self._page = page
        self.offers: list[Offer] = []
        self.computer_line = text()
        """What the computer is doing or suggests, which goes below the hints."""

    def show(self) -> None:
        scene: Scene = Scene(self._page.table, self._page.session.context())
        self.offers = all_hints(scene)

    def _paint_hint(self, width: int) -> Content:
        rows = [self._paint_offer(width)] if self.offers else []
        if self.computer_line.plain:
            rows.append(cell(self.computer_line, width))
        return lines(rows) if rows else text()

    def _paint_offer(self, width: int) -> Content:
        words = self.offers[0].title
        if len(self.offers) > 1:
            words += f" (and {len(self.offers) - 1} more)"
        line = text(("y ", KEY), (words, "bold $warning"))
        if odds := self._odds(self.offers[0]):
            line = text(line, "  ", odds)
        return cell(clickable(line, "screen.hint"), width)

    def _odds(self, offer: Offer) -> Content:
        if offer.verb != "row-hook":
            return text()
        # The first frame does without the reading of commands.
        from tui.tracker.adventure.outlook import offer_chances

        return offer_chances(self._page.session, offer)

    def accept(self) -> None:
        """Do what is offered, asking which if there are several."""
        if len(self.offers) == 1:
            self._send(self.offers[0])
        elif self.offers:
            from tui.dialogs.menu import Item, Menu

            items = [Item(offer.title, offer, self._odds(offer).plain) for offer in self.offers]
            self._page.ask(Menu("Which one?", items), self._send)

    def _send(self, offer: Offer) -> None:
        self._page.accept_offer(offer)
