"""Presses keys on the real app, and reads what is on the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tui.app import Runetable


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
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        await self.settle()


@asynccontextmanager
async def running(session=None, size=(80, 24), watching=False):
    async with Runetable(session, watching).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
