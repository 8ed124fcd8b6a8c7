"""Choices made in steps, beside the sheet that they lead to. Nothing reaches the table until the last."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.tracker.game import GameTable
from engine.tracker.scene import ContentT
from saves.session import Reply, Session
from tui.dialogs.dialog import Confirm
from tui.screens.table import TablePage
from tui.tracker.options import Control, Option
from tui.tracker.sheet import WayBack
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, clickable, left_and_right, lines, text
from tui.widgets.rows import Rows

EnterMeans = Literal["press", "choose", "finish", "next"]


class Step(NamedTuple):
    """One tab of the page. Its title and options are worked out anew after every choice."""

    name: str
    title: Callable[[], str]
    options: Callable[[], list[Option]]


class Plan(ABC):
    """A game's side of a `StepsPage`: it holds the choices so far, and knows the rules for them."""

    @abstractmethod
    def steps(self) -> Sequence[Step]:
        """List the steps, which may depend on the choices so far."""

    @abstractmethod
    def faults(self) -> Mapping[str, str]:
        """Say what is illegal about the choices, by the name of the step."""

    def unfinished(self) -> Collection[str]:
        """Name the steps with choices left that may be made later."""
        return ()

    @abstractmethod
    def sheet(self) -> list[Part]:
        """Draw the character as the choices would leave them."""

    @abstractmethod
    def is_untouched(self) -> bool:
        """Say whether leaving now would lose nothing."""

    def table_changed(self) -> None:
        """Runs when a command, such as a roll of the dice, has been played in the middle of the steps."""
        return


def sheet_lists(lists: Mapping[str, Sequence[str]]) -> list[Part]:
    """Make a sheet's labelled lists, leaving out those that are empty."""
    return [text((f"{label}: ", MUTED), ", ".join(names)) for label, names in lists.items() if names]


class StepsPage(TablePage[GameTable, ContentT]):
    """A subclass sets `plan`, and says in `finish` what becomes of it."""

    HELP = (
        "Go through the steps in any order: the sheet beside them follows. "
        "A later choice that an earlier one has made illegal is kept, and marked ✗ until you mend it."
    )
    BINDINGS = [
        key("space", "pick", "choose", "Choose it, or take it off"),
        key("right,plus,equals_sign", "change(1)", "less or more", "One more, or one fewer", shown="←→"),
        Binding("left,minus", "change(-1)", show=False),
        key("enter", "enter('press')", "do it", "Do what this row says"),
        key("enter", "enter('choose')", "choose, go on", "Choose it, and go to the next step"),
        key("enter", "enter('finish')", "finish", "Finish"),
        key("enter", "enter('next')", "next step", "The next step"),
        Binding("tab", "step(1)", show=False),
        key("shift+tab,backspace", "step(-1)", "back", "The step before", shown="⇧tab"),
        key("f", "finish", "finish", "Finish"),
        key("escape", "back", "leave", "Leave, and keep none of it"),
        key("q", "app.quit", about="Quit, and keep none of it"),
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
        self.rows = Rows(self._paint_row, title="Choices")
        self.rows.add_class("choices")
        self.rows.boxes = len("› [ ]")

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
        return self._options[self.rows.cursor] if self._options else None

    def body(self) -> ComposeResult:
        yield Painted(self._paint_tabs, id="steps")
        with Across(id="board"):
            yield self.rows
            yield Painted(self._paint_sheet, id="explained", classes="box", title="Sheet")
        yield Painted(self._paint_about, id="about")

    def show(self) -> None:
        step = self._step
        self._options = step.options()
        self._faults = self.plan.faults()
        self._visited.add(step.name)
        self.rows.set_title(Content(step.title()))
        self.rows.show(len(self._options))
        super().show()

    def played(self, reply: Reply, before: GameTable) -> None:
        self.plan.table_changed()
        super().played(reply, before)

    def on_rows_moved(self) -> None:
        self.show_notice("")
        super().show()

    def on_rows_chosen(self) -> None:
        self.action_pick()

    def _paint_tabs(self, width: int) -> Content:
        current = self._step.name
        unfinished = self.plan.unfinished()

        def tab(name: str) -> Part:
            title = name.title()
            if name == current:
                return f" {title} ", "bold reverse"
            if name not in self._visited:
                return f" {title} ", MUTED
            if name in self._faults:
                return f" ✗ {title} ", "$error"
            if name in unfinished:
                return f" … {title} ", ""
            return f" ✓ {title} ", ""

        tabs = []
        for index, name in enumerate(self._step_names):
            tabs.append(clickable(tab(name), f"screen.step({index - self._step_index})"))
        return text(*tabs)

    def _paint_row(self, index: int, width: int) -> Content:
        option = self._options[index]
        if not option.has_box:
            return left_and_right(option.label, option.value, width - 1)
        if not option.count:
            tick = " "
            style = MUTED if option.barred else ""
        elif option.barred:
            tick = "✗"
            style = "$error"
        else:
            tick = "✓" if option.count == 1 else str(option.count)
            style = "bold $success"
        return left_and_right((f"[{tick}] {option.label}", style), (option.value, MUTED), width - 1)

    def _paint_about(self, width: int) -> Content:
        option = self._option
        if option is None:
            return text()
        if option.barred:
            return text((f"✗ {option.barred} ", "$warning"), option.about)
        return text(option.about)

    def _paint_sheet(self, width: int) -> Content:
        rows = self.plan.sheet()
        left_behind = self._visited - {self._step.name}
        rows += [(f"✗ {fault}", "$error") for name, fault in self._faults.items() if name in left_behind]
        return lines(rows)

    def _meaning_of_enter(self) -> EnterMeans:
        option = self._option
        if option and option.control is Control.BUTTON:
            return "press"
        if option and option.control is Control.RADIO and not option.count:
            return "choose"
        return "finish" if self._on_last_step else "next"

    @property
    def spare_keys(self) -> tuple[str, ...]:
        """The actions to leave out of the key bar, because Enter does the same just now."""
        meaning = self._meaning_of_enter()
        if meaning == "finish":
            return ("finish",)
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
        self.rows.cursor = _first_row_to_select(self._step.options())
        self.show_notice("")
        self.show()

    def skip_to_last_step(self) -> None:
        self._visited = set(self._step_names)
        self._go_to_step(len(self._step_names) - 1)

    def action_enter(self, meaning: EnterMeans) -> None:
        option = self._option
        if option and meaning in ("press", "choose"):
            self.action_change(1)
            if option.barred or not option.has_box:
                return
        if self._on_last_step:
            self.action_finish()
        else:
            self.action_step(1)

    def action_finish(self) -> None:
        self._visited = set(self._step_names)
        if self._faults:
            name, fault = next(iter(self._faults.items()))
            self._go_to_step(self._step_names.index(name))
            self.show_notice(f"✗ {fault}", "$error")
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

    def _leave(self) -> None:
        self.switch_to(self.way_back(""))


def _first_row_to_select(options: Sequence[Option]) -> int:
    """Find the first option that is taken, or else the first that could be."""
    taken = [index for index, option in enumerate(options) if option.count]
    boxed = [index for index, option in enumerate(options) if option.has_box]
    return (taken or boxed or [0])[0]
