"""The real OpenSSH client on a pty, with a known-hosts file of its own, and the screen that it shows."""

import asyncio
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, suppress

import pyte
import pytest

from tests.tui.serve.guests import PATIENCE, until

termios = pytest.importorskip("termios")

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="The OpenSSH client is not installed.")


def client_options(folder, port, checking="accept-new"):
    """Keep the client off the user's own settings, keys and agent."""
    settings = {
        "Port": port,
        "UserKnownHostsFile": folder / "known_hosts",
        "GlobalKnownHostsFile": os.devnull,
        "StrictHostKeyChecking": checking,
        "HostKeyAlias": "table",
        "PubkeyAuthentication": "no",
        "IdentityAgent": "none",
        "BatchMode": "yes",
    }
    return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]


async def finished(*command):
    """Run a client with no terminal, and return its status and all that it printed."""
    process = await asyncio.create_subprocess_exec(
        *command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    try:
        printed, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    return process.returncode, printed.decode()


class Window:
    def __init__(self, process, pty, size):
        self.process = process
        self.pty = pty
        self.printed = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)

    def read(self):
        with suppress(OSError):
            while data := os.read(self.pty, 65_536):
                self.printed += data
                self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        os.write(self.pty, keys.encode())

    def resize(self, width, height):
        self.screen.resize(height, width)
        termios.tcsetwinsize(self.pty, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    async def shows(self, words):
        try:
            async with asyncio.timeout(PATIENCE):
                while words not in self.text:
                    await asyncio.sleep(0.03)
        except TimeoutError:
            raise AssertionError(f"{words!r} is not on the screen:\n{self.text}") from None

    async def last_words(self):
        """Wait for the client to end, and return what it printed after leaving the second screen."""
        await until(lambda: self.process.returncode is not None)
        self.read()
        _, has_left, after = self.printed.rpartition(b"\x1b[?1049l")
        assert has_left
        return after.decode()


@asynccontextmanager
async def window(options, token, size=(80, 24), **variables):
    pty, far_end = os.openpty()
    termios.tcsetwinsize(pty, size[::-1])
    os.set_blocking(pty, False)
    process = await asyncio.create_subprocess_exec(
        *("ssh", *options, f"{token}@127.0.0.1"),
        stdin=far_end,
        stdout=far_end,
        stderr=far_end,
        env={"PATH": os.environ["PATH"], "TERM": "xterm-256color", **variables},
        start_new_session=True,
    )
    opened = Window(process, pty, size)
    loop = asyncio.get_running_loop()
    loop.add_reader(pty, opened.read)
    try:
        yield opened
    finally:
        loop.remove_reader(pty)
        with suppress(ProcessLookupError):
            process.kill()
        os.close(far_end)
        os.close(pty)
        await process.wait()
