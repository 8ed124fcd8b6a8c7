"""A program on a pseudo-terminal, with a copy of its screen. Linux only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

import pyte

KEYS = {"enter": "\r", "esc": "\x1b", "space": " ", "down": "\x1b[B", "up": "\x1b[A", "^p": "\x10"}
QUIET = 0.2
# Questions to the terminal, which pyte would print.
_QUERIES = re.compile(rb"\x1b\[[<>=?][\d;]*(?:u|\$p)")


class Terminal:
    def __init__(self, *command, columns=120, rows=40):
        self._screen = pyte.Screen(columns, rows)
        self._feed = pyte.ByteStream(self._screen).feed
        self._near, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        env = {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "COLUMNS": str(columns),
            "LINES": str(rows),
        }
        self._since = time.perf_counter()
        self._child = subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=os.environ | env)
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.kill()
        self._child.wait()
        os.close(self._near)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def _bursts(self, patience):
        """Output until it falls quiet, with each piece's time. Nothing is parsed while the clock runs."""
        bursts = []
        while select.select([self._near], [], [], QUIET if bursts else patience)[0]:
            data, now = os.read(self._near, 1 << 16), time.perf_counter()
            # The system hands one frame over in pieces.
            if bursts and now - self._since - bursts[-1][0] < 0.002:
                data = bursts.pop()[1] + data
            bursts.append((now - self._since, data))
        return bursts

    def first_frame(self, words):
        """Seconds from the start until the words show."""
        shown = None
        while shown is None:
            if not (bursts := self._bursts(20)):
                raise TimeoutError(f"{words} never showed:\n{self.text}")
            for at, data in bursts:
                self._feed(_QUERIES.sub(b"", data))
                shown = shown or (at if words in self.text else None)
        return shown

    def press(self, key):
        """Seconds until the screen's last change, or None if the key changes nothing."""
        self._since, changed = time.perf_counter(), None
        os.write(self._near, KEYS.get(key, key).encode())
        for at, data in self._bursts(1):
            before = [dict(row) for row in self._screen.buffer.values()]
            self._feed(_QUERIES.sub(b"", data))
            if before != list(self._screen.buffer.values()):
                changed = at
        return changed

    def megabytes(self):
        """The most memory that it has held."""
        return (
            int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._child.pid}/status").read_text())[1]) / 1024
        )

    def busy(self):
        """Seconds of processor time so far, over all its threads."""
        threads = Path(f"/proc/{self._child.pid}/task").glob("*/schedstat")
        return sum(int(one.read_text().split()[0]) for one in threads) / 1e9
