"""Plays the computer's turns at a shared table, so that its seats need no GM."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic

from engine.refusal import Refusal
from saves.autopilot import Autopilot
from saves.session import Session
from saves.store.faults import Held

_PACE = 1.25
"""A little slower than a page, so that a host who is there makes the move, and is asked for real dice."""
_FAILED = "The computer's move failed in the program itself."

_log = logging.getLogger(__name__)


class ComputerPlayer:
    """`moved` is called after each move, and `warn` with whatever the host should know."""

    def __init__(self, session: Session, moved: Callable[[], object], warn: Callable[[str], object]) -> None:
        self._pilot = Autopilot(session)
        self._moved = moved
        self._warn = warn
        self._may_be_due = asyncio.Event()

    def wake(self) -> None:
        """Have it look whether there is a move to make."""
        self._may_be_due.set()

    async def run(self) -> None:
        while True:
            try:
                await self._move_if_due()
            except Held:
                # Another writer is busy. The hub's next heartbeat tries again.
                self._pilot.halt("")
            except Refusal as refusal:
                self._pilot.halt(str(refusal))
                self._warn(str(refusal))
            except Exception:  # noqa: BLE001
                # The seats can still play, and the computer tries again once the table has changed.
                _log.exception("The computer's move failed.")
                self._pilot.halt(_FAILED)
                self._warn(_FAILED)
            await self._may_be_due.wait()
            self._may_be_due.clear()

    async def _move_if_due(self) -> None:
        if not self._pilot.is_due:
            return
        started = monotonic()
        plan = await self._pilot.choose()
        if plan:
            await asyncio.sleep(plan.seconds * _PACE - (monotonic() - started))
            self._pilot.play(plan)
            self._moved()
