"""Gaining a level in any class, or making the choices that are still open."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.core.commands.grammar import spell
from engine.empress.character.derived import modifier
from engine.empress.state import Adventurer, EmpressTable
from saves.session import Reply, Session
from tui.empress.class_steps import ClassSteps
from tui.screens.page import Page
from tui.widgets.paint import short


class LevelUpPage(ClassSteps):
    def __init__(
        self,
        session: Session[EmpressTable],
        table_page: Callable[[str], Page],
        who: Adventurer,
        levelling: bool,
    ) -> None:
        super().__init__(session, lambda _: table_page(who.id))
        self.who, self.levelling = who, levelling
        self.draft.name = who.name
        if levelling:
            self.put("class", who.levels[-1].calling if who.levels else next(iter(self.table.rules.classes)))

    def place(self) -> str:
        return (
            f"{short(self.who.name)} {f'reaches level {self.who.level + 1}' if self.levelling else 'chooses'}"
        )

    def on_mount(self) -> None:
        self.call_later(self.action_step, 0)

    def steps(self) -> Sequence[str]:
        return ["class"] * self.levelling + self.class_steps()

    def command(self, options: dict[str, Any]) -> str:
        if not self.levelling:
            return spell("choose", self.who.name, **options)
        rest = {option: value for option, value in options.items() if option != "class"}
        return spell("level" if self.who.level else "promote", self.who.name, options["class"], **rest)

    def made_by(self, after: EmpressTable) -> Adventurer:
        who: Adventurer = after.characters[self.who.id]
        return (
            who
            if "mark" in self.draft.values
            else who.but(quirks=self.who.quirks, abilities=self.who.abilities)
        )

    def base(self) -> Adventurer:
        tried = self.tried(self.command(self.basics()))
        return self.who if isinstance(tried, str) else tried

    def faults(self) -> dict[str, str]:
        tried = self.tried(self.command(self.basics()))
        return {"class": tried} if self.levelling and isinstance(tried, str) else super().faults()

    def class_note(self, name: str) -> str:
        return f"{self.who.levels_in(name)} → {self.who.levels_in(name) + 1}"

    def free_spells(self) -> bool:
        return super().free_spells() and not self.who.levels_in(self.draft.values["class"])

    def chosen_in(self, step: str) -> dict[str, Any]:
        return {
            option: value
            for option, value in super().chosen_in(step).items()
            if option != "spells" or self.free_spells()
        }

    def hit_points(self) -> str:
        if not self.calling:
            return str(self.who.max_hp)
        by = modifier(self.table.rules, self.who, "toughness").value
        gain = f"d{self.calling.hit_die}{by:+}".removesuffix("+0")
        return f"{self.who.max_hp}+{gain}" if self.who.level else gain

    def untouched(self) -> bool:
        return self.draft.options().keys() <= {"class"}

    def finish(self) -> None:
        self.action_back() if self.untouched() and not self.levelling else self.send(self.line())

    def played(self, reply: Reply, before: EmpressTable) -> None:
        if self.table.characters.get(self.who.id) == self.who:
            # Dice were rolled, or the like, and the choices stand.
            self._tried.clear()
            super().played(reply, before)
        else:
            self.go(self.table_page("").saying(reply.text.replace("\n", " ")))
