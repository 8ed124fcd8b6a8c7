"""Shares a table on behalf of the app, from a process of its own, so that no guest can hold up a key.

The process writes a line of JSON for each new status. It reads the names of seats whose tokens are to be
revoked, and stops when its input ends, as that does if the app dies.
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.refusal import Refusal
from saves.store.listing import Listing
from tui.serve.status import Options, Status

_PATIENCE_SECONDS = 5.0
_LONGEST_LINE = 4_000_000
_DIED = "Sharing has stopped unexpectedly. runetable serve shows why, if it happens again."


class Sharing:
    """The host's hold on a shared table.

    `changed` is called when `status` changes. That is None while the table is not shared, and then `fault`
    says why, unless it was asked to stop.
    """

    def __init__(self, listing: Listing, changed: Callable[[], object] = lambda: None) -> None:
        self.status: Status | None = None
        self.fault = ""
        self._listing = listing
        self._changed = changed
        self._process: asyncio.subprocess.Process | None = None
        self._watching: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    async def start(self, options: Options | None = None) -> Status:
        """Return once the table is listening, or raise a `Refusal` that says why it cannot."""
        async with self._turn:
            if self.status:
                return self.status
            self.fault = ""
            process = await self._launch(options or Options())
            try:
                report = await _next_report(process)
                if isinstance(report, str):
                    raise Refusal(report)
            except BaseException:
                await _end(process)
                raise
            self._process = process
            self.status = report
            self._watching = asyncio.create_task(self._watch(process))
        self._changed()
        return report

    async def stop(self) -> None:
        """Say goodbye to the guests, and return once nothing listens."""
        async with self._turn:
            if not (self._process and self._watching):
                return
            process = self._process
            self._watching.cancel()
            await asyncio.wait([self._watching])
            self._process = None
            self.status = None
            await _end(process)
        self._changed()

    def revoke(self, seat: str) -> None:
        """Have a seat given a new token, which the next status holds. The old one stops working."""
        if self._process and self._process.stdin:
            self._process.stdin.write(msgspec.json.encode(seat) + b"\n")

    async def _launch(self, options: Options) -> asyncio.subprocess.Process:
        try:
            return await asyncio.create_subprocess_exec(
                sys.executable,
                # The working folder may hold a package of the same name as one of ours.
                "-P",
                "-c",
                "import sys; sys.path.insert(0, sys.argv[1]); from tui.serve.child import main; main()",
                Path(__file__).parents[2],
                self._listing.folder,
                msgspec.json.encode(options).decode(),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                limit=_LONGEST_LINE,
            )
        except OSError as error:
            raise Refusal(f"Could not start sharing: {error.strerror or error}.") from None

    async def _watch(self, process: asyncio.subprocess.Process) -> None:
        while isinstance(report := await _next_report(process), Status):
            self.status = report
            self._changed()
        await _end(process)
        self._process = None
        self.status = None
        self.fault = report
        self._changed()


async def _next_report(process: asyncio.subprocess.Process) -> Status | str:
    """Read the next status, or else why there will be no more."""
    line = await process.stdout.readline() if process.stdout else b""
    try:
        report: Status | str = msgspec.json.decode(line, type=Status | str)
    except msgspec.DecodeError:
        return _DIED
    return report


async def _end(process: asyncio.subprocess.Process) -> None:
    if process.stdin:
        process.stdin.close()
    try:
        await asyncio.wait_for(process.communicate(), _PATIENCE_SECONDS)
    except TimeoutError:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
