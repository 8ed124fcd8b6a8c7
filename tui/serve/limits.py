"""How much of the host a guest may take."""

from time import monotonic

from msgspec import Struct

from tui.serve.protocol import HEARTBEAT_SECONDS, SILENCE_SECONDS


class Limits(Struct, frozen=True):
    heartbeat: float = HEARTBEAT_SECONDS
    silence: float = SILENCE_SECONDS
    """Seconds without a word from a guest, after which it is dropped."""
    burst: int = 100
    """The most messages that a connection may send at once."""
    rate: float = 20
    """The messages a second that it may keep up."""
    backlog: int = 64
    """The most replies that may wait for a guest who is not reading them."""
    for_a_seat: int = 8
    """A player's connections. One more takes the place of the oldest, which is most likely dead."""
    spectators: int = 200
    terminals: int = 32
    """Guests over SSH, each of whom takes a process. Spectators may have half of these."""
    strangers: int = 256
    """Connections that have not shown a token yet. One more takes the place of the oldest."""


class Allowance:
    """The messages that one connection may still send. It fills again at a steady rate."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._left = float(limits.burst)
        self._counted_at = monotonic()

    def take_message(self) -> bool:
        """Count a message, and say whether there was room for it."""
        now = monotonic()
        regained = (now - self._counted_at) * self._limits.rate
        self._counted_at = now
        self._left = min(self._limits.burst, self._left + regained) - 1
        return self._left >= 0

    def take_work(self, seconds: float) -> None:
        """Count the time that a command took, so that no connection keeps the hub busy half of the time."""
        self._left -= 2 * seconds * self._limits.rate
