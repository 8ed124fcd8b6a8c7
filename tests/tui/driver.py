"""Presses keys on the real app, and reads what is on the screen."""

import asyncio
import inspect
import re
import unicodedata
from contextlib import asynccontextmanager
from pathlib import Path

from rich.segment import Segment
from textual import events
from textual.drivers.headless_driver import HeadlessDriver
from textual.keys import KEY_NAME_REPLACEMENTS
from textual.strip import Strip

from tui.app import Runetable
from tui.widgets.canvas import Canvas

ENDLESS_WORK = ("keys", "following")
STYLE_CODE = re.compile(r"\x1b\[[\d;]*m")
MOVE_AND_TEXT = re.compile(r"\x1b\[(\d+);(\d+)H([^\x1b\n]+)")


class Terminal(HeadlessDriver):
    """Keeps the text that a terminal would show. After a lost update, that is not what the widgets hold."""

    is_headless = False

    def __init__(self, app, **options):
        super().__init__(app, **options)
        self.app = app
        self.rows = {}

    def write(self, data):
        pieces = MOVE_AND_TEXT.findall(STYLE_CODE.sub("", data))
        if not pieces:
            return
        width, height = self.app.size
        for row, column, words in pieces:
            x = int(column) - 1
            y = int(row) - 1
            old = self.rows.get(y, Strip([])).extend_cell_length(width)
            new = Strip([Segment(words)])
            self.rows[y] = Strip.join([old.crop(0, x), new, old.crop(x + new.cell_length)]).simplify()
        shown = [self.rows[y].crop(0, width).text for y in range(height) if y in self.rows]
        self.app.frames.append("\n".join(shown))


class Mirrored(Runetable):
    """The app on a `Terminal`. `frames` has the whole screen's text after each write."""

    CSS_PATH = Path(inspect.getfile(Runetable)).with_name(Runetable.CSS_PATH)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.driver_class = Terminal
        self.frames = [""]

    def run_test(self, **options):
        return super().run_test(headless=False, **options)


def key_event(key):
    """The event for one character, or for a key's name such as `enter`."""
    if len(key) > 1:
        return events.Key(key, " " if key == "space" else None)
    if key.isalnum():
        return events.Key(key, key)
    name = re.sub("[- ]", "_", unicodedata.name(key).lower())
    return events.Key(KEY_NAME_REPLACEMENTS.get(name, name), key)


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def press(self, *keys):
        """Presses the keys all at once, as a fast typist would. One that starts with ' is text to type."""
        for item in keys:
            presses = list(item[1:]) if item.startswith("'") else [item]
            for key in presses:
                self.app.post_message(key_event(key))
        await self.settle()

    async def settle(self):
        """Waits until every key is handled, every worker is done, and the result is drawn."""
        await self.pilot.pause()
        await asyncio.wait_for(self.app.typed.join(), 60)
        while True:
            await self.pilot.pause()
            if all(worker.group in ENDLESS_WORK or worker.is_finished for worker in self.app.workers):
                return
            await asyncio.sleep(0.01)

    @property
    def text(self):
        return self.app.frames[-1]

    @property
    def words(self):
        """The text without its meters, and with one space between columns."""
        return re.sub("[ ━─╸]+", " ", self.text)

    async def redrawn(self):
        """The text once every widget has been made to draw itself afresh."""
        for canvas in self.app.screen.query(Canvas):
            canvas.repaint()
            canvas.refresh(layout=True)
        self.app.screen.refresh()
        await self.settle()
        return self.text

    async def click(self, words):
        for y, line in enumerate(self.text.splitlines()):
            if words in line:
                await self.pilot.click(offset=(line.index(words), y))
                await self.settle()
                return
        raise AssertionError(f"{words!r} is not on the screen:\n{self.text}")


@asynccontextmanager
async def running(session=None, size=(80, 24), watching=False):
    async with Mirrored(session, watching).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
