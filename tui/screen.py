"""What pages and dialogs share: how they meet the terminal's size, and when they are drawn.

Some of this is private to Textual, whose minor version is pinned.
"""

from typing import TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.canvas import Canvas
from tui.widgets.keybar import KeyBar
from tui.widgets.paint import MUTED, lines

R = TypeVar("R")

LEAST = Size(80, 24)
TALL = 36


def cramped(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


class _Curtain(Widget):
    def render(self) -> Content:
        now = self.app.size
        return lines(
            [
                ("Make this window larger", "bold $accent"),
                f"It is {now.width}x{now.height}, and Runetable needs {LEAST.width}x{LEAST.height}.",
                ("Everything is saved. q quits.", MUTED),
            ]
        )


class FittedScreen(Screen[R]):
    def __init__(self) -> None:
        super().__init__()
        self.covered = self._put_off = False
        self._curtain: Widget | None = None
        # Textual's breakpoints come after a layout, and never reach a page under a dialog.
        self.set_classes("-tall" if self.tall else "-short")

    @property
    def tall(self) -> bool:
        return self.app.size.height >= TALL

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        # Its widgets were styled as they were mounted.
        event.refresh_styles = False
        if self._put_off:
            self.refresh(layout=True)
        self.on_screen_suspend()

    def on_screen_suspend(self) -> None:
        for bar in self.query(KeyBar):
            bar.repaint()

    @property
    def _holding(self) -> bool:
        """While a key has yet to have all its effect, or a dialog is on top."""
        return getattr(self.app, "dealing", False) or not self.is_active

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        if self._holding:
            # Textual is about to forget which widgets have changed.
            self._compositor.update_widgets(self._dirty_widgets)
            self._put_off = True
        else:
            self._lay_out(size or self.outer_size, scroll)

    def _lay_out(self, size: Size, scroll: bool = False) -> None:
        self._put_off = False
        if size and (self.covered, self.has_class("-tall")) != (cramped(size), self.tall):
            self._refit(cramped(size))
        super()._refresh_layout(size, scroll)

    def _refit(self, covered: bool) -> None:
        """The screen stays whole beneath the curtain, with whatever was typed."""
        if not self._curtain:
            self._curtain = _Curtain(id="cover")
            self.mount(self._curtain)
        self.covered = self._curtain.display = covered
        self.update_classes({"-tall": self.tall, "-short": not self.tall}, animate=False)
        for canvas in self.query(Canvas):
            canvas.forget()

    def _compositor_refresh(self) -> None:
        if self._holding:
            self._dirty_widgets.clear()
        else:
            super()._compositor_refresh()

    def catch_up(self) -> bool:
        """Does now what Textual would at its next frame, short of drawing. True if that took a layout."""
        self._on_timer_update()
        if moved := self._put_off:
            self._lay_out(self.app.size)
        return moved

    def flush(self) -> None:
        if self._put_off:
            self.refresh(layout=True)
        super()._compositor_refresh()

    def picture(self, size: Size) -> list[Strip]:
        """As it would look if it were on top."""
        if self._layout_required or self._put_off or self._compositor.size != size:
            self._lay_out(size)
        return self._compositor.render_strips(size)
