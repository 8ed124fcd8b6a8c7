"""The adventure as a page of its own, where any place can be read without moving the party."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.events import PassageRead
from engine.tracker.adventure.fights import fight_at
from engine.tracker.adventure.lookup import Match
from engine.tracker.adventure.parsed import Place
from engine.tracker.adventure.verbs import the_adventure
from engine.tracker.maps.atlas import gm_map
from engine.tracker.maps.drawn import read_maps
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Reply, Session
from tui.art.parts import ACT_HERE, SUM, heading
from tui.dialogs.reader import PlainText
from tui.screens.page import Page
from tui.tracker.adventure.outlook import scene_of
from tui.tracker.adventure.place_text import PlaceText
from tui.tracker.adventure.search import Search
from tui.tracker.keys import CHOICE_KEY, GO_KEY, HOOK_KEY, ORACLE_KEY, READ_KEY, TABLES_KEY
from tui.tracker.story_page import StoryPage
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.paint import short, text
from tui.widgets.rows import Rows

_LEAST_LIST_WIDTH = 20
_LONG_REPORT = 150
"""A report of more characters than this does not fit in the notice of a small screen."""


class AdventurePage(StoryPage[GmTable, TrackerContent]):
    DEFAULT_CSS = """
    AdventurePage.wide #board { padding: 0 0 0 1; }
    AdventurePage.-tall #board { margin-top: 1; }
    """
    HELP = (
        "Reading a place here does not move the party, and the players see none of it. "
        "@ marks where the party is, and ✓ where it has been. "
        "Text with a bar beside it is read aloud, and h1 or h2 marks a hook. "
        "Edit the file in your own editor: the table takes up the changes, and keeps your progress."
    )
    BINDINGS = [
        READ_KEY,
        HOOK_KEY,
        key("enter", "enter", "go here", "Take the party to the place that you are reading"),
        GO_KEY,
        TABLES_KEY,
        CHOICE_KEY,
        ORACLE_KEY,
        key("space,pagedown", "turn(1)", "page", "Scroll down a page; ← and → scroll by a line"),
        Binding("pageup,backspace", "turn(-1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
        Binding("right", "scroll_text(1)", show=False),
        Binding("left", "scroll_text(-1)", show=False),
        key("m", "map", "map", "Show the map alone, or the text again. ↑ and ↓ move it from place to place"),
        key("slash", "search", "search", "Search the whole text", shown="/"),
        key("O,shift+o", "forecast", "odds", "Odds of this place's fight: play it out a thousand times"),
        key("number_sign", "home", about="Back to the party's place, and from there to the table", shown="#"),
        key("exclamation_mark", "flaws", about="List what to mend in the text", shown="!"),
        key("escape", "back", "back", "Back to the table"),
    ]

    def __init__(
        self,
        session: Session[GmTable, TrackerContent],
        way_back: Callable[[], Page],
        reading: str | None = None,
    ) -> None:
        """Open on the place that `reading` names, or else where the party is."""
        super().__init__(session)
        self.add_class("wide")
        self._way_back = way_back
        self._adventure = the_adventure(scene_of(session))
        self._reading = self.table.progress.place if reading is None else reading
        self._names: list[str] = []
        self.rows = Rows(self._paint_row, self._paint_header)
        self.rows.can_focus = False
        longest = max(cell_len(place.name) for place in self._sections)
        self.rows.styles.width = max(_LEAST_LIST_WIDTH, longest + 5)
        self.rows.styles.max_width = "28%"
        self._text = PlaceText(session, self._adventure, self._place)

    @property
    def _place(self) -> Place:
        return self._adventure.places.get(self._reading) or self._sections[0]

    @property
    def _sections(self) -> list[Place]:
        """The places, after the opening if that has any text."""
        adventure = self._adventure
        has_opening = adventure.opening.blocks or not adventure.places
        return adventure.sections() if has_opening else list(adventure.places.values())

    @property
    def _is_here(self) -> bool:
        return self._place.name == self.table.progress.place

    def place(self) -> str:
        return short(self._adventure.title, 40)

    def body(self) -> ComposeResult:
        with Across(id="board"):
            yield self.rows
            yield self._text

    def _paint_header(self, width: int) -> Content:
        return heading("PLACES", width, f"{len(self.table.progress.visited())}/{len(self._adventure.places)}")

    def _paint_row(self, index: int, width: int) -> Content:
        name = self._names[index]
        if name and name == self.table.progress.place:
            return text((f"@ {name}", f"bold {ACT_HERE}"))
        if name and name in self.table.progress.visits:
            return text((f"✓ {name}", SUM))
        return text(f"  {name or 'Opening'}")

    def show(self) -> None:
        self._names = [place.name for place in self._sections]
        if self._reading not in self._names:
            self._reading = self.table.progress.place
        self.rows.show(len(self._names), self._names.index(self._place.name))
        self._text.show(self._adventure, self._place)
        super().show()

    def played(self, reply: Reply, before: GmTable) -> None:
        adventure = adventure_of(self.table, self.session.game)
        report = " · ".join(line for line in reply.text.splitlines() if line)
        has_company = bool(self.table.characters.keys() - before.characters.keys())
        if adventure is None or has_company or (self.table.fight and not before.fight):
            self.switch_to(self._way_back().show_notice(report))
            return
        self._adventure = adventure
        if self.table.progress.place != before.progress.place:
            self._reading = self.table.progress.place
        self.show_notice(report)
        self.show()
        if self.show_table_rolled(reply, before):
            return
        if any(isinstance(event, PassageRead) for event in reply.events):
            self.show_notice("The players' screen shows that passage.")
            self._show_passage()
        elif len(report) > _LONG_REPORT and not self.tall and not reply.step:
            self.ask(PlainText("What happened", reply.text))

    def is_overtaken(self, before: GmTable) -> bool:
        return self.table.adventure is None

    def next_page(self, before: GmTable) -> Page:
        return self._way_back()

    def followed(self, before: GmTable) -> None:
        self._adventure = the_adventure(scene_of(self.session))
        self.show()

    def _show_passage(self) -> None:
        for index, block in enumerate(self._place.blocks):
            if self._is_here and block.passage == self.table.progress.showing:
                self._text.show_block(index)
                return

    @property
    def spare_keys(self) -> tuple[str, ...]:
        elsewhere = () if self._is_here else ("read_aloud", "hook", "go")
        no_fight = () if fight_at(scene_of(self.session), self._place) else ("forecast",)
        no_choices = () if self._is_here and self._place.choices() else ("choices",)
        return (*elsewhere, *no_fight, *no_choices, "oracle", "send('undo')", "send('redo')", "palette")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "enter":
            return not self._is_here and bool(self._place.name)
        return super().check_action(action, parameters)

    def _read(self, name: str) -> None:
        self._reading = name
        self.show_notice("")
        self.show()

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def on_rows_moved(self) -> None:
        self._read(self._names[self.rows.cursor])

    def action_turn(self, pages: int) -> None:
        self._text.scroll_by(pages * max(1, self._text.room - 2))

    def action_scroll_text(self, lines: int) -> None:
        self._text.scroll_by(lines)

    def _refuse_if_elsewhere(self) -> bool:
        """Say so, and return True, if the place that is being read is not the party's."""
        if not self._is_here:
            way = "enter brings it here, and #" if self._place.name else "#"
            self.show_notice(f"✗ The party is not here. {way} shows where it is.", "$error")
        return not self._is_here

    def action_read_aloud(self) -> None:
        if not self._refuse_if_elsewhere():
            super().action_read_aloud()

    def action_hook(self, number: int = 0) -> None:
        if not self._refuse_if_elsewhere():
            super().action_hook(number)

    def action_choices(self) -> None:
        if not self._refuse_if_elsewhere():
            super().action_choices()

    def action_enter(self) -> None:
        self.moves.enter(self._place.name)

    def action_map(self) -> None:
        if gm_map(self.table, self.session.game) is None:
            self.show_notice("There is no map. Draw one in a map block, or link the places to each other.")
            return
        self._text.map_only = not self._text.map_only
        self._text.repaint()

    def action_search(self) -> None:
        self.ask(Search(self._adventure), self._show_match)

    def _show_match(self, found: tuple[Match, str]) -> None:
        match, words = found
        self._read(match.place.name)
        self._text.show_block(match.block, words)

    def action_forecast(self) -> None:
        self.moves.forecast(self._place, partial(AdventurePage, self.session, self._way_back, self._reading))

    def action_flaws(self) -> None:
        found = sorted([*self._adventure.flaws, *read_maps(self._adventure)[1]])
        flaws = [f"Line {flaw.line}: {flaw.message}" for flaw in found]
        if flaws:
            self.ask(PlainText("To mend in the text", "\n".join(flaws)))
        else:
            self.show_notice("The text has no dead link and no faulty table.")

    def action_home(self) -> None:
        if self._is_here or self.table.progress.place not in self._names:
            self.action_back()
        else:
            self._read(self.table.progress.place)

    def action_back(self) -> None:
        self.switch_to(self._way_back())
