"""What the table and the sheet share: the dialogs that roll."""

from collections.abc import Sequence
from typing import cast

from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.wrm.facts import facts
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.tracker.hints import HintPage
from tui.widgets.paint import short


class RollingPage(HintPage):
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
