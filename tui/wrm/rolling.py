"""What the table and the sheet share: the dialogs that roll, and the offer of Fate afterwards."""

from collections.abc import Sequence
from typing import cast

from textual.app import ComposeResult
from textual.content import Content

from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.state import AnyTable
from engine.wrm import fate
from engine.wrm.facts import facts
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.pages.table import TablePage
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, Painted, cell, clickable, short, text


class RollingPage(TablePage[AnyTable]):
    BINDINGS = [key("y", "fate", about="Spend the Fate point that is offered")]
    _hints: Sequence[fate.Hint] = ()

    @property
    def wrm(self) -> Session[WrmTable]:
        return cast(Session[WrmTable], self.session)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Painted(self._paint_hint, classes="line")

    def show(self) -> None:
        self._hints = fate.hints(self.wrm.table, self.session.context())
        super().show()

    def _paint_hint(self, width: int) -> Content:
        if not self._hints:
            return text()
        more = f" (and {len(self._hints) - 1} more)" * (len(self._hints) > 1)
        return cell(
            clickable(text(("y ", KEY), (self._hints[0].text + more, "bold $warning")), "screen.fate"), width
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._hints) if action == "fate" else super().check_action(action, parameters)

    def action_fate(self) -> None:
        if len(self._hints) == 1:
            self.send(self._hints[0].line)
        elif self._hints:
            self.ask(Menu("Spend Fate", [Item(one.text, one.line) for one in self._hints]), self.send)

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
