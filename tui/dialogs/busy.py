"""The dialog that says what is being done while slow work goes on."""

import asyncio
from collections.abc import Callable

from textual.app import ComposeResult

from engine.refusal import Refusal
from tui.dialogs.dialog import Dialog, ResultT
from tui.widgets.canvas import Painted
from tui.widgets.paint import text


class Busy(Dialog[ResultT | Refusal]):
    """Runs `work` in a thread, and closes with what it returns or refuses.

    Escape stops the wait and not the thread, so the work must change nothing.
    """

    def __init__(self, heading: str, words: str, work: Callable[[], ResultT]) -> None:
        super().__init__(heading)
        self._words = words
        self._work = work

    def body(self) -> ComposeResult:
        yield Painted(lambda width: text(self._words))

    def on_mount(self) -> None:
        work: Callable[[], object] = self._finish
        self.run_worker(work)

    async def _finish(self) -> None:
        result: ResultT | Refusal
        try:
            result = await asyncio.to_thread(self._work)
        except Refusal as refusal:
            result = refusal
        # Another dialog, such as the one that asks about quitting, may be in front.
        while not self.is_active:
            await asyncio.sleep(0.1)
        self.close(result)
