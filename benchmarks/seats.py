"""Times a shared table with 8 phones, 4 terminals and 100 spectators. docs/performance.md has the method."""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

import aiohttp
from tables import FOES, long_played_table
from terminal import Terminal

from saves.library import settings
from saves.session import Session
from saves.store import tables
from tui.serve.sharing import Sharing
from tui.serve.status import Options

RUNETABLE = Path(sys.executable).with_name("runetable")
LOOPBACK = Options(bind="127.0.0.1", port=0, ssh_port=0)
PHONES = 8
TERMINALS = 4
SPECTATORS = 100
PAUSE = 0.3
"""Seconds between acts, in which everything falls quiet."""


class Browser:
    """A WebSocket client, which notes when each view comes."""

    def __init__(self, ws):
        self.ws = ws
        self.update = ""
        self.updated = asyncio.Event()
        self.updated_at = 0
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.ws:
            # Views are not parsed, since real guests would do that on their own processors.
            if message.data.startswith('{"epoch"'):
                self.update = message.data
                self.updated_at = time.perf_counter()
                self.updated.set()

    async def shown(self, words):
        """Return the time at which a view with these words came."""
        while words not in self.update:
            self.updated.clear()
            await self.updated.wait()
        return self.updated_at

    async def act(self, verb, **args):
        update = json.loads(self.update)
        on = {"epoch": update["epoch"], "rev": update["rev"]}
        await self.ws.send_json({"id": uuid4().hex, **on, "verb": verb, "args": args})


def seated_table(game):
    """Make a fight of 30 with a seat for each phone and terminal, and a character for each seat."""
    listing = tables.duplicate(tables.find(long_played_table(game, 30, 500)), tables.free_name("Shared"))
    with Session(listing, "a benchmark") as session:
        heroes = session.table.present("party")
        for foe in session.table.present("foes")[: PHONES + TERMINALS - len(heroes)]:
            session.run(f"set {foe.label} side=party")
        for number, hero in enumerate(session.table.present("party"), 1):
            session.run(f'invite Player{number} "{hero.name}"')
    return listing


@asynccontextmanager
async def crowded(listing):
    """Share a table as the app does, and yield its guests with the phones first."""
    sharing = Sharing(listing)
    status = await sharing.start(LOOPBACK)
    try:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client:
            guests = []
            for invitation in [*status.seats, *[status.spectator] * SPECTATORS]:
                ws = await client.ws_connect(f"http://127.0.0.1:{status.port}/ws")
                await ws.send_json({"hello": invitation.token})
                guests.append(Browser(ws))
                await guests[-1].shown('"view"')
            yield guests
    finally:
        await sharing.stop()


async def time_to_reach(guests, act, count):
    """Return the milliseconds from each act until the last guest has it."""
    times = []
    for number in range(count):
        await asyncio.sleep(PAUSE)
        words = uuid4().hex[:8]
        started = time.perf_counter()
        await act(number, words)
        arrivals = await asyncio.wait_for(asyncio.gather(*(guest.shown(words) for guest in guests)), 30)
        times.append(1000 * (max(arrivals) - started))
    return times


async def time_turns(terminal):
    def press():
        return [1000 * terminal.press("space") for _ in range(15)]

    return await asyncio.to_thread(press)


async def measure(game, rounds):
    listing = seated_table(game)
    times = defaultdict(list)
    with Session(listing, "a benchmark") as gm, Terminal(RUNETABLE, "open", listing.name) as host:
        host.first_frame("help")

        async def by_gm(number, words):
            gm.run(f"say {words}")

        async def by_phone(number, words):
            await guests[number % PHONES].act("say", text=words)

        for _ in range(rounds):
            times["unshared"] += await time_turns(host)
            async with crowded(listing) as guests:
                times["shared"] += await time_turns(host)
                with host.unwatched():
                    times["phone"] += await time_to_reach(guests, by_phone, 20)
                    times["gm"] += await time_to_reach(guests, by_gm, 20)
    print(game)
    for source, title in (("phone", "A player's act"), ("gm", "The GM's act")):
        slow = quantiles(times[source], n=20)[-1]
        print(f"  {title} reaches everyone: median {median(times[source]):.0f} ms, 95% within {slow:.0f} ms")
    unshared = median(times["unshared"])
    shared = median(times["shared"])
    print(
        f"  The host's turn: {shared:.1f} ms against {unshared:.1f} unshared, {shared / unshared:.2f} times"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(FOES), metavar="GAME")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        settings.store(settings.Settings(motion=False))
        for game in arguments.games:
            asyncio.run(measure(game, arguments.rounds))


if __name__ == "__main__":
    main()
