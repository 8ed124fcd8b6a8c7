"""The process that `Sharing` starts."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.refusal import Refusal
from saves.session import Session
from saves.store.listing import read_listing
from tui.serve.server import Server, collect_garbage_seldom, serving
from tui.serve.status import Options, Status

_NICENESS = 5
_GATHER_SECONDS = 0.1
"""Guests who come within this time of each other are reported together, to spare the host's screen."""


def main() -> None:
    folder, options = sys.argv[-2:]
    # On a busy machine, the host's own keys come first.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    try:
        with Session(read_listing(Path(folder)), "the Runetable app's sharing") as session:
            asyncio.run(_share(session, msgspec.json.decode(options, type=Options)))
    except Refusal as refusal:
        _report(str(refusal))


def _report(report: Status | str) -> None:
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()


async def _share(session: Session, options: Options) -> None:
    has_changed = asyncio.Event()
    async with serving(session, options, has_changed.set) as server:
        collect_garbage_seldom()
        reporting = asyncio.create_task(_report_changes(server, has_changed))
        while line := await asyncio.to_thread(sys.stdin.buffer.readline):
            try:
                server.hub.revoke(msgspec.json.decode(line, type=str))
            except Refusal as refusal:
                server.hub.warn(str(refusal))
        reporting.cancel()


async def _report_changes(server: Server, has_changed: asyncio.Event) -> None:
    while True:
        has_changed.clear()
        _report(server.status())
        await asyncio.sleep(_GATHER_SECONDS)
        await has_changed.wait()
