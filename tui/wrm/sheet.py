"""The sheet, from which a character rolls, shops and advances."""

from functools import cached_property

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.wrm.character.derived import attribute_title
from engine.wrm.content import ATTRIBUTES, WrmContent
from engine.wrm.state import Hero, WrmTable
from tui.tracker.sheet.page import SheetPage
from tui.widgets.keybar import key
from tui.wrm.dialogs import WrmDialogs
from tui.wrm.keys import SHARED_KEYS


class WrmSheet(SheetPage[WrmTable, Hero, WrmContent]):
    BINDINGS = [
        key("a", "attack", "attack", "Attack"),
        key("c", "cast", "cast", "Cast a spell"),
        key("s", "check", "roll", "Roll a check"),
        key("A,shift+a", "advance", "advance", "Advance: one gain of the GM's granting"),
        key("dollar_sign", "shop", "buy", "Buy gear or spells", shown="$"),
        *SHARED_KEYS,
    ]

    @cached_property
    def dialogs(self) -> WrmDialogs:
        return WrmDialogs(self, self.reopened)

    def accept_offer(self, offer: Offer) -> None:
        match offer.verb:
            case "attack":
                self.dialogs.attack([self.who], self.possible_targets(), str(offer.given["with_"]))
            case "cast":
                self.dialogs.cast(self.who, spell_name=str(offer.given["spell"]))
            case "check":
                self.dialogs.check([self.who], self._what_is_checked(offer))
            case "buy":
                self.dialogs.shop(self.who)
            case "advance" if offer.asks:
                self.dialogs.advance(self.who, "skill" if offer.given["gain"] == "skill" else "talent")
            case _:
                super().accept_offer(offer)

    def _what_is_checked(self, offer: Offer) -> str:
        if offer.given.get("skill"):
            return str(offer.given["skill"])
        titles = {str(attribute): attribute_title(self.table, attribute) for attribute in ATTRIBUTES}
        return titles[str(offer.given["attribute"])]

    def action_attack(self) -> None:
        self.dialogs.attack([self.who], self.possible_targets())

    def action_cast(self) -> None:
        self.dialogs.cast(self.who)

    def action_check(self) -> None:
        self.dialogs.check([self.who])

    def action_advance(self) -> None:
        self.dialogs.advance(self.who)

    def action_shop(self) -> None:
        self.dialogs.shop(self.who)

    def action_reload(self) -> None:
        self.send(spell("reload", self.who.name))
