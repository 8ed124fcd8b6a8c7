"""Guided creation. Nothing reaches the table until the last step, which is one command."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.core.check import total
from engine.core.text import name_from
from engine.refusal import Refusal
from engine.wrm.character import creation
from engine.wrm.character.creation import Draft
from engine.wrm.character.derived import armor_penalty, defense, title
from engine.wrm.character.random_character import surprised
from engine.wrm.content import ATTRIBUTES
from engine.wrm.state import WrmTable
from saves.session import Reply, Session
from tui.dialogs.form import Field, Form, Values
from tui.screens.page import Page
from tui.tracker.stepping import Option, StepsPage
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, text
from tui.wrm.steps import STEPS, Steps


class CreationPage(StepsPage[WrmTable]):
    BINDINGS = [
        key("s,exclamation_mark", "surprise", "surprise me", "Surprise me: a whole character at random")
    ]

    def __init__(self, session: Session[WrmTable], table_page: Callable[[str], Page]) -> None:
        super().__init__(session, table_page)
        self.making = Steps(self.table, session.content, Draft())

    def place(self) -> str:
        return "new hero"

    def steps(self) -> Sequence[str]:
        return STEPS

    def options(self, step: str) -> list[Option]:
        return self.making.options(step)

    def title_of(self, step: str) -> str:
        return self.making.task(step)

    def faults(self) -> dict[str, str]:
        return creation.faults(self.table, self.making.content, self.making.draft)

    def untouched(self) -> bool:
        return self.making.draft == Draft()

    def sheet(self) -> list[Part]:
        table, draft = self.table, self.making.draft
        who = creation.born(table, self.making.content, draft)
        with suppress(Refusal):
            ctx = replace(self.session.context(), force=True)
            who = creation.outfitted(table, ctx, replace(draft, name=draft.name or "New")).table.roster()[-1]
        things = [f"{one.name}{f' x{one.count}' * (one.count > 1)}" for one in who.items.values()]
        things += [f"{one.name} x{one.count}" for one in who.counters.values() if one.name != "silver"]
        lists = {
            "Skills": [one.name for one in who.skills.values()],
            "Talents": [one.name for one in who.talents],
            "Spells": [one.name for one in who.spells.values()],
            "Gear": things,
        }
        return [
            (f"{draft.name}, {who.race}" if draft.name else who.race, "bold"),
            "  ".join(f"{title(table, one)} {draft.levels[one]}" for one in ATTRIBUTES),
            f"HP {who.hp}  Mana {who.mana}  Fate {who.fate}",
            f"Defense {total(defense(table, who))}  Armor penalty {total(armor_penalty(who))}",
            f"Silver {self.making.silver}",
            *(text((f"{name}: ", MUTED), ", ".join(names)) for name, names in lists.items() if names),
        ]

    def action_surprise(self) -> None:
        with self.refusals():
            self.making.draft = surprised(self.table, self.making.content, self.session.roller)
            self.surprised()

    def finish(self) -> None:
        def named(values: Values) -> str:
            line = replace(self.making.draft, name=name_from(values["name"])).line()
            self.session.validate(line)
            return line

        self.ask(Form("Last: a name", [Field("name", "Name", self.making.draft.name)], named), self.send)

    def played(self, reply: Reply, before: WrmTable) -> None:
        self.making.table = self.table
        if self.table.arrivals > before.arrivals:
            self.go(self.table_page(str(self.table.arrivals)))
        else:
            super().played(reply, before)
