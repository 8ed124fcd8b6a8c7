"""The door for browsers: the page's files, pictures, and a WebSocket to the hub."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TypeAlias
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from content import artwork
from engine.refusal import Refusal
from tui.serve import pictures
from tui.serve.addresses import Address, is_ip, own_names
from tui.serve.connection import HEARTBEAT, Connection
from tui.serve.hub import Hub
from tui.serve.limits import Limits
from tui.serve.protocol import MAX_GUEST_BYTES

PAGE = Path(__file__).with_name("page")

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    # Older Safari does not count a WebSocket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_GOODBYE_SECONDS = 1.0
"""How long a guest has to take the hub's last word."""

# aiohttp logs a traceback for each request that is not HTTP, such as a browser's try at https.
_QUIET = logging.Logger(__name__, logging.CRITICAL)

Caller: TypeAlias = web.RequestHandler


@asynccontextmanager
async def door(hub: Hub, listener: socket.socket, addresses: Sequence[Address]) -> AsyncIterator[None]:
    """Answer browsers on `listener` until the block ends."""
    callers = _Callers(hub.limits)
    app = _Door(hub, addresses, callers).app
    runner = web.AppRunner(app, access_log=None, logger=_QUIET, shutdown_timeout=2 * _GOODBYE_SECONDS)
    await runner.setup()

    def answer() -> Caller:
        assert runner.server
        return callers.add(runner.server())

    try:
        with closing(await asyncio.get_running_loop().create_server(answer, sock=listener, backlog=256)):
            yield
    finally:
        callers.hang_up_all()
        await runner.cleanup()


class _Callers:
    """The connections that are not WebSockets yet. aiohttp would keep any number of them for ever."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._deadlines: dict[Caller, asyncio.TimerHandle] = {}

    def add(self, caller: Caller) -> Caller:
        if len(self._deadlines) >= self._limits.strangers:
            self._hang_up(next(iter(self._deadlines)))
        loop = asyncio.get_running_loop()
        self._deadlines[caller] = loop.call_later(self._limits.silence, self._hang_up, caller)
        return caller

    def keep(self, caller: Caller) -> None:
        """Leave a connection to the hub's own limits."""
        if deadline := self._deadlines.pop(caller, None):
            deadline.cancel()

    def hang_up_all(self) -> None:
        for caller in list(self._deadlines):
            self._hang_up(caller)

    def _hang_up(self, caller: Caller) -> None:
        self.keep(caller)
        if caller.transport:
            caller.transport.abort()


class _Door:
    def __init__(self, hub: Hub, addresses: Sequence[Address], callers: _Callers) -> None:
        self._hub = hub
        self._callers = callers
        self._names = own_names() | {address.host for address in addresses}
        self._sites = {address.site.removesuffix("/") for address in addresses if address.site}
        # Only these files are ever served, so no request can name another.
        self._files = {
            file.relative_to(PAGE).as_posix(): file for file in PAGE.rglob("*") if file.suffix in _TYPES
        }
        self.app = web.Application(middlewares=[self._guard], client_max_size=MAX_GUEST_BYTES)
        self.app.router.add_get("/ws", self._socket, allow_head=False)
        self.app.router.add_get("/art/{kind}.png", self._picture)
        self.app.router.add_get("/art/letters.json", self._letters)
        self.app.router.add_get("/{name:.*}", self._file)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin")
        response: web.StreamResponse
        if not self._is_own(host):
            response = web.Response(
                status=403,
                text="The table is not known by that name. Its host can set it as the public address.",
            )
        elif origin is not None and origin.lower() not in {f"http://{host}", f"https://{host}", *self._sites}:
            response = web.Response(status=403, text="Only the table's own page may connect to it.")
        else:
            self._hub.note_reached()
            try:
                response = await handler(request)
            except web.HTTPException as error:
                response = web.Response(status=error.status, text=error.text)
            response.headers.setdefault("Content-Security-Policy", _POLICY.format(host=host))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        # A phone that has slept would wait half a minute on a kept connection that has died.
        response.force_close()
        return response

    def _is_own(self, host: str) -> bool:
        """Say whether a Host header names this machine. Another site's name may be pointed at it."""
        try:
            parts = urlsplit(f"//{host}")
            name = parts.hostname or ""
            port = "" if parts.port is None else f":{parts.port}"
        except ValueError:
            return False
        is_plain = host in (f"{name}{port}", f"[{name}]{port}") and "%" not in host
        return is_plain and (is_ip(name) or name in self._names)

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"] or "index.html")
        if file is None:
            raise web.HTTPNotFound(text="There is no such page. Open the link that the host gave you.")
        return web.Response(body=file.read_bytes(), headers={"Content-Type": _TYPES[file.suffix]})

    async def _picture(self, request: web.Request) -> web.Response:
        try:
            png = pictures.draw(request.match_info["kind"], dict(request.query))
        except Refusal as refusal:
            raise web.HTTPNotFound(text=str(refusal)) from None
        return web.Response(body=png, content_type="image/png", headers={"Cache-Control": "max-age=86400"})

    async def _letters(self, _: web.Request) -> web.Response:
        return web.json_response(artwork.letters().large)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        # Compressing would cost the hub a pass over the view for each connection.
        ws = web.WebSocketResponse(max_msg_size=2 * MAX_GUEST_BYTES, compress=False, autoping=False)
        await ws.prepare(request)
        self._callers.keep(request.protocol)
        connection = self._hub.join("web")
        reading = asyncio.create_task(self._read(ws, connection))
        writing = asyncio.create_task(self._write(ws, connection))
        try:
            await connection.ended.wait()
            await asyncio.wait([writing], timeout=_GOODBYE_SECONDS)
        finally:
            self._hub.leave(connection)
            is_stuck = not writing.done()
            reading.cancel()
            writing.cancel()
            if is_stuck and request.transport:
                request.transport.abort()
        return ws

    async def _read(self, ws: web.WebSocketResponse, connection: Connection) -> None:
        try:
            async for message in ws:
                if message.type is WSMsgType.TEXT:
                    self._hub.receive(connection, message.data.encode())
                elif message.type is WSMsgType.BINARY:
                    self._hub.receive(connection, message.data)
                elif self._hub.count_message(connection) and message.type is WSMsgType.PING:
                    await ws.pong(message.data)
                if connection.ended.is_set():
                    return
                # Messages that came together are read with no pause, which would keep other guests waiting.
                await asyncio.sleep(0)
        except ConnectionError:
            pass
        finally:
            self._hub.leave(connection)

    async def _write(self, ws: web.WebSocketResponse, connection: Connection) -> None:
        with suppress(ConnectionError):
            async for data in connection.outgoing():
                await ws.send_frame(data, WSMsgType.TEXT)
                if data == HEARTBEAT:
                    # A browser answers this by itself, even while it holds back a hidden tab's script.
                    await ws.ping()
            await ws.close()
        self._hub.leave(connection)
