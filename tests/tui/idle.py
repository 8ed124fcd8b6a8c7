"""Tells when an app has nothing left to do, by its queues of messages.

Textual's own pilot sleeps until the process uses no processor time. That costs at least 20 ms for each
wait, and on a busy machine it mistakes a process that is kept waiting for one that has finished.
"""

import asyncio

from textual.pilot import Pilot

CALM_TURNS = 8
"""A task that wakes another takes a few turns of the event loop to do so, with no message to show for it."""
RESIZE_SECONDS = 0.02
"""Textual passes a new size on to its screens after a timer that is shorter than this."""


class PromptPilot(Pilot):
    async def pause(self, delay=None):
        """Wait until no message is left anywhere, and the last of them is drawn."""
        await self._let_messages_pass()
        await super().pause(delay or 0)
        while await self._let_messages_pass():
            await super().pause(0)

    async def resize_terminal(self, width, height):
        await super().resize_terminal(width, height)
        await self.pause(RESIZE_SECONDS)

    async def _let_messages_pass(self):
        """Turn the event loop until it is calm, and say whether anything happened meanwhile."""
        was_busy = False
        pumps = self._pumps()
        calm_turns = 0
        while calm_turns < CALM_TURNS and self.app.is_running:
            if any(pump.message_queue_size and pump.is_running for pump in pumps):
                was_busy = True
                calm_turns = 0
            await asyncio.sleep(0)
            calm_turns += 1
            if calm_turns == CALM_TURNS and pumps != (now := self._pumps()):
                pumps = now
                was_busy = True
                calm_turns = 0
        return was_busy

    def _pumps(self):
        screens = self.app.screen_stack
        return [self.app, *(node for screen in screens for node in screen.walk_children(with_self=True))]
