"""A guest's app on a mirrored terminal, joined to a hub with no door between them."""

import asyncio
from contextlib import asynccontextmanager

from saves.session import Session
from tests.tui.driver import Driver
from tests.tui.styles import reuse_stylesheet
from tests.tui.terminal import Terminal
from tui.guest.app import Guest
from tui.serve.hub import Hub
from tui.serve.limits import Limits
from tui.serve.protocol import Hello, encode


class Seated(Driver):
    def __init__(self, pilot, hub, sent):
        super().__init__(pilot)
        self.hub = hub
        self.sent = sent

    async def settle(self):
        """Waits also for the hub's answer to the last key, and for what that sets going."""
        await super().settle()
        await super().settle()

    async def others(self, *lines, seat=None):
        """Has someone else act, and waits until the guest is shown it."""
        for line in lines:
            self.hub.session.run(line, seat=seat)
        self.hub.seat_of("")
        await self.settle()

    @property
    def table(self):
        return self.hub.session.table


@asynccontextmanager
async def seated(player, seat, size=(80, 24), roll=lambda sides: sides // 2):
    with Session(player.listing, "a test's hub", roll) as session:
        hub = Hub(session, Limits(heartbeat=600, silence=6_000))
        hub.start()
        connection = hub.join("ssh")
        sent = []

        def send(message):
            sent.append(message)
            hub.receive(connection, message)

        app = reuse_stylesheet(Guest(send))
        app.driver_class = Terminal
        app.frames = [""]

        async def pass_on():
            async for message in connection.outgoing():
                app.call_later(app.receive, message)

        async with app.run_test(size=size, headless=False) as pilot:
            passing = asyncio.create_task(pass_on())
            hub.receive(connection, encode(Hello(hub.tokens[seat])))
            guest = Seated(pilot, hub, sent)
            try:
                await guest.settle()
                yield guest
            finally:
                await hub.stop()
                await passing
