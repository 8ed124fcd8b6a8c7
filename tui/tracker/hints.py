"""A line that offers what the GM most likely wants next, such as a point spent on a miss."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from engine.core.commands.verb import Hint
from engine.tracker.scene import game_of
from engine.tracker.state import AnyTable
from tui.dialogs.menu import Item, Menu
from tui.screens.table import TablePage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, cell, clickable, text


class HintPage(TablePage[AnyTable]):
    BINDINGS = [key("y", "hint", about="Yes: do what the line below the log offers")]
    _hints: Sequence[Hint] = ()

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Painted(self._paint_hint, classes="line")

    def show(self) -> None:
        ctx = self.session.context()
        self._hints = game_of(ctx).hints(self.table, ctx)
        super().show()

    def _paint_hint(self, width: int) -> Content:
        if not self._hints:
            return text()
        more = f" (and {len(self._hints) - 1} more)" * (len(self._hints) > 1)
        return cell(
            clickable(text(("y ", KEY), (self._hints[0].text + more, "bold $warning")), "screen.hint"), width
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._hints) if action == "hint" else super().check_action(action, parameters)

    def action_hint(self) -> None:
        if len(self._hints) == 1:
            self.send(self._hints[0].line)
        elif self._hints:
            self.ask(Menu("Which one?", [Item(one.text, one.line) for one in self._hints]), self.send)
