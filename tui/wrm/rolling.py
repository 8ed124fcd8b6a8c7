"""What the table and the sheet share: the dialogs that roll."""

from collections.abc import Sequence
from typing import cast

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from engine.wrm.sheet.facts import facts
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.tracker.hints import HintPage
from tui.widgets.keybar import key
from tui.widgets.paint import short


class RollingPage(HintPage):
    BINDINGS = [
        key("H,shift+h", "form('hazard')", about="Hazard: a fall, fire, drowning or poison"),
        key("Y,shift+y", "form('fate')", about="Spend Fate"),
        key("z", "reload", about="Reload"),
        key("A,shift+a", "advance", about="Advance: one gain of the GM's granting"),
    ]

    @property
    def wrm(self) -> Session[WrmTable]:
        return cast(Session[WrmTable], self.session)

    def attack(self, attackers: list[Hero], targets: list[Hero], weapon: str = "") -> None:
        from tui.wrm.attack_form import AttackForm

        with self.refusals():
            if not targets:
                raise Illegal("There is nobody to attack. Add a foe first.")
            self.ask(AttackForm(self.wrm, attackers, targets, weapon).dialog(), self.send)

    def cast(self, who: Hero, pointed: Sequence[Hero], name: str = "") -> None:
        from tui.wrm.cast_form import CastForm

        def chosen(key: str) -> None:
            self.ask(CastForm(self.wrm, who, who.spells[key], pointed).dialog(), self.send)

        book = sorted(who.spells.items(), key=lambda pair: (pair[1].circle, pair[0]))
        if name or len(book) == 1:
            chosen(hyphenated(name) or book[0][0])
        elif book:
            items = [Item(one.name, key, facts(one, self.wrm.table.rules, priced=False)) for key, one in book]
            self.ask(Menu(f"{short(who.name)}'s spell book", items), chosen)
        else:
            self.saying(f"{who.name} knows no spells. Give one with g, or buy one from the sheet.")

    def check(self, rollers: list[Hero], what: str = "") -> None:
        from tui.wrm.check_form import CheckForm

        self.ask(CheckForm(self.wrm, rollers, what).dialog(), self.send)

    def action_reload(self) -> None:
        self.send(spell("reload", self.in_hand()[0]))

    def action_advance(self) -> None:
        (who,) = (one for one in self.table.roster() if one.name == self.in_hand()[0])
        ctx = self.session.context()
        scene = Scene(self.table, ctx)
        sheet = scene.game.views.sheet(scene, who)
        items = [
            Item(one.title.removeprefix("Advance: ").capitalize(), one, line.value and f"now {line.value}")
            for line in sheet
            for one in line.offers
            if one.verb == "advance"
        ]
        if who.pc:
            self.ask(Menu(f"{short(who.name)} advances", items), self.take_up)
        else:
            self.saying(f"{who.name} is no hero. Select one who is.")

    def take_up(self, offer: Offer) -> None:
        if offer.verb != "advance" or not offer.asks:
            super().take_up(offer)
            return
        who, gain = offer.given["who"], offer.given["gain"]
        entries = getattr(self.session.content, f"{gain}s").values()
        items = [Item(one.name, one.name, one.about) for one in entries if not getattr(one, "racial", False)]
        self.ask(Menu(f"A new {gain}", items), lambda name: self.send(spell("advance", who, gain, name)))
