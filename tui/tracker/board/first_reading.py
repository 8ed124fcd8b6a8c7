"""Reads a table's adventure once the first frame is drawn, since that needs every verb and a parser."""

import asyncio
from collections.abc import Callable

from textual.content import Content

from engine.tracker.adventure.current import adventure_of
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.art.parts import SUM
from tui.widgets.canvas import Canvas
from tui.widgets.keybar import KeyBar
from tui.widgets.paint import text

_LONG_TEXT = 100_000
"""A text of more characters is read in a thread, since a key would wait over a fifth of a second for it."""


def read_after_frame(canvas: Canvas, session: Session[GmTable, TrackerContent]) -> list[Content]:
    """Return lines that stand in for the present place, and repaint the canvas once that is known."""
    table = session.table

    def show() -> None:
        canvas.repaint()
        if canvas.is_attached:
            # Which keys matter depends on the place.
            for bar in canvas.screen.query(KeyBar):
                bar.repaint()

    def read() -> None:
        adventure_of(table, session.game)
        show()

    async def read_in_thread() -> None:
        # Keys need the verbs too, and two threads must not import them at once.
        session.game.load_verbs()
        await asyncio.to_thread(adventure_of, table, session.game)
        show()

    if table.adventure and len(table.adventure.text) > _LONG_TEXT:
        work: Callable[[], object] = read_in_thread
        canvas.call_after_refresh(canvas.run_worker, work, group="reading", exclusive=True)
    else:
        canvas.call_after_refresh(read)
    return [text(("Reading the adventure…", SUM))]
