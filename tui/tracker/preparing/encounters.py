"""The page of prepared encounters."""

from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from engine.core.commands.grammar import spell
from engine.core.text import name_from
from engine.tracker.fight.encounters import describe_group, is_peaceful, standing_foes
from engine.tracker.roster.verbs import fallen_foes
from engine.tracker.scene import Scene
from engine.tracker.state import Encounter, GmTable, TrackerContent
from engine.words import counted, listed
from saves.session import Reply, Session
from tui.art.parts import heading
from tui.dialogs.books.article_view import ArticleView, article_of_monster
from tui.dialogs.form import Field, Form
from tui.dialogs.menu import Item, Menu
from tui.screens.page import WayBack
from tui.screens.table import TablePage
from tui.tracker import suggestions
from tui.tracker.adding import ask_whom_to_add
from tui.tracker.reminders import reminder
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, left_and_right, short, text
from tui.widgets.rows import Rows


class _Row(NamedTuple):
    """An encounter's own heading, or with a `group_number`, counted from 1, one of its groups of monsters."""

    encounter: Encounter
    group_number: int | None = None


def ways_to_start(scene: Scene, encounter: Encounter) -> list[Item[str]]:
    """List the commands that start an encounter, with each way to treat earlier foes, the likeliest first."""
    if scene.table.fight or is_peaceful(encounter):
        return [Item("Start", spell("start", encounter.name))]
    fallen = counted(len(fallen_foes(scene)), "fallen foe")
    others = listed((short(foe.name) for foe in standing_foes(scene)), most=2)
    about_others: dict[str, bool | None] = {"": None}
    if others:
        about_others = {f"without {others}": True, f"with {others} in it too": False}
    about_fallen: dict[str, bool | None] = {"": None}
    if fallen_foes(scene):
        about_fallen = {f"and clear away {fallen}": True, f"and keep {fallen}": None}
    ways = []
    for others_words, alone in about_others.items():
        for fallen_words, clear in about_fallen.items():
            title = " ".join(filter(None, ["Start", others_words, fallen_words]))
            ways.append(Item(title, spell("start", encounter.name, alone=alone, clear=clear)))
    return ways


class EncountersPage(TablePage[GmTable, TrackerContent]):
    DEFAULT_CSS = """
    EncountersPage #board { padding: 1 1 0 1; }
    EncountersPage #article { width: 3fr; height: 100%; padding: 0 0 0 3; }
    """
    HAS_GM = True
    HELP = (
        "Starting an encounter copies its monsters to the table and begins the fight. It can be used again."
    )
    BINDINGS = [
        key("enter", "start", "start", "Start the selected encounter"),
        key("O,shift+o", "forecast", "odds", "Odds of this encounter: will it kill the party?"),
        key("n", "new", "new encounter", "Prepare a new encounter"),
        key("a", "add_monsters", "add foes", "Add monsters to the selected encounter"),
        key("x,delete", "discard", "delete", "Delete the selected encounter or line"),
        key("escape", "back", "back", "Back to the table"),
    ]

    def __init__(self, session: Session[GmTable, TrackerContent], way_back: WayBack) -> None:
        super().__init__(session)
        self._way_back = way_back
        self._listed: list[_Row] = []
        when_empty = "Nothing is prepared. Press n to prepare an encounter."
        self.add_class("wide")
        self.rows = Rows(self._paint_row, partial(heading, "ENCOUNTERS"), when_empty)
        self._monster = ArticleView(session)

    def place(self) -> str:
        return "encounters"

    def body(self) -> ComposeResult:
        yield Across(self.rows, self._monster, id="board")

    @property
    def _selected(self) -> _Row:
        return self._listed[self.rows.cursor]

    def show(self) -> None:
        self._listed = []
        for _, encounter in sorted(self.table.encounters.items()):
            self._listed.append(_Row(encounter))
            self._listed += [_Row(encounter, number) for number in range(1, len(encounter.groups) + 1)]
        self.rows.show(len(self._listed))
        self.on_rows_moved()
        super().show()

    def on_rows_moved(self) -> None:
        """Show the selected monster against the party. An encounter's heading stands for its first."""
        if not self._listed or not self._selected.encounter.groups:
            self._monster.show(None, None)
            return
        monster = self._selected.encounter.groups[(self._selected.group_number or 1) - 1].monster
        self._monster.show(article_of_monster(self.session, monster, "bestiary"), monster)

    def played(self, reply: Reply, before: GmTable) -> None:
        if self.table.arrivals > before.arrivals:
            self._go_to_the_fight(reply, before)
            return
        super().played(reply, before)
        for index, row in enumerate(self._listed):
            if row.encounter not in before.encounters.values():
                self.rows.show(len(self._listed), index)
                self.on_rows_moved()
                return

    def _go_to_the_fight(self, reply: Reply, before: GmTable) -> None:
        scene: Scene = Scene(self.table, self.session.context())
        page = self._way_back("")
        if notice := " ".join([*reply.remarks, reminder(scene, before, reply.events)]).strip():
            page.show_notice(notice)
        self.switch_to(page)

    def _paint_row(self, index: int, width: int) -> Content:
        row = self._listed[index]
        if row.group_number is None:
            return text((row.encounter.name, "bold"))
        group = row.encounter.groups[row.group_number - 1]
        return left_and_right(f"  {describe_group(group)}", (f"{group.monster.hp} hp", MUTED), width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("start", "forecast", "add_monsters", "discard"):
            return bool(self._listed)
        return super().check_action(action, parameters)

    def _ask_for_monsters(self, encounter_name: str) -> None:
        title = f"Monsters for {short(encounter_name, 40)}"
        suggest = partial(suggestions.foes, self.session, encounter=encounter_name)
        ask_whom_to_add(self, title, suggestions.MONSTER_HINT, suggest)

    def action_new(self) -> None:
        form = Form("New encounter", [Field("name", "Name")], lambda values: name_from(values["name"]))
        self.ask(form, self._ask_for_monsters)

    def action_add_monsters(self) -> None:
        self._ask_for_monsters(self._selected.encounter.name)

    def action_start(self) -> None:
        encounter = self._selected.encounter
        ways = ways_to_start(Scene(self.table, self.session.context()), encounter)
        if len(ways) == 1:
            self.send(ways[0].value)
        else:
            self.ask(Menu(f"Start {short(encounter.name, 40)}", ways), self.send)

    def action_forecast(self) -> None:
        from tui.tracker.preparing.forecast import ForecastPage

        come_back = partial(EncountersPage, self.session, self._way_back)
        self.switch_to(ForecastPage(self.session, self._selected.encounter.name, come_back))

    def action_discard(self) -> None:
        row = self._selected
        if row.group_number is None:
            self.send(spell("unprepare", row.encounter.name))
        else:
            self.send(spell("unprepare", row.encounter.name, row.group_number))

    def action_back(self) -> None:
        self.switch_to(self._way_back(""))
