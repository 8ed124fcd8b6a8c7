"""The sheet, from which a character rolls, casts and levels up."""

from collections.abc import Callable

from engine.core.commands.offer import Offer
from engine.empress.magic.spellbook import known_as
from tui.empress.rolling import RollingPage
from tui.screens.page import Page
from tui.tracker.sheet import SheetPage


class EmpressSheet(RollingPage, SheetPage):
    @property
    def spare_keys(self) -> tuple[str, ...]:
        return "manoeuvres", "strike" if self.advancing else "advance"

    def come_back(self) -> Callable[[str], Page]:
        return lambda _: (
            type(self)(self.session, self._shown, self._table_page)
            if self._shown in self.table.characters
            else self._table_page("")
        )

    def take_up(self, offer: Offer) -> None:
        if offer.verb == "attack":
            self.attack([self.who], self.others(), offer.given["with_"])
        elif offer.verb == "cast":
            self.cast(self.who, (), known_as(self.who, offer.given["spell"], offer.given["as_"]))
        elif offer.verb == "level" or (offer.verb == "choose" and "scar" not in offer.asks):
            self.action_advance(offer.verb == "level")
        else:
            super().take_up(offer)

    def action_strike(self) -> None:
        self.attack([self.who], self.others())

    def action_spell_book(self) -> None:
        self.cast(self.who, ())
