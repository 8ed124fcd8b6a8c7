"""Guided creation. Nothing reaches the table until the last step, which is one command."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from engine.core.text import name_from
from engine.refusal import Refusal
from engine.wrm import creation
from engine.wrm.creation import Draft
from engine.wrm.derived import armor_penalty, defense, title, total
from engine.wrm.rules import ATTRIBUTES
from engine.wrm.state import WrmTable
from engine.wrm.surprise import surprised
from saves.session import Reply, Session
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.pages.page import Page
from tui.pages.table import TablePage
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Painted, Part, apart, clickable, lines, text
from tui.widgets.rows import Rows
from tui.wrm.steps import STEPS, Option, Steps


class CreationPage(TablePage[WrmTable]):
    HELP = (
        "Go through the steps in any order: the sheet beside them follows. "
        "A later choice that an earlier one has made illegal is kept, and marked ✗ until you mend it."
    )
    BINDINGS = [
        key("space", "pick", "choose", "Choose it, or take it off"),
        key("right,plus,equals_sign", "change(1)", "less or more", "One more, or one fewer", shown="←→"),
        Binding("left,minus", "change(-1)", show=False),
        key("enter", "forward", "next step", "The next step"),
        Binding("tab", "step(1)", show=False),
        key("shift+tab,backspace", "step(-1)", "back", "The step before", shown="⇧tab"),
        key("s", "surprise", "surprise me", "Surprise me: a whole character at random"),
        key("f", "finish", "finish", "Finish: name the character and join the party"),
        key("escape", "back", "leave", "Leave without making a character"),
    ]

    def __init__(self, session: Session[WrmTable], table_page: Callable[[str], Page]) -> None:
        super().__init__(session)
        self.add_class("wide")
        self._table_page, self._step = table_page, 0
        self.steps = Steps(self.table, session.context().content, Draft())
        self._options: list[Option] = []
        self._faults: dict[str, str] = {}
        self._visited = {0}
        self.rows = Rows(self._row, title="Choices")
        self.rows.add_class("half")

    @property
    def step(self) -> str:
        return STEPS[self._step]

    def place(self) -> str:
        return "new character"

    def body(self) -> ComposeResult:
        yield Painted(self._paint_steps, id="steps")
        yield Horizontal(
            self.rows, Painted(self._paint_sheet, id="explained", classes="box", title="Sheet"), id="board"
        )
        yield Painted(self._paint_about, id="about")

    def show(self) -> None:
        self._options = self.steps.options(self.step)
        self._faults = creation.faults(self.table, self.steps.content, self.steps.draft)
        self.rows.border_title = Content(self.steps.task(self.step))
        self.rows.show(len(self._options))
        super().show()

    def on_rows_moved(self) -> None:
        self.saying("")
        super().show()

    def _paint_steps(self, width: int) -> Content:
        def named(place: int, step: str) -> Content:
            mark = "" if place not in self._visited else "✗ " if step in self._faults else "✓ "
            style = (
                "bold reverse" if place == self._step else "$error" if mark == "✗ " else "" if mark else MUTED
            )
            return clickable(
                (f" {mark * (place != self._step)}{step.title()} ", style),
                f"screen.step({place - self._step})",
            )

        return text(*(named(place, step) for place, step in enumerate(STEPS)))

    def _row(self, index: int, width: int) -> Content:
        one = self._options[index]
        box = (
            ""
            if self.step == "attributes"
            else "[✗] "
            if one.taken and one.barred
            else f"[{'✓' if one.taken == 1 else one.taken or ' '}] "
        )
        style = (
            "$error"
            if one.taken and one.barred
            else "bold $success"
            if one.taken
            else MUTED
            if one.barred
            else ""
        )
        return apart(
            (box + one.label, style), (one.value, "" if self.step == "attributes" else MUTED), width - 1
        )

    def _paint_about(self, width: int) -> Content:
        if not self._options:
            return text()
        one = self._options[self.rows.cursor]
        return text((f"✗ {one.barred} " * bool(one.barred), "$warning"), one.about)

    def _paint_sheet(self, width: int) -> Content:
        table, draft = self.table, self.steps.draft
        who = creation.born(table, self.steps.content, draft)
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
        rows: list[Part] = [
            (f"{draft.name}, {who.race}" if draft.name else who.race, "bold"),
            "  ".join(f"{title(table, one)} {draft.levels[one]}" for one in ATTRIBUTES),
            f"HP {who.hp}  Mana {who.mana}  Fate {who.fate}",
            f"Defense {total(defense(table, who))}  Armor penalty {total(armor_penalty(who))}",
            f"Silver {self.steps.silver}",
            *(text((f"{name}: ", MUTED), ", ".join(names)) for name, names in lists.items() if names),
        ]
        wrong = [
            fault for step, fault in self._faults.items() if STEPS.index(step) in self._visited - {self._step}
        ]
        return lines([*rows, *((f"✗ {fault}", "$error") for fault in wrong)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        counts = self.step in ("attributes", "shopping")
        return {"send": False, "overrule": False, "pick": self.step != "attributes", "change": counts}.get(
            action, True
        )

    def action_change(self, by: int) -> None:
        one = self._options[self.rows.cursor]
        if by > 0 and one.barred:
            self.saying(f"✗ {one.barred}", "$error")
        else:
            one.change(by)
            self.saying("")
            self.show()

    def action_pick(self) -> None:
        self.action_change(-1 if self._options[self.rows.cursor].taken else 1)

    on_rows_chosen = action_pick

    def action_step(self, by: int) -> None:
        self._step = (self._step + by) % len(STEPS)
        self._visited.add(self._step)
        self.rows.cursor = next((n for n, one in enumerate(self.steps.options(self.step)) if one.taken), 0)
        self.saying("")
        self.show()

    def action_forward(self) -> None:
        one = self._options[self.rows.cursor]
        if self.step in ("race", "talent") and not one.taken:
            self.action_change(1)
            if one.barred:
                return
        self.action_finish() if self._step == len(STEPS) - 1 else self.action_step(1)

    def action_surprise(self) -> None:
        with self.refusals():
            self.steps.draft = surprised(self.table, self.steps.content, self.session.roller)
            self._visited = set(range(len(STEPS)))
            self.action_step(len(STEPS) - 1 - self._step)
            self.saying("Enter keeps this character, and s makes another. You can change anything.")

    def action_finish(self) -> None:
        self._visited = set(range(len(STEPS)))
        for step, fault in self._faults.items():
            self.action_step(STEPS.index(step) - self._step)
            self.saying(f"✗ {fault}", "$error")
            return

        def named(values: Values) -> str:
            line = replace(self.steps.draft, name=name_from(values["name"])).line()
            self.session.vet(line)
            return line

        self.ask(Form("Last: a name", [Field("name", "Name", self.steps.draft.name)], named), self.send)

    def played(self, reply: Reply, before: WrmTable) -> None:
        self.steps.table = self.table
        if self.table.arrivals > before.arrivals:
            self.go(self._table_page(str(self.table.arrivals)))
        else:
            super().played(reply, before)

    def action_back(self) -> None:
        if self.steps.draft == Draft():
            self.go(self._table_page(""))
        else:
            self.ask(
                Confirm("Leave", "Throw this unfinished character away?"),
                lambda _: self.go(self._table_page("")),
            )
