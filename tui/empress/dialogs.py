"""The dialogs and pages that the table and the sheet both open. Each is imported when it is first wanted."""

from collections.abc import Iterable, Sequence

from engine.core.commands.offer import Offer
from engine.empress.character.choices import still_open
from engine.empress.character.derived import xp, xp_needed
from engine.empress.character.levels import gains_levels, may_level_up
from engine.empress.content import EmpressContent
from engine.empress.magic import spellbook
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.sheet.magic import casting_cost, is_ready
from engine.empress.sheet.spell_words import in_brief
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.words import counted
from tui.dialogs.dialog import Confirm
from tui.dialogs.menu import Item, Menu
from tui.empress import menus
from tui.screens.page import Page, WayBack
from tui.screens.table import TablePage
from tui.widgets.paint import short


def _in_words(characters: Sequence[Adventurer]) -> str:
    return short(", ".join(who.name for who in characters), 40)


class EmpressDialogs:
    """Asks on a page's behalf, and has the page send the command that results."""

    def __init__(self, page: TablePage[EmpressTable, EmpressContent], way_back: WayBack) -> None:
        """`way_back` makes the page anew, after a level-up has taken its place."""
        self._page = page
        self._session = page.session
        self._way_back = way_back

    @property
    def _table(self) -> EmpressTable:
        return self._session.table

    # Menus

    def rolls(self, rollers: Sequence[Adventurer]) -> None:
        scene = EmpressScene(self._table, self._session.context())
        names = _in_words(rollers)
        self._menu(f"Roll for {names}", menus.rolls(scene, rollers), names)

    def manoeuvres(self, chosen: Sequence[Adventurer]) -> None:
        names = _in_words(chosen)
        offers = menus.manoeuvres(self._table, self._session.content, chosen)
        self._menu(f"Manoeuvre by {names}", offers, names)

    def hazards(self, victims: Sequence[Adventurer]) -> None:
        names = _in_words(victims)
        self._menu(f"Hazard for {names}", menus.hazards(self._table, self._session.content, victims), names)

    def magic(self, chosen: Sequence[Adventurer]) -> None:
        names = _in_words(chosen)
        self._menu(f"Magic by {names}", menus.magic(self._table, chosen[0]), names)

    def party(self) -> None:
        self._menu("The party", menus.party(self._table))

    def _menu(self, heading: str, offers: Iterable[Offer], for_whom: str = "") -> None:
        def accept_offer(offer: Offer) -> None:
            if offer.verb == "store" and offer.asks:
                from tui.empress.storing import SpellsToStore

                ticks = SpellsToStore(self._session, offer)
                self._page.ask(ticks, lambda spells: self._page.send(ticks.line_for(spells)))
                return
            if not offer.asks:
                self._page.accept_offer(offer)
                return
            title = offer.title
            if for_whom and "who" not in offer.asks:
                title += f": {for_whom}"
            self._page.open_form(offer.verb, dict(offer.given), offer.asks, title)

        items = [Item(offer.title, offer, offer.note, offer.kind) for offer in offers]
        self._page.ask(Menu(heading, items), accept_offer)

    # Attacks and spells

    def attack(
        self,
        attackers: Sequence[Adventurer],
        targets: Sequence[Adventurer],
        weapon: str = "",
        pointed_at: Adventurer | None = None,
    ) -> None:
        from tui.empress.attack_form import EmpressAttackForm

        with self._page.showing_refusals():
            form = EmpressAttackForm(self._session, attackers, targets, weapon)
            self._page.ask(form.dialog_for(pointed_at), self._page.send)

    def cast(
        self, caster: Adventurer, pointed_at: Sequence[Adventurer] = (), among: Sequence[KnownSpell] = ()
    ) -> None:
        """Ask how to cast a spell, and first which: one of those in `among`, or else any that they know."""
        table = self._table

        def ready_ones_first(known: KnownSpell) -> tuple[bool, int, str]:
            return not is_ready(table, caster, known), known.spell.level, known.key

        def item(known: KnownSpell) -> Item[KnownSpell]:
            cost = casting_cost(table, caster, known)
            kind = "Ready" if is_ready(table, caster, known) else "Not stored"
            if not caster.able:
                kind = f"Cannot be cast while {caster.status}"
            spell = spellbook.with_gm_changes(table, known).spell
            effect = in_brief(spell, spellbook.caster_level(caster, Casting(known)))
            note = ", ".join(filter(None, (f"level {spell.level}", cost, effect)))
            return Item(spell.name, known, note, kind)

        book = among or sorted(caster.spells, key=ready_ones_first)
        if len(book) == 1:
            self._ask_how_to_cast(caster, book[0], pointed_at)
        elif book:
            menu = Menu(f"{short(caster.name)}'s spells", [item(known) for known in book])
            self._page.ask(menu, lambda known: self._ask_how_to_cast(caster, known, pointed_at))
        elif spellbook.magician_classes(table.rules, caster):
            self._page.show_notice(f"{caster.name} knows no spells yet. C learns one, and g gives one.")
        else:
            self._page.show_notice(f"{caster.name} is no magician. Anyone can work a cantrip, with C.")

    def _ask_how_to_cast(
        self, caster: Adventurer, known: KnownSpell, pointed_at: Sequence[Adventurer]
    ) -> None:
        from tui.empress.cast_form import CastForm

        def send(line: str) -> None:
            if known.spell.restores:
                question = "If the patient fails the save, they die on the spot. Cast it?"
                self._page.ask(Confirm(known.spell.name, question), lambda _: self._page.send(line))
            else:
                self._page.send(line)

        self._page.ask(CastForm(self._session, caster, known, pointed_at).dialog(), send)

    # Advancing

    def advance(self, who: Adventurer) -> None:
        """Gain a level if one is due, and otherwise make any choices that are open."""
        if may_level_up(self._table, who):
            self.level_up(who)
        else:
            self.make_open_choices(who)

    def level_up(self, who: Adventurer) -> None:
        if may_level_up(self._table, who):
            self._go_to_steps(who, gains_level=True)
        else:
            self._say_why_no_level(who)

    def make_open_choices(self, who: Adventurer) -> None:
        open_choices = still_open(self._table, who).keys()
        if open_choices - {"scar"}:
            self._go_to_steps(who, gains_level=False)
        elif open_choices:
            self.place_lost_point(who)
        elif not self.spend_spell_levels(who):
            self._say_why_no_level(who)

    def place_lost_point(self, who: Adventurer) -> None:
        self._menu(f"{short(who.name)} pulled through, but loses a point for good", menus.lost_point(who))

    def spend_spell_levels(self, who: Adventurer) -> bool:
        """Ask what a magician's unspent spell levels go to. Return False if they would pay for nothing."""
        rules = self._table.rules
        offers = list(menus.spending_spell_levels(self._table, self._session.content, who))
        if not offers:
            return False
        left = spellbook.spell_levels_to_spend(rules, who)
        self._menu(f"{short(who.name)} has {counted(left, 'spell level')} to spend", offers, short(who.name))
        return True

    def _go_to_steps(self, who: Adventurer, gains_level: bool) -> None:
        from tui.empress.choosing.level_up import LevelUpPage

        def spend_spell_levels(page: Page, advanced: Adventurer) -> None:
            assert isinstance(page, TablePage)
            EmpressDialogs(page, self._way_back).spend_spell_levels(advanced)

        self._page.switch_to(LevelUpPage(self._session, self._way_back, who, gains_level, spend_spell_levels))

    def _say_why_no_level(self, who: Adventurer) -> None:
        if not gains_levels(who):
            self._page.show_notice(f"{who.name} gains no levels.")
            return
        level = who.level + 1
        needed = xp_needed(self._table, who, level)
        self._page.show_notice(
            f"{who.name} has {xp(who)} of the {needed} XP for level {level}. P at the table awards XP."
        )
