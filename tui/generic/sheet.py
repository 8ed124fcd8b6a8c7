"""The sheet, from which a creature acts and its stat block is written."""

from engine.core.commands.offer import Offer
from engine.generic.sheet.block_lines import adding_line
from engine.generic.state import Creature, GenericContent, GenericTable
from tui.dialogs.menu import Item, Menu
from tui.generic.forms import form_for_offer
from tui.tracker.sheet.page import SheetPage
from tui.widgets.keybar import key
from tui.widgets.paint import short


class GenericSheet(SheetPage[GenericTable, Creature, GenericContent]):
    BINDINGS = [key("n", "add", "add", "Add an action, a save, a resistance or a trait to the stat block")]

    def accept_offer(self, offer: Offer) -> None:
        with self.showing_refusals():
            if form := form_for_offer(self.session, offer):
                self.ask(form, self.send)
            else:
                super().accept_offer(offer)

    def action_add(self) -> None:
        items = [Item(offer.title, offer) for offer in adding_line(self.who).offers]
        self.ask(Menu(f"Stat block of {short(self.who.name, 30)}", items), self.accept_offer)
