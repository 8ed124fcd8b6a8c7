"""Choices made in steps, beside the sheet that they lead to. Nothing reaches the table until the last."""

from collections.abc import Mapping, Sequence
from typing import Literal

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engine.tracker.game import GameTable
from engine.tracker.scene import ContentT
from saves.session import Reply, Session
from tui.art.look import look_of
from tui.dialogs.dialog import Confirm
from tui.screens.page import WayBack
from tui.screens.table import TablePage
from tui.tracker.choosing import guide
from tui.tracker.choosing.choice_list import ChoiceList
from tui.tracker.choosing.false_start import QuitOrSearch
from tui.tracker.choosing.options import Control, Option, likeliest, matching
from tui.tracker.choosing.plan import Plan, Sheet, Step
from tui.tracker.choosing.side_panel import PanelState, SidePanel, paint_panel
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import lines

EnterMeans = Literal["press", "choose", "take", "finish", "next"]

_LONG_LIST = 10
"""From this many options on, a step can be searched."""
_LONGEST_SEARCH = 40
_TYPED_INTO_A_SEARCH = ("pick", "step(-1)", "finish_steps", "surprise", "send('undo')", "help")


class StepsPage(TablePage[GameTable, ContentT]):
    """A subclass sets `plan`, and says in `finish` what becomes of it."""

    HELP = (
        "Go through the steps in any order: the sheet beside them follows. "
        "A later choice that an earlier one has made illegal is kept, and marked ✗ until you mend it. "
        "To search a long list, press ctrl+f and type. Most letters start a search by themselves."
    )
    LIKE_A_MENU = False
    """Whether every letter searches, and Enter takes what was found and goes on."""
    AUTO_FOCUS = "ChoiceList"
    DEFAULT_CSS = """
    StepsPage #choosing { width: 1fr; padding: 0 1; }
    StepsPage.-tall #choosing { padding: 1 2 0 2; }
    """
    BINDINGS = [
        key("space", "pick", "choose", "Choose it, or take it off"),
        key("right,plus,equals_sign", "change(1)", "less or more", "One more, or one fewer", shown="←→"),
        Binding("left,minus", "change(-1)", show=False),
        key("enter", "enter('press')", "do it", "Do what this row says"),
        key("enter", "enter('choose')", "choose, go on", "Choose it, and go to the next step"),
        key("enter", "enter('take')", "choose", "Choose what was found, or take it off"),
        key("enter", "enter('finish')", "finish", "Finish"),
        key("enter", "enter('next')", "next step", "The next step"),
        Binding("tab", "step(1)", show=False),
        key("shift+tab,backspace", "step(-1)", "back", "The step before", shown="⇧tab"),
        key("f", "finish_steps", "finish", "Finish"),
        key("ctrl+f", "search", "search", "Search this list", shown="^f"),
        key("escape", "end_search", "end search"),
        key("escape", "back", "leave", "Leave, and keep none of it"),
        key("q", "quit_steps", about="Quit, and keep none of it"),
    ]

    plan: Plan

    def __init__(self, session: Session[GameTable, ContentT], way_back: WayBack) -> None:
        super().__init__(session)
        self.add_class("wide")
        self.way_back = way_back
        self._step_index = 0
        self._options: list[Option] = []
        self._faults: Mapping[str, str] = {}
        self._visited: set[str] = set()
        self._search: str | None = None
        """What has been typed, while a search is on."""
        self._sheet = Sheet()
        self._preview: Sheet | None = None
        """The sheet as the selected option would leave it."""
        self.rows = ChoiceList()
        self._panel = SidePanel(self._paint_panel)

    def finish(self) -> None:
        """Send the command that the choices make. They have no faults by now."""
        raise NotImplementedError

    @property
    def _step(self) -> Step:
        steps = self.plan.steps()
        return steps[min(self._step_index, len(steps) - 1)]

    @property
    def _step_names(self) -> list[str]:
        return [step.name for step in self.plan.steps()]

    @property
    def _on_last_step(self) -> bool:
        return self._step_index >= len(self.plan.steps()) - 1

    @property
    def _option(self) -> Option | None:
        return self.rows.selected

    @property
    def on_first_step(self) -> bool:
        return self._step_index == 0

    @property
    def _can_search(self) -> bool:
        return self.LIKE_A_MENU or len(self._options) >= _LONG_LIST

    def body(self) -> ComposeResult:
        with Across(id="board"):
            with Down(id="choosing"):
                yield Painted(self._paint_head)
                yield self.rows
                yield Painted(self._paint_about)
                yield from self.below_choices()
            yield self._panel

    def below_choices(self) -> ComposeResult:
        yield from ()

    def show(self) -> None:
        step = self._step
        self._options = step.options()
        self._faults = self.plan.faults()
        self._sheet = self.plan.sheet()
        self._visited.add(step.name)
        self.rows.show(matching(self._options, self._search or ""), step.legend)
        self._show_selected()

    def _show_selected(self) -> None:
        self._preview = self._try_selected()
        self._panel.repaint()
        super().show()

    def _try_selected(self) -> Sheet | None:
        """Take the selected option on a copy of the choices, to see what it would change."""
        option = self._option
        if option is None or option.asks or option.barred or option.count:
            return None
        place = self._options.index(option)
        step = self._step
        with self.plan.on_a_copy():
            step.options()[place].change(1)
            return self.plan.sheet()

    def played(self, reply: Reply, before: GameTable) -> None:
        self.plan.table_changed()
        super().played(reply, before)

    def followed(self, before: GameTable) -> None:
        self.plan.table_changed()
        self.show()

    def on_choice_list_moved(self) -> None:
        self.show_notice("")
        self._show_selected()

    def on_choice_list_chosen(self) -> None:
        self.action_pick()

    # Painting

    def _paint_head(self, width: int) -> Content:
        step = self._step
        unfinished = self.plan.unfinished()
        stops = [guide.Stop(name, self._progress(name, name in unfinished)) for name in self._step_names]
        rows = [guide.trail(stops, width), *guide.task(step, width, self.tall)]
        if self._can_search:
            rows.append(self._paint_search(width))
        if step.header:
            rows.append(step.header(width))
        return lines(rows)

    def _paint_search(self, width: int) -> Content:
        if self._search is not None:
            return guide.search_line(self._search, len(self.rows.options), width)
        return guide.search_invitation(width, any_letter_searches=self.LIKE_A_MENU)

    def _progress(self, name: str, is_unfinished: bool) -> guide.Progress:
        if name == self._step.name:
            return guide.Progress.HERE
        if name not in self._visited:
            return guide.Progress.AHEAD
        if name in self._faults:
            return guide.Progress.FAULTY
        return guide.Progress.UNFINISHED if is_unfinished else guide.Progress.DONE

    def _paint_about(self, width: int) -> Content:
        if not self.tall:
            return lines(guide.short_about(self._option, width))
        if self._step.cards_say_all and width >= guide.WIDE:
            return lines([])
        if any(option.card for option in self._options):
            return lines(guide.short_about(self._option, width))
        changes = self._sheet.changes_to(self._preview) if self._preview else []
        return lines(guide.about_card(self._option, changes, width))

    def _paint_panel(self, size: Size) -> list[Content]:
        left_behind = self._visited - {self._step.name}
        faults = [fault for name, fault in self._faults.items() if name in left_behind]
        tried = ""
        if self._option:
            tried = self._option.label if self._option.has_box else f"more {self._option.label}"
        shown = PanelState(self._sheet, self._preview, tried, faults, is_legal=not self._faults)
        return paint_panel(shown, size, look_of(self))

    # Searching

    def on_key(self, event: events.Key) -> None:
        """Type into the search. A letter that is no key of this page starts one."""
        letter = event.character if event.is_printable else None
        if self._search is None:
            is_free = self.LIKE_A_MENU or event.key not in self.active_bindings
            if not (letter and letter.isalpha() and is_free and self._can_search):
                return
            self._search_for(letter)
        elif letter:
            self._search_for(self._search + letter)
        elif event.key == "backspace":
            self._search_for(self._search[:-1])
        else:
            return
        event.stop()
        event.prevent_default()

    def _search_for(self, typed: str) -> None:
        self._search = typed[:_LONGEST_SEARCH]
        self.rows.cursor = likeliest(matching(self._options, self._search), self._search)
        self.show_notice("")
        self.show()

    def action_search(self) -> None:
        self._search = self._search or ""
        self.show()

    def action_end_search(self) -> None:
        if self._option:
            self.rows.cursor = self._options.index(self._option)
        self._search = None
        self.show()

    # Choosing

    def _meaning_of_enter(self) -> EnterMeans:
        option = self._option
        if option and option.control is Control.BUTTON:
            return "press"
        if self._search is not None and not self.LIKE_A_MENU:
            return "take"
        if option and option.control is Control.RADIO and not option.count:
            return "choose"
        return "finish" if self._on_last_step else "next"

    @property
    def spare_keys(self) -> tuple[str, ...]:
        """The actions to leave out of the key bar, because Enter does the same just now."""
        if self._search is not None:
            return _TYPED_INTO_A_SEARCH
        meaning = self._meaning_of_enter()
        if meaning == "finish":
            return ("finish_steps",)
        if meaning == "choose":
            return ("pick",)
        return ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        option = self._option
        match action:
            case "enter":
                return parameters == (self._meaning_of_enter(),)
            case "pick":
                return option is not None and option.control is not Control.DIAL
            case "change":
                return option is not None and option.control in (Control.DIAL, Control.COUNTER)
            case "search":
                return self._can_search and self._search is None
            case "end_search":
                return self._search is not None
            case "back":
                return self._search is None
            case "finish_steps":
                return not self.LIKE_A_MENU
            case "overrule" if self.LIKE_A_MENU:
                return super().check_action(action, parameters)
            case "send" | "overrule":
                return False
        return True

    def action_change(self, by: int) -> None:
        option = self._option
        if option is None:
            return
        if by > 0 and option.barred:
            self.show_notice(f"✗ {option.label} cannot be chosen now.", "$error")
            return
        option.change(by)
        self.show_notice("")
        self.show()

    def action_pick(self) -> None:
        is_taken = self._option is not None and self._option.count > 0
        self.action_change(-1 if is_taken else 1)

    def action_step(self, by: int) -> None:
        self._go_to_step((self._step_index + by) % len(self.plan.steps()))

    def _go_to_step(self, index: int) -> None:
        self._step_index = index
        self._search = None
        self.rows.cursor = _first_row_to_select(self._step.options())
        self.show_notice("")
        self.show()

    def skip_to_step(self, index: int) -> None:
        """Go to a step, as though all of them had been visited."""
        self._visited = set(self._step_names)
        self._go_to_step(index)

    def action_enter(self, meaning: EnterMeans) -> None:
        option = self._option
        if self._search is not None:
            if option is None:
                return
            self.action_end_search()
        if meaning == "take":
            self.action_pick()
            return
        if option and meaning in ("press", "choose"):
            self.action_change(1)
            if option.barred or not option.has_box:
                return
        if self._on_last_step:
            self.action_finish_steps()
        else:
            self.action_step(1)

    def action_finish_steps(self) -> None:
        self._visited = set(self._step_names)
        if self._faults:
            name, fault = next(iter(self._faults.items()))
            self._go_to_step(self._step_names.index(name))
            self.show_fault(fault)
        else:
            self.show()
            self.finish()

    def has_unsaved_work(self) -> bool:
        return not self.plan.is_untouched()

    def action_back(self) -> None:
        if self.has_unsaved_work():
            self.ask(Confirm("Leave", "Throw these choices away?"), lambda _: self._leave())
        else:
            self._leave()

    async def action_quit_steps(self) -> None:
        if self._can_search:
            self.ask(QuitOrSearch(self._search_for), lambda _: self.app.exit())
        else:
            await self.app.action_quit()

    def _leave(self) -> None:
        self.switch_to(self.way_back(""))


def _first_row_to_select(options: Sequence[Option]) -> int:
    """Find the first option that is taken, or else the first that could be."""
    taken = [index for index, option in enumerate(options) if option.count]
    boxed = [index for index, option in enumerate(options) if option.has_box]
    return (taken or boxed or [0])[0]
