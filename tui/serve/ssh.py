"""The door for terminals. A guest's token is their user name, and all that they can have is their seat."""

import asyncio
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

import asyncssh

from engine.core.seat import SPECTATOR
from engine.refusal import Refusal
from saves.store import host_key
from tui.serve.hub import BAD_TOKEN, Hub
from tui.serve.terminal import Terminal, say_and_exit

_LOGIN_SECONDS = 120
"""A first visit waits this long for the guest to accept the host's key."""
_KEEPALIVES_MISSED = 2
_GOODBYE_SECONDS = 1.0

_NO_TERMINAL = "A seat needs a terminal. Run the ssh line as it is, with no command after it."
_NO_ROOM = "The table has no room for another terminal just now. Try the link for browsers."


@asynccontextmanager
async def door(hub: Hub, listener: socket.socket) -> AsyncIterator[None]:
    """Answer SSH clients on `listener` until the block ends."""
    guests = _Guests(hub)
    server = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Caller(guests),
        server_host_keys=[_own_key(hub)],
        server_version="Runetable",
        gss_host=None,
        login_timeout=_LOGIN_SECONDS,
        # Its own limit turns newcomers away, so that a few idle connections would lock everyone out.
        max_startups=None,
        keepalive_interval=hub.limits.heartbeat,
        keepalive_count_max=_KEEPALIVES_MISSED,
        compression_algs=["none"],
        accept_env=["COLORTERM", "NO_COLOR"],
        agent_forwarding=False,
        x11_forwarding=False,
        line_editor=False,
        encoding=None,
    )
    try:
        yield
    finally:
        server.close()
        await guests.send_away()


def _own_key(hub: Hub) -> asyncssh.SSHKey:
    """Read the kept key, or make one. If it cannot be kept, the host is told and play goes on."""
    new_key = asyncssh.generate_private_key("ssh-ed25519")
    try:
        if (kept := host_key.load()) is not None:
            with suppress(ValueError):
                return asyncssh.import_private_key(kept)
            hub.warn("The SSH key was spoilt, so there is a new one. Earlier guests' ssh will warn of that.")
        host_key.store(new_key.export_private_key())
    except Refusal as refusal:
        hub.warn(f"{refusal} The key in use will not last, so guests' ssh may warn that it has changed.")
    return new_key


class _Guests:
    """Every connection of the door, and the terminals that are open on them."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._seated: set[asyncssh.SSHServerConnection] = set()
        self._waiting: list[asyncssh.SSHServerConnection] = []
        """Those with no terminal yet, oldest first."""
        self._seats: dict[asyncio.Task[None], str] = {}
        """The seat of each terminal, by the task that runs it."""

    def add(self, link: asyncssh.SSHServerConnection) -> None:
        if len(self._waiting) >= self.hub.limits.strangers:
            self._waiting.pop(0).abort()
        self._waiting.append(link)

    def forget(self, link: asyncssh.SSHServerConnection) -> None:
        self._seated.discard(link)
        if link in self._waiting:
            self._waiting.remove(link)

    def drop_if_waiting(self, link: asyncssh.SSHServerConnection) -> None:
        if link in self._waiting:
            link.abort()

    def has_room_for(self, seat: str) -> bool:
        seats = list(self._seats.values())
        most = self.hub.limits.terminals
        if seat == SPECTATOR.name and seats.count(seat) >= most // 2:
            return False
        return len(seats) < most

    def seat(self, link: asyncssh.SSHServerConnection, seat: str, terminal: Terminal) -> None:
        self.forget(link)
        self._seated.add(link)
        task = asyncio.create_task(self._run(link, terminal))
        self._seats[task] = seat
        task.add_done_callback(self._seats.pop)

    async def _run(self, link: asyncssh.SSHServerConnection, terminal: Terminal) -> None:
        try:
            await terminal.run()
            # A client hangs up by itself once it has shown the last word.
            with suppress(TimeoutError):
                await asyncio.wait_for(link.wait_closed(), _GOODBYE_SECONDS)
        finally:
            link.abort()

    async def send_away(self) -> None:
        """Wait for the terminals that the hub has ended to say so, and hang up on everyone."""
        for link in list(self._waiting):
            link.abort()
        if self._seats:
            await asyncio.wait(self._seats, timeout=_GOODBYE_SECONDS)
        for link in list(self._seated):
            link.abort()
        await asyncio.gather(*self._seats, return_exceptions=True)


class _Caller(asyncssh.SSHServer):
    """One connection. Forwarding of every kind is refused, since nothing here allows it."""

    def __init__(self, guests: _Guests) -> None:
        self._guests = guests
        self._token = ""
        self._seat: str | None = None
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn
        self._guests.add(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        self._guests.forget(self._link)

    def begin_auth(self, username: str) -> bool:
        """Say whether more proof is needed. None is accepted, so only a good token gets in."""
        self._guests.hub.note_reached()
        self._token = username
        self._seat = self._guests.hub.seat_of(username)
        if self._seat is None:
            self._link.send_auth_banner(f"{BAD_TOKEN.bye}\n")
        return self._seat is None

    def auth_completed(self) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(self._guests.hub.limits.silence, self._guests.drop_if_waiting, self._link)

    def session_requested(self) -> "_Session | bool":
        if self._seat is None or self._has_session:
            return False
        self._has_session = True
        return _Session(self._guests, self._link, self._seat, self._token)


class _Session(asyncssh.SSHServerSession[bytes]):
    """Opens the seat where a shell would be. It refuses commands and subsystems, such as sftp."""

    def __init__(self, guests: _Guests, link: asyncssh.SSHServerConnection, seat: str, token: str) -> None:
        self._guests = guests
        self._link = link
        self._seat = seat
        self._token = token
        self._terminal: Terminal | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return self._terminal is None

    def exec_requested(self, command: str) -> bool:
        return False

    def subsystem_requested(self, subsystem: str) -> bool:
        return False

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            say_and_exit(self._channel, _NO_TERMINAL, 1)
        elif not self._guests.has_room_for(self._seat):
            say_and_exit(self._channel, _NO_ROOM, 1)
        else:
            self._terminal = Terminal(self._guests.hub, self._channel, self._token)
            self._guests.seat(self._link, self._seat, self._terminal)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._terminal:
            self._terminal.type(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.resize(width, height)

    def pause_writing(self) -> None:
        if self._terminal:
            self._terminal.can_write.clear()

    def resume_writing(self) -> None:
        if self._terminal:
            self._terminal.can_write.set()

    def eof_received(self) -> bool:
        self.connection_lost(None)
        # The last word has still to be written.
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        if self._terminal:
            self._terminal.hang_up()
