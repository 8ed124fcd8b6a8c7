"""The sheet, from which a character rolls, casts and levels up."""

from functools import cached_property

from engine.core.commands.offer import Offer
from engine.empress.content import EmpressContent
from engine.empress.magic.spellbook import find_known_spell
from engine.empress.state import Adventurer, EmpressTable
from tui.empress.dialogs import EmpressDialogs
from tui.empress.keys import SHARED_KEYS, anyone_can_advance
from tui.tracker.sheet.page import SheetPage


class EmpressSheet(SheetPage[EmpressTable, Adventurer, EmpressContent]):
    BINDINGS = [*SHARED_KEYS]

    @cached_property
    def dialogs(self) -> EmpressDialogs:
        return EmpressDialogs(self, self.reopened)

    @property
    def spare_keys(self) -> tuple[str, ...]:
        if anyone_can_advance(self.table):
            return "manoeuvres", "magic", "attack"
        return "manoeuvres", "magic", "advance"

    def accept_offer(self, offer: Offer) -> None:
        match offer.verb:
            case "attack":
                self.dialogs.attack([self.who], self.possible_targets(), str(offer.given["with_"]))
            case "cast":
                known = find_known_spell(self.who, str(offer.given["spell"]), str(offer.given["as_"]))
                self.dialogs.cast(self.who, among=known)
            case "level":
                self.dialogs.level_up(self.who)
            case "choose" if "scar" in offer.asks:
                self.dialogs.place_lost_point(self.who)
            case "choose" if "scar" not in offer.given:
                self.dialogs.make_open_choices(self.who)
            case _:
                super().accept_offer(offer)

    def action_attack(self) -> None:
        self.dialogs.attack([self.who], self.possible_targets())

    def action_cast(self) -> None:
        self.dialogs.cast(self.who)

    def action_rolls(self) -> None:
        self.dialogs.rolls([self.who])

    def action_manoeuvres(self) -> None:
        self.dialogs.manoeuvres([self.who])

    def action_magic(self) -> None:
        self.dialogs.magic([self.who])

    def action_hazards(self) -> None:
        self.dialogs.hazards([self.who])

    def action_spend_luck(self) -> None:
        self.open_form("luck")

    def action_advance(self) -> None:
        self.dialogs.advance(self.who)
