"""Reads a table's adventure once the first frame is drawn, since that needs every verb and a parser."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module

from textual.content import Content

from engine.tracker.adventure.current import adventure_of
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.art.parts import SUM
from tui.typeahead import let_keys_go_first
from tui.widgets.canvas import Canvas
from tui.widgets.keybar import KeyBar
from tui.widgets.paint import text

_LONG_TEXT = 100_000
"""A text of more characters is read in a thread, since a key would wait over a fifth of a second for it."""


def read_after_frame(canvas: Canvas, session: Session[GmTable, TrackerContent]) -> list[Content]:
    """Return lines that stand in for the present place, and repaint the canvas once that is known."""
    work: Callable[[], object] = partial(_read_between_keys, canvas, session)
    canvas.call_after_refresh(canvas.run_worker, work, group="reading", exclusive=True)
    return [text(("Reading the adventure…", SUM))]


async def _read_between_keys(canvas: Canvas, session: Session[GmTable, TrackerContent]) -> None:
    """Work in steps, so that a key waits for one at most. A thread would slow each key while it ran."""
    await let_keys_go_first(canvas.app)
    session.game.load_verbs()
    await let_keys_go_first(canvas.app)
    import_module("engine.tracker.adventure.markdown.parser")
    await let_keys_go_first(canvas.app)
    table = session.table
    if table.adventure and len(table.adventure.text) > _LONG_TEXT:
        await asyncio.to_thread(adventure_of, table, session.game)
    else:
        adventure_of(table, session.game)
    await let_keys_go_first(canvas.app)
    canvas.repaint()
    if canvas.is_attached:
        # Which keys matter depends on the place.
        for bar in canvas.screen.query(KeyBar):
            bar.repaint()
