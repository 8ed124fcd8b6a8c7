"""Shows one of a guest's panes over the solo page: the sheets, the map, the log or the handouts."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from engine.core.seat_view import SeatView
from tui.dialogs.dialog import Dialog
from tui.guest.panes.pane import Pane
from tui.guest.panes.reading import LogPane, MapPane, StoryPane
from tui.guest.panes.sheet import SheetPane
from tui.widgets.keybar import key

_PANES: dict[str, type[Pane]] = {"sheet": SheetPane, "map": MapPane, "log": LogPane, "papers": StoryPane}


class PaneDialog(Dialog[None]):
    DEFAULT_CSS = """
    PaneDialog Pane { height: 18; }
    PaneDialog.-tall Pane { height: 30; }
    PaneDialog .reading, PaneDialog #map, PaneDialog Pane Sections { height: 1fr; }
    PaneDialog #about { height: 3; border-top: solid $hairline; }
    """
    AUTO_FOCUS = ""
    BINDINGS = [
        key("right,tab", "another(1)", "another hero", shown="←→"),
        Binding("left,shift+tab", "another(-1)", show=False),
        key("down", "move(1)", "scroll", shown="↑↓"),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown,space", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
        key("escape,enter,q,s,m,l,j", "cancel", "close"),
    ]

    def __init__(self, what: str, view: Callable[[], SeatView]) -> None:
        super().__init__(_PANES[what].TITLE)
        self._view = view
        self._pane = _PANES[what](view())

    def body(self) -> ComposeResult:
        yield self._pane

    def on_mount(self) -> None:
        self.table_changed()

    def table_changed(self) -> None:
        self._pane.view = self._view()
        if self._pane.is_offered():
            self._pane.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "another":
            return self._pane.has_another()
        return super().check_action(action, parameters)

    def action_another(self, by: int) -> None:
        self._pane.move_sideways(by)
        self._pane.repaint()

    def action_move(self, by: int) -> None:
        self._pane.move(by)
