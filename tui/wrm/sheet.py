"""The sheet, from which a character rolls, shops and advances."""

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.wrm.character.derived import title
from engine.wrm.character.gear import price_of
from engine.wrm.sheet.facts import facts
from tui.dialogs.menu import Item, Menu
from tui.tracker.sheet import SheetPage
from tui.widgets.keybar import key
from tui.wrm.rolling import RollingPage


class WrmSheet(RollingPage, SheetPage):
    BINDINGS = [
        key("a", "attack", "attack", "Attack"),
        key("c", "cast", "cast", "Cast a spell"),
        key("s", "check", "roll", "Roll a check"),
        key("A,shift+a", "advance", "advance", "Advance: one gain of the GM's granting"),
        key("dollar_sign", "shop", "buy", "Buy gear or spells", shown="$"),
    ]

    def take_up(self, offer: Offer) -> None:
        given = offer.given
        if offer.verb == "attack":
            self.attack([self.who], self.others(), given["with_"])
        elif offer.verb == "cast":
            self.cast(self.who, (), given["spell"])
        elif offer.verb == "check":
            self.check([self.who], given.get("skill") or title(self.wrm.table, given["attribute"]))
        elif offer.verb == "buy":
            self.action_shop()
        else:
            super().take_up(offer)

    def action_attack(self) -> None:
        self.attack([self.who], self.others())

    def action_cast(self) -> None:
        self.cast(self.who, ())

    def action_check(self) -> None:
        self.check([self.who])

    def action_shop(self) -> None:
        table = self.wrm.table
        wares = [(one, price_of(table, one)) for one in self.session.content.wares().values()]
        items = [
            Item(f"{price:>3}  {one.name}", one.name, facts(one, table.rules, False) or one.about)
            for one, price in wares
            if price
        ]
        self.ask(
            Menu(f"Buy, with {self.who.silver} silver", items),
            lambda name: self.send(spell("buy", self.who.name, name)),
        )
