"""The dialogs that the table and the sheet both open. Each form is imported when it is first wanted."""

from collections.abc import Sequence

from engine.core.commands.grammar import spell
from engine.core.text import hyphenated
from engine.wrm.character.advancement import Gain
from engine.wrm.character.gear import price_of
from engine.wrm.content import Gear, Spell, WrmContent
from engine.wrm.sheet.facts import facts
from engine.wrm.state import Hero, WrmTable
from tui.dialogs.menu import Item, Menu
from tui.screens.page import WayBack
from tui.screens.table import TablePage
from tui.widgets.paint import short


class WrmDialogs:
    """Asks on a page's behalf, and has the page send the command that results."""

    def __init__(self, page: TablePage[WrmTable, WrmContent], way_back: WayBack) -> None:
        self._page = page
        self._way_back = way_back
        self._session = page.session

    def attack(
        self,
        attackers: Sequence[Hero],
        targets: Sequence[Hero],
        weapon: str = "",
        pointed_at: Hero | None = None,
    ) -> None:
        from tui.wrm.attack_form import WrmAttackForm

        with self._page.showing_refusals():
            form = WrmAttackForm(self._session, attackers, targets, weapon)
            self._page.ask(form.dialog_for(pointed_at), self._page.send)

    def check(self, rollers: Sequence[Hero], what: str = "") -> None:
        from tui.wrm.check_form import CheckForm

        self._page.ask(CheckForm(self._session, rollers, what).dialog(), self._page.send)

    def cast(self, caster: Hero, pointed_at: Sequence[Hero] = (), spell_name: str = "") -> None:
        """Ask how to cast a spell, and first which one, unless it is named or they know only one."""
        from tui.wrm.cast_form import CastForm

        def ask_how(chosen: Spell) -> None:
            self._page.ask(CastForm(self._session, caster, chosen, pointed_at).dialog(), self._page.send)

        spell_ids = sorted(caster.spells, key=lambda spell_id: (caster.spells[spell_id].circle, spell_id))
        book = [caster.spells[spell_id] for spell_id in spell_ids]
        if spell_name:
            ask_how(caster.spells[hyphenated(spell_name)])
        elif len(book) == 1:
            ask_how(book[0])
        elif book:
            rules = self._session.table.rules
            items = []
            for known in book:
                note = facts(known, rules, priced=False).removeprefix(f"circle {known.circle}, ")
                items.append(Item(known.name, known, note, f"Circle {known.circle}"))
            self._page.ask(Menu(f"{short(caster.name)}'s spell book", items), ask_how)
        else:
            self._page.show_notice(
                f"{caster.name} knows no spells. Give one with g, or buy one from the sheet."
            )

    def shop(self, who: Hero) -> None:
        table = self._session.table
        items = []
        for name, kind, ware, about in self._session.content.gifts():
            if isinstance(ware, Gear | Spell) and (price := price_of(table, ware)):
                note = facts(ware, table.rules, priced=False) or about
                items.append(Item(name, name, f"{price:>4} silver  {note}", kind))
        menu = Menu(f"Buy, with {who.silver} silver", items)
        self._page.ask(menu, lambda name: self._page.send(spell("buy", who.name, name)))

    def advance(self, who: Hero, gain: Gain | None = None) -> None:
        from tui.wrm.advancing import AdvancePage

        if who.pc or gain:
            self._page.switch_to(AdvancePage(self._session, self._way_back, who, gain))
        else:
            self._page.show_notice(f"{who.name} is no hero. Select one who is.")
