"""One guest's terminal: a process that runs their app, joined by pipes to their channel and to the hub.

Apps in one process would share cached colours, and stall the hub as they draw. On a pty, a guest would be
sent the app's tracebacks.
"""

import asyncio
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import asyncssh

from tui.guest import frames
from tui.guest.frames import Kind
from tui.serve.connection import HEARTBEAT
from tui.serve.hub import FLOODING, Hub
from tui.serve.limits import Allowance, Limits
from tui.serve.protocol import Bye, Hello, encode

# The door sets the terminal's modes, so that it can put them back however the app ends. They are the
# second screen, no cursor, no wrapping, clicks in their long form, and marked pastes.
_ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
_LEAVE = b"\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
_OPENING = "\x1b[2J\x1b[2;3HTaking your seat…".encode()

_LEFT = "You have left the table."
_FAILED = Bye("Your screen has failed, but the table is unharmed.", retry=True)
_COMING_BACK = "Run the same ssh line to come back."

_USUAL_SIZE = (80, 24)
_LARGEST_SIZE = (300, 100)
_TYPING = Limits(burst=1_000, rate=200)
_BYTES_A_STROKE = 64
"""A packet of keys counts once against `_TYPING`, and once more for each this many bytes."""

_PYTHON_NEEDS = ("HOME", "APPDATA", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH")
_TRUE_COLOR_TERMINALS = ("alacritty", "direct", "foot", "ghostty", "kitty", "truecolor", "wezterm")
_FEW_COLOR_TERMINALS = ("ansi", "cons", "dumb", "linux", "vt")


def clamped(width: int, height: int) -> tuple[int, int]:
    """Return the size to draw at. A client may claim any size, and claims 0 if it does not know."""
    return min(width or _USUAL_SIZE[0], _LARGEST_SIZE[0]), min(height or _USUAL_SIZE[1], _LARGEST_SIZE[1])


def environment_for(terminal_type: str, sent: Mapping[str, str]) -> dict[str, str]:
    """Return the app's environment. It has none of the host's preferences, and none of the guest's text."""
    # OpenSSH sends COLORTERM only if it is told to, so the terminal's name must usually decide.
    is_known = any(name in terminal_type for name in _TRUE_COLOR_TERMINALS)
    if is_known or sent.get("COLORTERM") in ("truecolor", "24bit"):
        colors = "truecolor"
    elif terminal_type.startswith(_FEW_COLOR_TERMINALS):
        colors = "standard"
    else:
        colors = "256"
    environment = {name: os.environ[name] for name in _PYTHON_NEEDS if name in os.environ}
    environment |= {"TEXTUAL_COLOR_SYSTEM": colors, "TEXTUAL_FPS": "120", "PYTHONUTF8": "1"}
    if sent.get("NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment


def say_and_exit(channel: asyncssh.SSHServerChannel[bytes], words: str, status: int) -> None:
    with suppress(OSError):
        channel.write(f"{words}\r\n".encode())
        channel.exit(status)


class Terminal:
    def __init__(self, hub: Hub, channel: asyncssh.SSHServerChannel[bytes], token: str) -> None:
        self._hub = hub
        self._channel = channel
        self.can_write = asyncio.Event()
        """It is clear while the guest is not keeping up with what is drawn."""
        self.can_write.set()
        self._typing = Allowance(_TYPING)
        self._typed: asyncio.Queue[bytes] = asyncio.Queue(_TYPING.burst)
        self._has_started = False
        self._connection = hub.join("ssh")
        hub.receive(self._connection, encode(Hello(token)))

    def type(self, keys: bytes) -> None:
        self._pass_on(frames.pack(Kind.KEYS, keys))

    def resize(self, width: int, height: int) -> None:
        self._pass_on(frames.pack_size(*clamped(width, height)))

    def hang_up(self) -> None:
        self._hub.leave(self._connection)

    def _pass_on(self, frame: bytes) -> None:
        strokes = range(1 + len(frame) // _BYTES_A_STROKE)
        if self._typed.full() or not all(self._typing.take_message() for _ in strokes):
            self._hub.leave(self._connection, FLOODING)
        else:
            self._typed.put_nowait(frame)

    async def run(self) -> None:
        """Run the guest's app until it or the connection ends, and then tell the guest why."""
        self._write(_ENTER + _OPENING)
        try:
            if not self._connection.ended.is_set():
                await self._attend(await self._launch())
        except OSError:
            self._hub.leave(self._connection, _FAILED)
        finally:
            self.hang_up()
            self._write(_LEAVE)
            self._say_goodbye()

    def _say_goodbye(self) -> None:
        bye = self._connection.bye
        if bye is None:
            say_and_exit(self._channel, f"{_LEFT} {_COMING_BACK}", 0)
        else:
            say_and_exit(self._channel, f"{bye.bye} {_COMING_BACK}" if bye.retry else bye.bye, 1)

    async def _launch(self) -> asyncio.subprocess.Process:
        width, height = clamped(*self._channel.get_terminal_size()[:2])
        return await asyncio.create_subprocess_exec(
            sys.executable,
            # The working folder may hold a package of the same name as one of ours.
            "-P",
            "-c",
            "import sys; sys.path.insert(0, sys.argv[1]); from tui.guest.child import main; main()",
            Path(__file__).parents[2],
            str(width),
            str(height),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            env=environment_for(self._channel.get_terminal_type() or "", self._channel.get_environment()),
            # The host's own terminal, and its ctrl+c, are then out of the app's reach.
            start_new_session=True,
        )

    async def _attend(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        work = (self._send_keys(process.stdin), self._send_messages(process.stdin), self._listen(process))
        tasks = [asyncio.create_task(job) for job in work]
        try:
            await self._connection.ended.wait()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            # The app holds nothing that needs saving.
            with suppress(ProcessLookupError):
                process.kill()
            process.stdin.close()
            await process.stdout.read()
            await process.wait()

    async def _send_keys(self, pipe: asyncio.StreamWriter) -> None:
        while True:
            pipe.write(await self._typed.get())
            await pipe.drain()

    async def _send_messages(self, pipe: asyncio.StreamWriter) -> None:
        async for message in self._connection.outgoing():
            if message == HEARTBEAT and not self._has_started:
                # On a busy machine, the app may take longer to start than the hub would wait.
                self._connection.heard()
            else:
                pipe.write(frames.pack(Kind.MESSAGE, message))
                await pipe.drain()

    async def _listen(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout
        with suppress(asyncio.IncompleteReadError):
            while True:
                # While this waits, the app's heartbeats go unread, so the hub drops a guest who stays stuck.
                await self.can_write.wait()
                kind, length = frames.HEADER.unpack(await process.stdout.readexactly(frames.HEADER.size))
                data = await process.stdout.readexactly(length)
                self._has_started = True
                if kind == Kind.SCREEN:
                    self._write(data)
                else:
                    self._hub.receive(self._connection, data)
        has_failed = await process.wait() != 0
        self._hub.leave(self._connection, _FAILED if has_failed else None)

    def _write(self, data: bytes) -> None:
        # The channel may have closed a moment before the session is told.
        with suppress(OSError):
            self._channel.write(data)
