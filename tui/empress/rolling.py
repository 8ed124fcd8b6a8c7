"""What the table and the sheet share: the dialogs that roll, and the way to the level-up screen."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from engine.core.commands.offer import Offer
from engine.empress.character import choices
from engine.empress.character.derived import level_due, xp, xp_needed
from engine.empress.magic import spellbook
from engine.empress.sheet.magic import price
from engine.empress.state import Adventurer, EmpressTable, KnownSpell
from engine.refusal import Illegal
from saves.session import Session
from tui.dialogs.dialog import Confirm
from tui.dialogs.menu import Item, Menu
from tui.empress import menus
from tui.screens.page import Page
from tui.tracker.hints import HintPage
from tui.widgets.keybar import key
from tui.widgets.paint import short


class RollingPage(HintPage):
    BINDINGS = [
        key("a", "strike", "attack", "Attack, with the chance against each target"),
        key("c", "spell_book", "cast", "Cast a spell, with its price shown first"),
        key("s", "rolls", "roll", "Roll a save, check, skill, shock, Luck test or reaction"),
        key("z", "manoeuvres", "manoeuvre", "Stance, aim, load, run, pull away, change weapons"),
        key("C,shift+c", "magic", about="Store spells, work a cantrip, learn a spell, make a focus"),
        key("H,shift+h", "hazards", about="Hazard: a shock, fall, poison, drug or disease"),
        key("Y,shift+y", "spend", about="Spend any Luck on their latest roll"),
        key("A,shift+a", "advance", "advance", about="Level up, promote a survivor, or make open choices"),
    ]

    @property
    def advancing(self) -> bool:
        table = self.empress.table
        return any(
            one.pc and not one.lost and (level_due(table, one) or choices.still_open(table, one))
            for one in table.present("party")
        )

    @property
    def empress(self) -> Session[EmpressTable]:
        return cast(Session[EmpressTable], self.session)

    def chosen(self) -> list[Adventurer]:
        return [one for name in self.in_hand()[1] for one in self.table.roster() if one.name == name]

    def come_back(self) -> Callable[[str], Page]:
        raise NotImplementedError

    def offer(self, heading: str, items: Iterable[Item[Offer]]) -> None:
        names = short(", ".join(one.name for one in self.chosen()), 40)

        def picked(offer: Offer) -> None:
            if offer.asks:
                self.fill_in(
                    offer.verb,
                    offer.given,
                    offer.asks,
                    f"{offer.title}: {names}" if "{}" in heading and "who" not in offer.asks else offer.title,
                )
            else:
                self.take_up(offer)

        self.ask(Menu(heading.replace("{}", names), list(items)), picked)

    def action_rolls(self) -> None:
        self.offer("Roll for {}", menus.rolls(self.empress, self.chosen()))

    def action_manoeuvres(self) -> None:
        self.offer("Manoeuvre by {}", menus.manoeuvres(self.empress.table, self.chosen()))

    def action_hazards(self) -> None:
        self.offer("Hazard for {}", menus.hazards(self.empress, self.chosen()))

    def action_magic(self) -> None:
        self.offer("Magic by {}", menus.magic(self.empress.table, self.chosen()[0]))

    def action_spend(self) -> None:
        self.fill_in("luck")

    def attack(self, attackers: list[Adventurer], targets: list[Adventurer], weapon: str = "") -> None:
        from tui.empress.attack_form import AttackForm

        with self.refusals():
            if not targets:
                raise Illegal("There is nobody to attack. Add a foe first.")
            self.ask(AttackForm(self.empress, attackers, targets, weapon).dialog(), self.send)

    def cast(self, who: Adventurer, pointed: Sequence[Adventurer], book: Sequence[KnownSpell] = ()) -> None:
        from tui.empress.cast_form import CastForm

        def chosen(known: KnownSpell) -> None:
            def confirmed(line: str) -> None:
                risk = Confirm(
                    known.spell.name, "If the patient fails the save, they die on the spot. Cast it?"
                )
                self.ask(risk, lambda _: self.send(line)) if known.spell.restores else self.send(line)

            self.ask(CastForm(self.empress, who, known, pointed).dialog(), confirmed)

        table = self.empress.table
        book = book or sorted(
            who.spells, key=lambda one: (price(table, who, one) == "not stored", one.spell.level, one.key)
        )
        if len(book) == 1:
            chosen(book[0])
        elif book:
            items = [
                Item(one.spell.name, one, f"level {one.spell.level}, {price(table, who, one)}")
                for one in book
            ]
            self.ask(Menu(f"{short(who.name)}'s spells", items), chosen)
        elif spellbook.traditions(table.rules, who):
            self.saying(f"{who.name} knows no spells yet. C learns one, and g gives one.")
        else:
            self.saying(f"{who.name} is no magician. Anyone can work a cantrip, with C.")

    def action_advance(self, levelling: bool | None = None) -> None:
        from tui.empress.level_up import LevelUpPage

        who, table = self.chosen()[0], self.empress.table
        due = who.pc and not who.lost and (level_due(table, who) or not who.level)
        open_ = choices.still_open(table, who).keys()
        if due and levelling is not False:
            self.go(LevelUpPage(self.empress, self.come_back(), who, levelling=True))
        elif open_ - {"scar"} and not levelling:
            self.go(LevelUpPage(self.empress, self.come_back(), who, levelling=False))
        elif open_ and not levelling:
            self.fill_in("choose", {"who": who.name}, ("scar",))
        elif who.pc and not who.lost:
            self.saying(
                f"{who.name} has {xp(who)} of the {xp_needed(table, who, who.level + 1)} XP for level "
                f"{who.level + 1}. P at the table awards XP."
            )
        else:
            self.saying(f"{who.name} gains no levels.")
