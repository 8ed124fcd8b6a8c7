"""The guest's application: its look, its one page, and the keys that work everywhere."""

from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.binding import Binding

from engine.core.seat_view import SeatView
from tui.dialogs.dialog import Confirm, add_dialog_styles
from tui.drawing import DrawingApp
from tui.guest.link import Link
from tui.guest.page import SeatPage
from tui.screen import any_unsaved_work, too_small
from tui.themes import DARK, LIGHT

_QUIT_KEYS = ("q", "ctrl+c", "ctrl+q")


class _ConfirmLeaving(Confirm):
    def __init__(self) -> None:
        super().__init__("Leave", "What you typed has not been sent. Leave, and throw it away?")


class Guest(DrawingApp):
    """Shows each view that it is given through `receive`, and calls `send` with each message for the hub."""

    TITLE = "Runetable"
    CSS_PATH = [Path(__file__).parents[1] / "style.tcss", Path(__file__).with_name("guest.tcss")]
    # Textual's palette can save a screenshot, which would be a file on the host's machine.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, send: Callable[[bytes], object]) -> None:
        super().__init__()
        self._link = Link(send, self._show)
        self._page: SeatPage | None = None
        self._has_motion = True
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name
        self.animation_level = "none"
        self.set_class(self.console.color_system in ("standard", "windows"), "-sixteen-colors")

    @property
    def wants_pictures(self) -> bool:
        return True

    @property
    def wants_motion(self) -> bool:
        return self._has_motion

    def receive(self, message: bytes) -> None:
        self._link.receive(message)

    def _show(self, view: SeatView) -> None:
        if self._page:
            self._page.show(view)
        else:
            self._page = SeatPage(view, self._link)
            self.push_screen(self._page)

    def prepare(self) -> None:
        add_dialog_styles(self.stylesheet)

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name

    def action_switch_motion(self) -> None:
        self._has_motion = not self._has_motion
        if self._page:
            self._page.tell("Motion is on." if self._has_motion else "Motion is off.")

    async def action_quit(self) -> None:
        """Leaves, but asks first if that would lose typing. Leaving again answers yes."""
        if any_unsaved_work(self.screen_stack) and not isinstance(self.screen, _ConfirmLeaving):
            self.push_screen(_ConfirmLeaving(), self._quit_if_agreed)
        else:
            self.exit()

    def _quit_if_agreed(self, agreed: bool | None) -> None:
        if agreed:
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and too_small(self.size, self.screen_stack):
            # The screen is covered, so any other key would act unseen.
            if isinstance(event, events.Key) and event.key in _QUIT_KEYS:
                await self.action_quit()
            return
        await super().on_event(event)
