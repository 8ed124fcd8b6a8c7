"""What pages and dialogs share: how they adapt to the terminal's size."""

from collections.abc import Iterable
from typing import TypeVar

from textual import events, on
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from tui.widgets.canvas import COVERED, Canvas
from tui.widgets.keybar import KeyBar
from tui.widgets.paint import MUTED, lines

ResultT = TypeVar("ResultT")

SMALLEST = Size(80, 24)
TALL = 36
"""From this many rows on, a screen has its roomier layout."""


def smallest_window(screens: Iterable[Widget]) -> Size:
    """Return the least window for a stack of screens. The page at its foot decides for its dialogs too."""
    return next((screen.SMALLEST_WINDOW for screen in screens if isinstance(screen, FittedScreen)), SMALLEST)


def too_small(size: Size, screens: Iterable[Widget]) -> bool:
    smallest = smallest_window(screens)
    return size.width < smallest.width or size.height < smallest.height


class TooSmall(Widget):
    """Covers a screen in a window that is too small. The screen stays whole beneath, with what was typed."""

    def render(self) -> Content:
        width, height = self.app.size
        smallest = smallest_window(self.app.screen_stack)
        if any_unsaved_work(self.app.screen_stack):
            about_quitting = "Your work is waiting. q twice quits without it."
        else:
            about_quitting = "Everything is saved. q quits."
        return lines(
            [
                ("Make this window larger", "bold $accent"),
                f"It is {width}x{height}, and Runetable needs {smallest.width}x{smallest.height}.",
                (about_quitting, MUTED),
            ]
        )


class FittedScreen(Screen[ResultT]):
    """A screen with the CSS class `-tall` or `-short`, and `-covered` while the window is too small.

    Textual's breakpoints would do this only after a first layout with the wrong class.
    """

    SMALLEST_WINDOW = SMALLEST

    def __init__(self) -> None:
        super().__init__()
        self.set_classes(self._classes_for(self.app.size))

    @property
    def tall(self) -> bool:
        return self.app.size.height >= TALL

    def has_unsaved_work(self) -> bool:
        """Say whether closing this screen would lose something that the user has typed or chosen."""
        return False

    def on_resize(self, event: events.Resize) -> None:
        # Textual's own handler runs next, and lays out the screens beneath this one too.
        for screen in self.app.screen_stack:
            if isinstance(screen, FittedScreen):
                screen._fit_to(event.size)
            if screen is self:
                break
        # If a key is being handled just now, Textual drops the frame that it draws for the new size.
        self.refresh()

    def _classes_for(self, size: Size) -> set[str]:
        classes = {"-tall" if size.height >= TALL else "-short"}
        if too_small(size, [*self.app.screen_stack, self]):
            classes.add(COVERED)
        return classes

    def _fit_to(self, size: Size) -> None:
        wanted = self._classes_for(size)
        if COVERED in wanted and not self.query(TooSmall):
            self.mount(TooSmall())
        if wanted <= self.classes and self.has_class(COVERED) == (COVERED in wanted):
            return
        self.update_classes({name: name in wanted for name in ("-tall", "-short", COVERED)}, animate=False)
        for canvas in self.query(Canvas):
            canvas.forget()

    @on(events.ScreenResume)
    def _skip_restyling(self, event: events.ScreenResume) -> None:
        # Each widget was styled as it was mounted, so Textual need not style them all again.
        event.refresh_styles = False

    @on(events.ScreenResume)
    @on(events.ScreenSuspend)
    def _repaint_key_bar(self) -> None:
        for bar in self.query(KeyBar):
            bar.repaint()


def any_unsaved_work(screens: Iterable[Widget]) -> bool:
    return any(isinstance(screen, FittedScreen) and screen.has_unsaved_work() for screen in screens)
