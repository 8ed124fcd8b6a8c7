"""One guest's line to the hub, whichever door it came through."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from time import monotonic
from typing import Literal, TypeAlias

from tui.serve.limits import Allowance, Limits
from tui.serve.protocol import Ack, Bye, Heartbeat, encode

Door: TypeAlias = Literal["web", "ssh"]

HEARTBEAT = encode(Heartbeat())


class Connection:
    """What waits to be sent to a guest. The hub only ever adds to it, and so never waits for anyone.

    A door sends all that `outgoing` yields, and then hangs up. It must also hang up soon after `ended` is
    set, even if it is stuck in sending.
    """

    def __init__(self, door: Door, limits: Limits) -> None:
        self.door = door
        self.seat: str | None = None
        """The name of its seat, once it has shown a token."""
        self.allowance = Allowance(limits)
        self.heard_at = monotonic()
        self.ended = asyncio.Event()
        self.bye: Bye | None = None
        """Why the hub ended it, if it did."""
        self._update: bytes | None = None
        self._replies: deque[bytes] = deque()
        self._has_news = asyncio.Event()

    def heard(self) -> None:
        """Note a sign of life. Only a token counts as a stranger's, so that none can linger."""
        if self.seat is not None:
            self.heard_at = monotonic()

    @property
    def backlog(self) -> int:
        return len(self._replies)

    def show(self, update: bytes) -> None:
        """Send a view, in place of any older one that has not gone yet."""
        self._update = update
        self._has_news.set()

    def reply(self, ack: Ack) -> None:
        self._replies.append(encode(ack))
        self._has_news.set()

    def beat(self) -> None:
        self._replies.append(HEARTBEAT)
        self._has_news.set()

    def end(self, bye: Bye | None) -> None:
        """Send nothing more but the replies that wait, and any last word."""
        self._update = None
        self.bye = bye
        if bye:
            self._replies.append(encode(bye))
        self.ended.set()
        self._has_news.set()

    async def outgoing(self) -> AsyncIterator[bytes]:
        """Yield each message for the guest, until the connection ends. A view goes before any reply."""
        while True:
            if update := self._update:
                self._update = None
                yield update
            elif self._replies:
                yield self._replies.popleft()
            elif self.ended.is_set():
                return
            else:
                self._has_news.clear()
                await self._has_news.wait()
