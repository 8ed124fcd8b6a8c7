"""Choices in steps, beside the sheet that they make. Nothing reaches the table until the last."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.table import TableT
from saves.session import Session
from tui.dialogs.dialog import Confirm
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, apart, clickable, lines, text
from tui.widgets.rows import Rows


class Option(NamedTuple):
    """`change` takes 1 to add and -1 to take away. With `taken` None it has no box to tick.

    One that `counts` goes up and down, and Enter takes one that stands `alone`.
    """

    label: str
    value: str
    about: str
    taken: int | None
    change: Callable[[int], object]
    barred: str = ""
    counts: bool = False
    alone: bool = False


def tally(chosen: list[str], key: str, by: int) -> None:
    if by > 0:
        chosen.append(key)
    elif key in chosen:
        chosen.remove(key)


class StepsPage(TablePage[TableT]):
    HELP = (
        "Go through the steps in any order: the sheet beside them follows. "
        "A later choice that an earlier one has made illegal is kept, and marked ✗ until you mend it."
    )
    BINDINGS = [
        key("space", "pick", "choose", "Choose it, or take it off"),
        key("right,plus,equals_sign", "change(1)", "less or more", "One more, or one fewer", shown="←→"),
        Binding("left,minus", "change(-1)", show=False),
        key("enter", "forward('open')", "do it", "Do what this row says"),
        key("enter", "forward('choose')", "choose, go on", "Choose it, and go to the next step"),
        key("enter", "forward('last')", "finish", "Finish"),
        key("enter", "forward('next')", "next step", "The next step"),
        Binding("tab", "step(1)", show=False),
        key("shift+tab,backspace", "step(-1)", "back", "The step before", shown="⇧tab"),
        key("f", "finish", "finish", "Finish"),
        key("escape", "back", "leave", "Leave, and keep none of it"),
        key("q,ctrl+c", "quit", about="Quit, and keep none of it"),
    ]

    def __init__(self, session: Session[TableT], table_page: Callable[[str], Page]) -> None:
        super().__init__(session)
        self.add_class("wide")
        self.table_page, self._step = table_page, 0
        self._options: list[Option] = []
        self._faults: dict[str, str] = {}
        self._visited: set[str] = set()
        self.rows = Rows(self._row, title="Choices")
        self.rows.add_class("choices")
        self.rows.boxes = len("› [ ]")

    def steps(self) -> Sequence[str]:
        raise NotImplementedError

    def options(self, step: str) -> list[Option]:
        raise NotImplementedError

    def title_of(self, step: str) -> str:
        raise NotImplementedError

    def faults(self) -> dict[str, str]:
        raise NotImplementedError

    def unfinished(self) -> Collection[str]:
        """Steps with choices left, which may be made later."""
        return ()

    def sheet(self) -> list[Part]:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def untouched(self) -> bool:
        raise NotImplementedError

    @property
    def step(self) -> str:
        return self.steps()[min(self._step, len(self.steps()) - 1)]

    @property
    def option(self) -> Option | None:
        return self._options[self.rows.cursor] if self._options else None

    def body(self) -> ComposeResult:
        yield Painted(self._paint_steps, id="steps")
        yield Across(
            self.rows, Painted(self._paint_sheet, id="explained", classes="box", title="Sheet"), id="board"
        )
        yield Painted(self._paint_about, id="about")

    def show(self) -> None:
        self._options, self._faults = self.options(self.step), self.faults()
        self._visited.add(self.step)
        self.rows.entitle(Content(self.title_of(self.step)))
        self.rows.show(len(self._options))
        super().show()

    def on_rows_moved(self) -> None:
        self.saying("")
        super().show()

    def _paint_steps(self, width: int) -> Content:
        unfinished = self.unfinished()

        def named(place: int, step: str) -> Content:
            here = step == self.step
            mark = "✗ " if step in self._faults else "… " if step in unfinished else "✓ "
            mark *= step in self._visited
            style = "bold reverse" if here else "$error" if mark == "✗ " else "" if mark else MUTED
            label = f" {mark * (not here)}{step.title()} "
            return clickable((label, style), f"screen.step({place - self._step})")

        return text(*(named(place, step) for place, step in enumerate(self.steps())))

    def _row(self, index: int, width: int) -> Content:
        one = self._options[index]
        if one.taken is None:
            return apart(one.label, one.value, width - 1)
        tick = "✗" if one.taken and one.barred else "✓" if one.taken == 1 else one.taken or " "
        style = "$error" if tick == "✗" else "bold $success" if one.taken else MUTED if one.barred else ""
        return apart((f"[{tick}] {one.label}", style), (one.value, MUTED), width - 1)

    def _paint_about(self, width: int) -> Content:
        one = self.option
        return text((f"✗ {one.barred} " * bool(one.barred), "$warning"), one.about) if one else text()

    def _paint_sheet(self, width: int) -> Content:
        wrong = [fault for step, fault in self._faults.items() if step in self._visited - {self.step}]
        return lines([*self.sheet(), *((f"✗ {fault}", "$error") for fault in wrong)])

    def _meaning_of_enter(self) -> str:
        if (one := self.option) and one.alone and not one.taken:
            return "open" if one.taken is None else "choose"
        return "last" if self.step == self.steps()[-1] else "next"

    @property
    def spare_keys(self) -> tuple[str, ...]:
        return {"last": ("finish",), "choose": ("pick",)}.get(self._meaning_of_enter(), ())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        one = self.option
        if action == "forward":
            return parameters == (self._meaning_of_enter(),)
        allowed = {
            "pick": bool(one and (one.taken is not None or not one.counts)),
            "change": bool(one and one.counts),
        }
        return (allowed | {"send": False, "overrule": False}).get(action, True)

    def action_change(self, by: int) -> None:
        if (one := self.option) and by > 0 and one.barred:
            self.saying(f"✗ {one.label} cannot be chosen now.", "$error")
        elif one:
            one.change(by)
            self.saying("")
            self.show()

    def action_pick(self) -> None:
        self.action_change(-1 if self.option and self.option.taken else 1)

    on_rows_chosen = action_pick

    def action_step(self, by: int) -> None:
        self._step = (self._step + by) % len(self.steps())
        options = self.options(self.step)
        self.rows.cursor = min(
            range(len(options)), key=lambda n: (not options[n].taken, options[n].taken is None), default=0
        )
        self.saying("")
        self.show()

    def action_forward(self, meaning: str) -> None:
        if (one := self.option) and meaning in ("open", "choose"):
            self.action_change(1)
            if one.barred or one.taken is None:
                return
        self.action_finish() if self.step == self.steps()[-1] else self.action_step(1)

    def surprised(self) -> None:
        self._visited = set(self.steps())
        self.action_step(len(self.steps()) - 1 - self._step)
        self.saying("Enter keeps this character, and s makes another. You can change anything.")

    def action_finish(self) -> None:
        self._visited = set(self.steps())
        for step, fault in self._faults.items():
            self.action_step(self.steps().index(step) - self._step)
            self.saying(f"✗ {fault}", "$error")
            return
        self.show()
        self.finish()

    def _leave(self, leave: Callable[[], object]) -> None:
        if self.untouched():
            leave()
        else:
            self.ask(Confirm("Leave", "Throw these choices away?"), lambda _: leave())

    def action_back(self) -> None:
        self._leave(lambda: self.go(self.table_page("")))

    def action_quit(self) -> None:
        self._leave(self.app.exit)
