"""Deals keys out one at a time.

Textual hands each key to whatever has the focus as it arrives, so keys typed right behind one that
opens a dialog would land on the screen below. Here each waits until the last has had its effect,
and that effect is drawn once, when it is whole.
"""

import asyncio
import gc
import os

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from tui.screen import FittedScreen

_MOST_LAYOUTS = 4


class TypeAheadApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        if os.name == "posix":
            from tui.keyboard import PromptDriver

            self.driver_class = PromptDriver
        self.typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self.dealing = True

    def on_mount(self) -> None:
        self.run_worker(self._deal(), group="keys")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.put_nowait(event)
        else:
            await super().on_event(event)

    def before_key(self, key: str) -> None:
        """For whatever must be brought up to date first."""

    async def _deal(self) -> None:
        await self._show()
        if not gc.isenabled():
            gc.freeze()
            # Drawing makes many small objects, and collecting after each few hundred slows every key.
            gc.set_threshold(20_000)
            gc.enable()
        while True:
            event = await self.typed.get()
            self.dealing = True
            self.call_later(self.before_key, getattr(event, "key", ""))
            self.call_later(super().on_event, event)
            await self._show()
            self.typed.task_done()

    async def _show(self) -> None:
        for _ in range(_MOST_LAYOUTS):
            await self.settled()
            if not (self.screen_stack and isinstance(self.screen, FittedScreen) and self.screen.catch_up()):
                break
        self.dealing = False
        if self.screen_stack and isinstance(self.screen, FittedScreen):
            self.screen.flush()

    def _chain(self) -> list[MessagePump]:
        return list((self.focused or self.screen).ancestors_with_self) if self.screen_stack else []

    async def settled(self) -> None:
        """Until two passes from the focus up to the app find nothing waiting and nothing moved."""
        calm = 0
        while calm < 2:
            chain = self._chain()
            for pump in chain:
                await _drained(pump)
            still = chain == self._chain() and not any(pump.message_queue_size for pump in chain)
            calm = calm + 1 if still else 0
            await asyncio.sleep(0)


def _reach(mark: asyncio.Future[None]) -> None:
    mark.set_result(None)


async def _drained(pump: MessagePump) -> None:
    reached = asyncio.get_running_loop().create_future()
    if pump.call_later(_reach, reached):
        # A closing widget drops its messages.
        closed = [] if isinstance(pump, App) else [pump.task]
        await asyncio.wait([reached, *closed], timeout=1, return_when=asyncio.FIRST_COMPLETED)
