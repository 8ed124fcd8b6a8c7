"""A shared table on loopback, and plain WebSocket clients to sit at it."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

import aiohttp
import msgspec

from saves.session import Session
from tui.serve.server import serving
from tui.serve.status import Options

LOOPBACK = Options(bind="127.0.0.1", port=0, ssh_port=0)
PATIENCE = 30
"""Seconds after which a test that waits for something gives up."""


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


class Guest:
    """A client that reads only when it is asked to."""

    def __init__(self, ws):
        self.ws = ws
        self.update = None
        self.heard = []

    @property
    def view(self):
        return self.update["view"]

    async def read(self):
        """Return the next message, or None if the hub has hung up."""
        frame = await self.ws.receive(PATIENCE)
        while frame.type is aiohttp.WSMsgType.PING:
            frame = await self.ws.receive(PATIENCE)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return None
        message = json.loads(frame.data)
        self.heard.append(message)
        if "view" in message:
            self.update = message
        return message

    async def next(self, key):
        """Read up to the next message with that key."""
        async with asyncio.timeout(PATIENCE):
            while (message := await self.read()) is not None:
                if key in message:
                    return message
        raise AssertionError(f"The hub hung up with no {key}, after {self.heard[-1:]}")

    async def comes_to_show(self, view):
        while self.view != view:
            await self.next("view")

    def message(self, verb, **args):
        """Make an act on the view that was last read."""
        on = {"epoch": self.update["epoch"], "rev": self.update["rev"]}
        return {"id": uuid4().hex, **on, "verb": verb, "args": args}

    async def send(self, message):
        await self.ws.send_json(message)
        return await self.next("ack")

    async def act(self, verb, **args):
        return await self.send(self.message(verb, **args))


async def connect(client, port, token=None, **options):
    """Open a WebSocket. With a token, say hello and wait for the view."""
    guest = Guest(await client.ws_connect(f"http://127.0.0.1:{port}/ws", **options))
    if token:
        await guest.ws.send_json({"hello": token})
        await guest.next("view")
    return guest


def new_client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


def true_view(session, seat):
    session.catch_up()
    return json.loads(msgspec.json.encode(session.view(seat)))


class Shared:
    def __init__(self, server, client):
        self.server = server
        self.hub = server.hub
        self.client = client

    async def connect(self, **options):
        return await connect(self.client, self.server.port, **options)

    async def sit(self, seat, **options):
        return await self.connect(token=self.hub.tokens[seat], **options)

    def get(self, path, **options):
        return self.client.get(f"http://127.0.0.1:{self.server.port}{path}", **options)


@asynccontextmanager
async def shared(listing, limits=None, options=LOOPBACK):
    with Session(listing, "a test's hub") as session:
        async with serving(session, options, limits=limits) as server, new_client() as client:
            yield Shared(server, client)
