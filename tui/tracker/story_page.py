"""What the GM's table and the adventure's page share: reading aloud, hooks, exits and random tables."""

from typing import TYPE_CHECKING

from engine.core.commands.offer import Offer
from engine.tracker.game import GameTable
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.scene import ContentT
from engine.tracker.state import GmTable
from saves.session import Reply
from tui.screens.table import TablePage

if TYPE_CHECKING:
    from tui.tracker.adventure.moves import Moves


class StoryPage(TablePage[GameTable, ContentT]):
    """Its dialogs are imported as they are opened, since most tables have no use for them."""

    HAS_GM = True

    @property
    def moves(self) -> "Moves":
        from tui.tracker.adventure.moves import Moves

        return Moves(self)

    def action_read_aloud(self) -> None:
        self.moves.read_aloud()

    def action_hook(self, number: int = 0) -> None:
        self.moves.choose_hook(number)

    def action_go(self) -> None:
        self.moves.choose_exit()

    def action_choices(self) -> None:
        from tui.tracker.adventure.choices import offer_choices

        offer_choices(self)

    def action_oracle(self) -> None:
        from tui.tracker.adventure.oracle import offer_oracle

        offer_oracle(self)

    def action_ask_for_roll(self) -> None:
        from tui.tracker.asking import Asking

        Asking(self).begin()

    def action_random_tables(self) -> None:
        from tui.tracker.random_tables.picker import TablePicker

        self.ask(TablePicker(self.session), self._chosen_at_tables)

    def accept_offer(self, offer: Offer) -> None:
        if offer.verb != "row-hook" or not offer.asks:
            super().accept_offer(offer)
            return
        from engine.tracker.adventure.parsed import Hook

        number = int(str(offer.given["number"]))
        self.moves.choose_people(Hook(number, offer.title, line=0), "row-hook")

    def show_table_rolled(self, reply: Reply, before: GmTable) -> bool:
        """Show what a random table gave, unless time was passing. Say whether one was shown."""
        was_rolled = any(isinstance(event, TableRolled) for event in reply.events)
        if not was_rolled or self.table.clock != before.clock:
            return False
        from tui.tracker.random_tables.outcome import Outcome

        self.ask(Outcome(self.session, reply.events), self._chosen_at_tables)
        return True

    def _chosen_at_tables(self, offer: Offer) -> None:
        if offer.verb == "random-tables":
            self.action_random_tables()
        else:
            self.accept_offer(offer)
