"""A guest's end of the hub's protocol."""

import re
import secrets
from collections.abc import Callable

from engine.core.seat_view import Args, SeatView
from engine.refusal import Refusal
from tui.serve.protocol import MAX_GUEST_BYTES, Ack, Act, Heartbeat, Update, encode, from_hub

_CONTROL_IN_JSON = re.compile(rb"(\\\\)|\\u00[01][0-9a-f]|\\[bfrt]|\x7f|\xc2[\x80-\x9f]")
"""A character that a terminal would obey. An escaped backslash is matched only to step over it."""


class Link:
    """Holds the latest view, and the one act that waits for its answer."""

    def __init__(self, send: Callable[[bytes], object], show: Callable[[SeatView], object]) -> None:
        self._send = send
        self._show = show
        self._update: Update | None = None
        self._waiting: dict[str, Callable[[Ack], object]] = {}

    def receive(self, data: bytes) -> None:
        """Take a message from the hub. The door itself tells the guest of a `Bye`."""
        message = from_hub(_CONTROL_IN_JSON.sub(lambda found: found[1] or b" ", data))
        match message:
            case Update():
                self._update = message
                self._show(message.view)
            case Ack() if message.ack in self._waiting:
                self._waiting.pop(message.ack)(message)
            case Heartbeat():
                self._send(encode(message))

    def act(self, verb: str, args: Args, answered: Callable[[Ack], object]) -> None:
        """Send an act on the latest view, or raise a `Refusal`."""
        if self._waiting or self._update is None:
            raise Refusal("The table has not answered yet. Try again in a moment.")
        act = Act(secrets.token_hex(8), self._update.epoch, self._update.rev, verb, {**args})
        message = encode(act)
        if len(message) > MAX_GUEST_BYTES:
            raise Refusal("That is too long to send.")
        self._waiting[act.id] = answered
        self._send(message)
