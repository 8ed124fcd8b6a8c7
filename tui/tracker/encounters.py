"""Prepared encounters."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from engine.core.commands.grammar import spell
from engine.core.text import name_from
from engine.tracker.fight.encounters import in_words
from engine.tracker.scene import Scene
from engine.tracker.state import Encounter, GmTable
from saves.session import Reply, Session
from tui.dialogs.form import Field, Form
from tui.dialogs.prompt import Prompt
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.tracker import prompts
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, short, text
from tui.widgets.rows import Rows


class EncountersPage(TablePage[GmTable]):
    HAS_GM = True
    HELP = (
        "Starting an encounter copies its monsters to the table and begins the fight. It can be used again."
    )
    BINDINGS = [
        key("enter", "start", "start", "Start the selected encounter"),
        key("O,shift+o", "forecast", "odds", "Odds of this encounter: will it kill the party?"),
        key("n", "new", "new encounter", "Prepare a new encounter"),
        key("a", "more", "add monsters", "Add monsters to the selected encounter"),
        key("x,delete", "discard", "discard", "Discard the selected encounter or line"),
        key("escape", "back", "back", "Back to the table"),
    ]

    def __init__(self, session: Session[GmTable], table_page: Callable[[str], Page]) -> None:
        super().__init__(session)
        self._table_page = table_page
        self._lines: list[tuple[Encounter, int]] = []
        self.rows = Rows(
            self._row, empty="Nothing is prepared. Press n to prepare an encounter.", title="Encounters"
        )

    def place(self) -> str:
        return "encounters"

    def body(self) -> ComposeResult:
        yield self.rows

    def show(self) -> None:
        known = [one for _, one in sorted(self.table.encounters.items())]
        self._lines = [(one, line) for one in known for line in range(len(one.groups) + 1)]
        self.rows.show(len(self._lines))
        super().show()

    def played(self, reply: Reply, before: GmTable) -> None:
        if self.table.arrivals > before.arrivals:
            left_lying = any(
                map(Scene(self.table, self.session.context()).game.health.is_down, before.present("foes"))
            )
            self.go(self._table_page("").saying("X clears away the fallen of the last fight." * left_lying))
            return
        super().played(reply, before)
        changed = (n for n, (one, _) in enumerate(self._lines) if one not in before.encounters.values())
        self.rows.show(len(self._lines), next(changed, None))

    def _row(self, index: int, width: int) -> Content:
        encounter, line = self._lines[index]
        if not line:
            return text((encounter.name, "bold"))
        group = encounter.groups[line - 1]
        return text(
            "  ",
            cell(in_words(group), 30),
            (self.session.game.facts(group.monster, self.session.content), MUTED),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            bool(self._lines)
            if action in ("start", "forecast", "more", "discard")
            else super().check_action(action, parameters)
        )

    def _add_to(self, name: str) -> None:
        suggest = partial(prompts.monsters, self.table, self.session.context(), spell("prepare", name), "")
        hint = "a name, then any count and values: gob 4 hp=2d4 hidden"
        self.ask(Prompt(self.session, f"Monsters for {short(name, 40)}", hint, suggest), self.send)

    def action_new(self) -> None:
        self.ask(
            Form("New encounter", [Field("name", "Name")], lambda values: name_from(values["name"])),
            self._add_to,
        )

    def action_more(self) -> None:
        self._add_to(self._lines[self.rows.cursor][0].name)

    def action_start(self) -> None:
        self.send(spell("start", self._lines[self.rows.cursor][0].name))

    def action_forecast(self) -> None:
        from tui.tracker.forecast import ForecastPage

        back = partial(EncountersPage, self.session, self._table_page)
        self.go(ForecastPage(self.session, self._lines[self.rows.cursor][0].name, back))

    def action_discard(self) -> None:
        encounter, line = self._lines[self.rows.cursor]
        self.send(spell("unprepare", encounter.name, *filter(None, [line])))

    def action_back(self) -> None:
        self.go(self._table_page(""))
