"""A line that offers what the GM most likely wants next, such as a point spent on a miss."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable
from tui.dialogs.menu import Item, Menu
from tui.screens.table import TablePage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, cell, clickable, text


class HintPage(TablePage[GmTable]):
    BINDINGS = [key("y", "hint", about="Yes: do what the line below the log offers")]
    _hints: Sequence[Offer] = ()

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Painted(self._paint_hint, classes="line")

    def show(self) -> None:
        scene = Scene(self.table, self.session.context())
        self._hints = scene.game.views.hints(scene)
        super().show()

    def _paint_hint(self, width: int) -> Content:
        if not self._hints:
            return text()
        more = f" (and {len(self._hints) - 1} more)" * (len(self._hints) > 1)
        return cell(
            clickable(text(("y ", KEY), (self._hints[0].title + more, "bold $warning")), "screen.hint"), width
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._hints) if action == "hint" else super().check_action(action, parameters)

    def action_hint(self) -> None:
        if len(self._hints) == 1:
            self.send(self._hints[0].line(self.session.game.verbs))
        elif self._hints:
            self.ask(
                Menu(
                    "Which one?", [Item(one.title, one.line(self.session.game.verbs)) for one in self._hints]
                ),
                self.send,
            )
