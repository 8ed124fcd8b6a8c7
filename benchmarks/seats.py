"""Times a shared table with 8 phones, 4 terminals and 100 spectators. docs/performance.md has the method."""

import argparse
import asyncio
import json
import os
import socket
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import choice, randrange, sample
from statistics import median, quantiles
from uuid import uuid4

import aiohttp
from tables import FOES, long_played_table
from terminal import Terminal

from engine.core.seat import SPECTATOR
from saves.library import settings
from saves.session import Session
from saves.store import tables, tokens

RUNETABLE = Path(sys.executable).with_name("runetable")
LOOPBACK = "127.0.0.1"
PHONES = 8
TERMINALS = 4
SPECTATORS = 100
FIGHT_ROUNDS = 3
PAUSE = 0.3
"""Seconds between acts, in which everything falls quiet."""


class Guest:
    """Notes when each new thing to show comes."""

    def __init__(self):
        self.showing = ""
        self._changed = asyncio.Event()
        self._changed_at = 0

    def take(self, showing):
        self.showing = showing
        self._changed_at = time.perf_counter()
        self._changed.set()

    async def shown(self, words):
        """Return the time at which these words came."""
        while words not in self.showing:
            self._changed.clear()
            await self._changed.wait()
        return self._changed_at

    async def settled(self, since):
        """Return the time of the last thing to come after `since`, once nothing more does."""
        while self._changed_at < since:
            self._changed.clear()
            await self._changed.wait()
        while (quiet := time.perf_counter() - self._changed_at) < PAUSE:
            await asyncio.sleep(PAUSE - quiet)
        return self._changed_at


class SshClient(Guest):
    """The real OpenSSH client, which is sent a drawn screen."""

    def __init__(self, process):
        super().__init__()
        self.reading = asyncio.create_task(self._read(process))

    async def _read(self, process):
        while data := await process.stdout.read(65_536):
            self.take(self.showing[-20_000:] + data.decode(errors="replace"))
        await process.wait()


class Browser(Guest):
    """A plain WebSocket client."""

    def __init__(self, ws):
        super().__init__()
        self.ws = ws
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.ws:
            # Views are not parsed, since real guests would do that on their own processors.
            if message.data.startswith('{"epoch"'):
                self.take(message.data)

    async def act(self, verb, **args):
        update = json.loads(self.showing)
        on = {"epoch": update["epoch"], "rev": update["rev"]}
        await self.ws.send_json({"id": uuid4().hex, **on, "verb": verb, "args": args})


def seated_table(game):
    """Make a fight of 30 with a seat for each phone and terminal, and a character for each seat."""
    listing = tables.duplicate(tables.find(long_played_table(game, 30, 500)), tables.free_name("Shared"))
    with Session(listing, "a benchmark") as session:
        # What a hidden character does would reach nobody else.
        for who in session.table.roster():
            if who.hidden:
                session.run(f"reveal {who.label}")
        heroes = session.table.present("party")
        for foe in session.table.present("foes")[: PHONES + TERMINALS - len(heroes)]:
            session.run(f"set {foe.label} side=party")
        for number, hero in enumerate(session.table.present("party"), 1):
            session.run(f'invite Player{number} "{hero.name}"')
    return listing


def free_port():
    with socket.create_server((LOOPBACK, 0)) as server:
        return server.getsockname()[1]


async def open_browser(client, token):
    ws = await client.ws_connect(f"http://{LOOPBACK}:{settings.load().share_port}/ws")
    await ws.send_json({"hello": token})
    browser = Browser(ws)
    await browser.shown('"view"')
    return browser


async def open_terminal(seat, token):
    known_hosts = Path(os.environ["RUNETABLE_HOME"]) / "known_hosts"
    port = settings.load().share_ssh_port
    process = await asyncio.create_subprocess_exec(
        *("ssh", "-tt", "-q", "-F", "none", "-o", "StrictHostKeyChecking=accept-new"),
        *("-o", f"UserKnownHostsFile={known_hosts}", "-p", str(port), f"{token}@{LOOPBACK}"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={"PATH": os.environ["PATH"], "TERM": "xterm-256color"},
    )
    terminal = SshClient(process)
    await asyncio.wait_for(terminal.shown(seat), 30)
    return terminal


@asynccontextmanager
async def crowded(host, listing):
    """Have the host share its table. Yield the browsers, with the phones first, and the terminals."""
    host.press("&")
    if "ssh -p" not in host.text:
        host.first_frame("ssh -p")
    host.press("esc")
    token_of = tokens.load(listing.folder)
    spectator = token_of.pop(SPECTATOR.name)
    seats = list(token_of)
    terminals = []
    try:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client:
            with host.unwatched():
                browsers = [await open_browser(client, token_of[seat]) for seat in seats[:PHONES]]
                browsers += [await open_browser(client, spectator) for _ in range(SPECTATORS)]
                terminals = [await open_terminal(seat, token_of[seat]) for seat in seats[PHONES:]]
                await asyncio.sleep(1)
            yield browsers, terminals
    finally:
        for key in ("&", "S", "y"):
            await asyncio.to_thread(host.press, key)
        await asyncio.gather(*(terminal.reading for terminal in terminals))


async def time_to_reach(act, words, browsers, terminals):
    """Return the milliseconds from an act until the last browser has its `words`, and the last guest."""
    await asyncio.sleep(PAUSE)
    started = time.perf_counter()
    await act()
    waits = [guest.shown(words) for guest in (*browsers, *terminals)]
    delays = [1000 * (at - started) for at in await asyncio.wait_for(asyncio.gather(*waits), 30)]
    return max(delays[: len(browsers)]), max(delays)


async def time_a_gift(gm, browsers, terminals):
    """Time the GM's gift to a player, who passes it on. Both change sheets, and have a name to look for."""
    phones = sample(browsers[:PHONES], 2)
    who, friend = (json.loads(phone.showing)["view"]["sheets"][0]["name"] for phone in phones)
    thing = f"key{randrange(10**6):06}"

    async def give():
        gm.run(f'give "{who}" {thing} force=yes')

    pass_on = partial(phones[0].act, "pass", who=who, thing=thing, to=friend)
    given = await time_to_reach(give, thing, browsers, terminals)
    passed = await time_to_reach(pass_on, f"{thing} from", browsers, terminals)
    gm.run(f'drop "{friend}" {thing}')
    return given, passed


async def time_to_settle(act, browsers, terminals):
    """Time an act that has no words of its own to look for, until the last change that it brings."""
    started = time.perf_counter()
    await act()
    waits = [guest.settled(started) for guest in (*browsers, *terminals)]
    delays = [1000 * (at - started) for at in await asyncio.wait_for(asyncio.gather(*waits), 30)]
    return max(delays[: len(browsers)]), max(delays)


def attack_by(phones):
    """Return an attack by the phone whose turn it is, if there is one."""
    for phone in phones:
        view = json.loads(phone.showing)["view"]
        for action in view["actions"] if view.get("my_turn") else ():
            if action["verb"] == "attack" and action.get("targets") and not action.get("barred"):
                return partial(phone.act, "attack", **action["args"], **choice(action["targets"])["args"])
    return None


async def time_a_round(gm, browsers, terminals, times):
    """Time each `next` of a whole round, and an attack by each phone in its turn."""

    async def next_turn():
        gm.run("next")

    await asyncio.sleep(PAUSE)
    this_round = gm.table.fight.round
    while gm.table.fight.round == this_round:
        if attack := attack_by(browsers[:PHONES]):
            times["A player's attack"].append(await time_to_settle(attack, browsers, terminals))
        delays = await time_to_settle(next_turn, browsers, terminals)
        times["The next turn" if gm.table.fight.round == this_round else "The next round"].append(delays)


async def time_turns(terminal):
    def press():
        return [1000 * terminal.press("space") for _ in range(15)]

    return await asyncio.to_thread(press)


def spread(times):
    return (
        f"median {median(times):.0f} ms, 95% within {quantiles(times, n=20, method='inclusive')[-1]:.0f} ms"
    )


async def measure(game, rounds):
    listing = seated_table(game)
    times = defaultdict(list)
    with Session(listing, "a benchmark") as gm, Terminal(RUNETABLE, "open", listing.name) as host:
        host.first_frame("help")

        for _ in range(rounds):
            times["unshared"] += await time_turns(host)
            async with crowded(host, listing) as (browsers, terminals):
                times["shared"] += await time_turns(host)
                with host.unwatched():
                    for _ in range(20):
                        given, passed = await time_a_gift(gm, browsers, terminals)
                        times["The GM's gift"].append(given)
                        times["A player's gift"].append(passed)
                    for _ in range(FIGHT_ROUNDS):
                        await time_a_round(gm, browsers, terminals, times)
    print(game)
    for act in ("A player's gift", "The GM's gift", "A player's attack", "The next turn", "The next round"):
        to_browsers, to_everyone = zip(*times[act], strict=True)
        print(f"  {act}. Every browser: {spread(to_browsers)}. Everyone: {spread(to_everyone)}.")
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
    # The thread that times the host's keys must not wait for the one that reads the guests' views.
    sys.setswitchinterval(0.0002)
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        ports = {"share_port": free_port(), "share_ssh_port": free_port()}
        settings.store(settings.Settings(motion=False, share_bind=LOOPBACK, **ports))
        for game in arguments.games:
            asyncio.run(measure(game, arguments.rounds))


if __name__ == "__main__":
    main()
