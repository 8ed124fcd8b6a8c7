"""A hub with its doors open."""

import errno
import gc
import os
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from engine.core.seat import SPECTATOR
from engine.refusal import Refusal
from saves.library import settings
from saves.session import Session
from tui.serve import addresses, ssh, web
from tui.serve.hub import Hub
from tui.serve.limits import Limits
from tui.serve.status import Invitation, Options, Status

_PORTS_TO_TRY = 10
_OPEN_FILES = 4_096
_LAST_PORT = 65_535


class CannotListen(Refusal):
    """A door cannot be opened at that address and port."""


class PortTaken(CannotListen):
    """Another program has the port."""


class Server:
    """What `serving` gives: the hub, and where its doors are."""

    def __init__(self, hub: Hub, options: Options) -> None:
        self.hub = hub
        self._settings = settings.load()
        self._options = options
        self._bind = options.bind or self._settings.share_bind
        public = options.public_address
        if public is None:
            public = self._settings.public_address
        self.addresses = addresses.offered(self._bind, public)
        self.port = 0
        self.ssh_port: int | None = None

    def status(self) -> Status:
        connections = self.hub.connections()
        invitations = {
            seat: Invitation(seat, token, tuple(guest.door for guest in connections if guest.seat == seat))
            for seat, token in self.hub.tokens.items()
        }
        spectator = invitations.pop(SPECTATOR.name)
        warnings = list(self.hub.warnings)
        if self.hub.fault:
            warnings.append(self.hub.fault)
        return Status(
            self.addresses,
            self.port,
            self.ssh_port,
            tuple(invitations.values()),
            spectator,
            tuple(warnings),
            self.hub.reached,
        )

    async def open(self, stack: AsyncExitStack) -> None:
        """Start the hub and open its doors, leaving on `stack` all that closes them."""
        _allow_more_files()
        if warning := settings.warning():
            self.hub.warn(warning)
        web_socket = stack.enter_context(self._listen(self._options.port, self._settings.share_port))
        self.port = web_socket.getsockname()[1]
        ssh_socket = self._listen_for_ssh()
        if ssh_socket:
            self.ssh_port = stack.enter_context(ssh_socket).getsockname()[1]
        self.hub.start()
        stack.push_async_callback(self.hub.stop)
        await stack.enter_async_context(web.door(self.hub, web_socket, self.addresses))
        if ssh_socket:
            await stack.enter_async_context(ssh.door(self.hub, ssh_socket))
        # The hub says goodbye while the doors are still open.
        stack.push_async_callback(self.hub.stop)

    def _listen_for_ssh(self) -> socket.socket | None:
        """Listen for terminals. Unless their port was asked for, phones can play without them."""
        try:
            return self._listen(self._options.ssh_port, self._settings.share_ssh_port)
        except CannotListen as refusal:
            if self._options.ssh_port is not None:
                raise
            self.hub.warn(f"Nobody can join over SSH. {refusal}")
            return None

    def _listen(self, asked: int | None, usual: int) -> socket.socket:
        """Listen on the port that was asked for, or else on the usual one or the next that is free."""
        if asked is not None:
            return _listen(self._bind, asked)
        # A neighbour is likely to be free the next time too, so that links go on working.
        for port in range(usual, usual + _PORTS_TO_TRY):
            try:
                listener = _listen(self._bind, port)
            except PortTaken:
                continue
            if port != usual:
                self.hub.warn(f"Port {usual} is taken by another program, so the table uses {port}.")
            return listener
        raise PortTaken(f"Ports {usual} to {port} are all taken by other programs. Choose another port.")


def collect_garbage_seldom() -> None:
    """Tune a process that only serves. What it has loaded stays, and searching that would delay an act."""
    gc.freeze()
    gc.set_threshold(20_000)


def _allow_more_files() -> None:
    """Make room for every connection that the limits allow. macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))


def _listen(bind: str, port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise CannotListen(f"{port} is not a port. Choose one from 1 to {_LAST_PORT}.")
    try:
        family = socket.AF_INET6 if ":" in bind else socket.AF_INET
        address = socket.getaddrinfo(bind, port, family, socket.SOCK_STREAM)[0][4]
    except (OSError, ValueError):
        raise CannotListen(f"Could not listen on {bind}, which is not an address of this machine.") from None
    try:
        both_families = bind == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=256, dualstack_ipv6=both_families)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(f"Port {port} is taken by another program. Choose another port.") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise CannotListen(
                f"Could not listen on {bind}, which is not an address of this machine."
            ) from None
        reason = os.strerror(error.errno) if error.errno else error
        raise CannotListen(f"Could not listen on port {port} of {bind}: {reason}.") from None


@asynccontextmanager
async def serving(
    session: Session,
    options: Options,
    changed: Callable[[], object] = lambda: None,
    limits: Limits | None = None,
) -> AsyncIterator[Server]:
    """Share a table until the block ends, or raise a `Refusal`. `changed` is called at each new status."""
    server = Server(Hub(session, limits), options)
    async with AsyncExitStack() as stack:
        await server.open(stack)
        server.hub.changed = changed
        yield server
