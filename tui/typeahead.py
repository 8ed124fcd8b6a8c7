"""Handles keys one at a time, so that typing ahead is safe.

Textual hands each key to whatever has the focus as it arrives, so keys typed right behind one that
opens a dialog would land on the screen below. Here each key waits until the last has had its effect.
That effect is made in one `batch_update`, so that nothing is drawn half done.
"""

import asyncio
import gc
import os
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.messages import Update
from textual.screen import Screen

_LONGEST_WAIT = 1.0
"""Seconds after which a widget that does not answer stops holding up the next key."""
_TIME_TO_SEND = 0.01
"""Seconds left free after a frame, since the thread that writes it out would wait for any other work."""
_TIME_TO_ARRIVE = 0.003
"""Seconds for a key that was pressed during a piece of work to reach the queue afterwards."""


class TypeAheadApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        if os.name == "posix":
            from tui.keyboard import WaitingDriver

            self.driver_class = WaitingDriver
        self.typed: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()
        """The keys that are waiting. Its `join` returns once all of them are handled and drawn."""
        self.is_handling_key = False

    def on_mount(self) -> None:
        self.run_worker(self._handle_keys(), group="keys")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.put_nowait(event)
        else:
            await super().on_event(event)

    def before_key(self, key: str) -> None:
        """Called before each key is handled, and with an empty `key` before a paste."""

    def prepare(self) -> None:
        """Called whenever all is drawn and no key waits, to do any work that the next key would wait for."""

    async def _handle_keys(self) -> None:
        await self._settle()
        await self._draw()
        _start_collecting_garbage()
        while True:
            if self.typed.empty():
                await self._prepare()
            event = await self.typed.get()
            await self._handle_key(event)
            self.typed.task_done()

    async def _prepare(self) -> None:
        screens_before = self.screen_stack
        self.prepare()
        if self.screen_stack != screens_before:
            # A dialog that has opened must be ready for the next key.
            await self._settle()
            await self._draw()

    async def _handle_key(self, event: events.Key | events.Paste) -> None:
        screens_before = self.screen_stack
        with self.batch_update():
            self.is_handling_key = True
            self.call_later(self._take_key, event)
            await self._settle()
            self.is_handling_key = False
        # After a batch a screen sleeps until its next message, though it may show behind a dialog.
        # The lowest is Textual's own blank one. Waking that would have the whole page drawn again.
        for screen in self.screen_stack[1:-1]:
            screen.check_idle()
        if self.screen_stack != screens_before:
            self._redraw_top_screen()
        await self._draw()

    async def _take_key(self, event: events.Key | events.Paste) -> None:
        self.before_key(event.key if isinstance(event, events.Key) else "")
        await super().on_event(event)

    def _redraw_top_screen(self) -> None:
        if self.screen_stack:
            # With `refresh` alone, Textual draws the widgets that have moved a frame before the rest.
            self.screen.refresh()
            self.screen.post_message(Update(self.screen))

    async def _draw(self) -> None:
        """Waits for the next frame, since the next key may depend on its layout, as Tab does."""
        drawn = _Answer()
        if self.screen_stack and self.screen.call_after_refresh(drawn.give):
            await drawn.wait_for(self.screen)

    async def _settle(self) -> None:
        """Waits until two passes from the focus up to the app find no message waiting and no focus moved."""
        calm_passes = 0
        while calm_passes < 2:
            chain = self._focus_and_ancestors()
            for pump in chain:
                if self._may_be_busy(pump):
                    await _drain(pump)
            if chain != self._focus_and_ancestors() or any(pump.message_queue_size for pump in chain):
                calm_passes = 0
            else:
                calm_passes += 1
            await asyncio.sleep(0)

    def _may_be_busy(self, pump: MessagePump) -> bool:
        """The containers between the focus and its screen never wait in a handler, so their queues tell."""
        return isinstance(pump, App | Screen) or pump is self.focused or pump.message_queue_size > 0

    def _focus_and_ancestors(self) -> list[MessagePump]:
        if not self.screen_stack:
            return []
        innermost = self.focused or self.screen
        return list(innermost.ancestors_with_self)


def is_frame_dropped(app: App[Any]) -> bool:
    """Says whether a frame that is rendered now will never be shown, as none is while a key is handled."""
    return isinstance(app, TypeAheadApp) and app.is_handling_key


async def lull(app: App[Any]) -> None:
    """Waits until the terminal shows the effect of every key that has been typed."""
    if isinstance(app, TypeAheadApp):
        await app.typed.join()
    await asyncio.sleep(_TIME_TO_SEND)


async def let_keys_go_first(app: App[Any]) -> None:
    """Waits, between two pieces of slow work, for any keys that were pressed during the first."""
    await asyncio.sleep(_TIME_TO_ARRIVE)
    await lull(app)


async def _drain(pump: MessagePump) -> None:
    """Waits until `pump` has handled the messages that it has now."""
    reached = _Answer()
    # With `call_later`, Textual would inspect the callback's signature every time.
    if pump.post_message(events.Callback(reached.give)):
        await reached.wait_for(pump)


class _Answer:
    """A widget's sign that it has come to a message."""

    def __init__(self) -> None:
        self._given: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def give(self) -> None:
        self._given.set_result(None)

    async def wait_for(self, pump: MessagePump) -> None:
        endings = [self._given]
        if not isinstance(pump, App):
            # A widget that closes drops its messages, and would never answer.
            endings.append(pump.task)
        await asyncio.wait(endings, timeout=_LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED)


def _start_collecting_garbage() -> None:
    """The command line turns the collector off, to reach the first frame sooner."""
    if not gc.isenabled():
        gc.freeze()
        # Drawing makes many small objects, and collecting after each few hundred slows every key.
        gc.set_threshold(20_000)
        gc.enable()
