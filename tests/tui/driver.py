"""Presses keys on the real app, and reads what is on the screen."""

import asyncio
import inspect
import re
import unicodedata
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from textual import events
from textual.keys import KEY_NAME_REPLACEMENTS

from tests.tui.idle import PromptPilot
from tests.tui.styles import reuse_stylesheet
from tests.tui.terminal import Terminal
from tui.app import Runetable
from tui.widgets.canvas import Canvas

ENDLESS_WORK = ("keys", "following")


class Mirrored(Runetable):
    """The app on a `Terminal`. `frames` has the whole screen's text after each write."""

    CSS_PATH = Path(inspect.getfile(Runetable)).with_name(Runetable.CSS_PATH)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.driver_class = Terminal
        self.frames = [""]
        reuse_stylesheet(self)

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
        self.pilot = PromptPilot(pilot.app)
        self.app = pilot.app

    async def press(self, *keys):
        """Presses the keys all at once, as a fast typist would. One that starts with ' is text to type."""
        for item in keys:
            presses = list(item[1:]) if item.startswith("'") else [item]
            for key in presses:
                self.app.post_message(key_event(key))
        await self.settle()

    async def paste(self, text):
        """Enters a text in one go, which spares a test the frame that each typed letter draws."""
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        """Waits until every key is handled, every worker is done, and the result is drawn."""
        await self._take_keys()
        await asyncio.wait_for(self.app.typed.join(), 60)
        await self.pilot.pause()
        while self._is_working():
            while self._is_working():
                await asyncio.sleep(0.003)
            await self.pilot.pause()

    async def _take_keys(self):
        """Waits until the keys that were posted to the app have reached its queue of keys."""
        while self.app.message_queue_size and self.app.is_running:
            await asyncio.sleep(0)

    def _is_working(self):
        return any(worker.group not in ENDLESS_WORK and not worker.is_finished for worker in self.app.workers)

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


def matches_snapshot(snap_compare, app, size, steps):
    """Compares the app's picture with the stored one, once `steps` has been awaited with a `Driver`."""

    async def run_before(pilot):
        driver = Driver(pilot)
        await steps(driver)
        # All is drawn by now. The plugin would go on to sleep five times, to make sure.
        pilot.pause = pilot.wait_for_scheduled_animations = partial(asyncio.sleep, 0)

    return snap_compare(reuse_stylesheet(app), terminal_size=size, run_before=run_before)
