"""Presses keys on the real app, and reads what is on the screen."""

import asyncio
import inspect
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.keys import _character_to_key
from textual.strip import Strip

from tui.app import Runetable
from tui.widgets.canvas import Canvas


class Mirrored(Runetable):
    """Keeps what a terminal would show, which a lost update makes different from what the widgets hold."""

    CSS_PATH = Path(inspect.getfile(Runetable)).with_name(Runetable.CSS_PATH)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.sent = []

    def _display(self, screen, update):
        if self._batch_count:
            pass
        elif isinstance(update, LayoutUpdate):
            update.strips = [list(line) for line in update.strips]
            self.sent = [Strip.join(line) for line in update.strips]
        elif isinstance(update, ChopsUpdate):
            for y, start, end in update.spans:
                for x, strip in update.chops[y].items():
                    if strip and y < len(self.sent) and x < end and x + strip.cell_length > start:
                        new, old = strip.crop(0, end - x), self.sent[y]
                        self.sent[y] = Strip.join([old.crop(0, x), new, old.crop(x + new.cell_length)])
        super()._display(screen, update)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """All at once, as a fast typist would. A key that starts with ' is text to type."""
        for key in (one for item in keys for one in (item[1:] if item.startswith("'") else [item])):
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        await asyncio.wait_for(self.app.typed.join(), 60)
        while True:
            await self.pilot.pause()
            busy = [one for one in self.app.workers if one.group != "keys" and not one.is_finished]
            if not busy:
                return
            await asyncio.sleep(0.01)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.sent)

    async def redrawn(self):
        """The text once every widget has been made to draw itself afresh."""
        for canvas in self.app.screen.query(Canvas):
            canvas.repaint()
            canvas.refresh(layout=True)
        self.app.screen.refresh()
        await self.settle()
        return self.text

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        await self.settle()


@asynccontextmanager
async def running(session=None, size=(80, 24), watching=False):
    async with Mirrored(session, watching).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
