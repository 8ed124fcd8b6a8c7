"""A program on a pseudo-terminal, with a copy of its screen. Linux only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pyte

KEYS = {"enter": "\r", "esc": "\x1b", "space": " ", "down": "\x1b[B", "up": "\x1b[A", "^p": "\x10"}
QUIET = 0.2
"""Seconds of silence after which the program is taken to have finished drawing."""
SAME_FRAME = 0.002
"""The system hands one frame over in pieces, at most this many seconds apart."""
# Questions to the terminal, which pyte would print.
_QUERIES = re.compile(rb"\x1b\[[<>=?][\d;]*(?:u|\$p)")


class Burst(NamedTuple):
    """Some output, and the seconds from the start or the last key until it came."""

    at: float
    data: bytes


class Terminal:
    def __init__(self, *command, columns=120, rows=40, env=None):
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._near, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        variables = {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "COLUMNS": str(columns),
            "LINES": str(rows),
            **(env or {}),
        }
        self._since = time.perf_counter()
        self._child = subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=os.environ | variables)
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

    def _read_bursts(self, patience):
        """Read output until it falls quiet. Nothing is parsed while the clock runs."""
        bursts = []
        while self._has_output(within=QUIET if bursts else patience):
            data = os.read(self._near, 65_536)
            at = time.perf_counter() - self._since
            if bursts and at - bursts[-1].at < SAME_FRAME:
                data = bursts.pop().data + data
            bursts.append(Burst(at, data))
        return bursts

    def _has_output(self, within):
        readable, _, _ = select.select([self._near], [], [], within)
        return bool(readable)

    def _draw(self, burst):
        self._stream.feed(_QUERIES.sub(b"", burst.data))

    def restart_clock(self):
        self._since = time.perf_counter()

    def first_frame(self, words):
        """Return the seconds from the start, or from `restart_clock`, until the words show."""
        shown_at = None
        while shown_at is None:
            bursts = self._read_bursts(patience=20)
            if not bursts:
                raise TimeoutError(f"{words} never showed:\n{self.text}")
            for burst in bursts:
                self._draw(burst)
                if shown_at is None and words in self.text:
                    shown_at = burst.at
        return shown_at

    def press(self, key):
        """Return the seconds until the screen's last change, or None if the key changes nothing."""
        self._since = time.perf_counter()
        os.write(self._near, KEYS.get(key, key).encode())
        return self.last_change()

    def last_change(self, patience=1):
        """Return the seconds from a key or `restart_clock` until the screen's last change, if it has one."""
        changed_at = None
        for burst in self._read_bursts(patience):
            before = [dict(row) for row in self._screen.buffer.values()]
            self._draw(burst)
            if before != list(self._screen.buffer.values()):
                changed_at = burst.at
        return changed_at

    @contextmanager
    def unwatched(self):
        """Keep reading the program's output within this block, so that it never waits, and draw it after."""
        bursts = []
        done = threading.Event()

        def read():
            while not done.is_set():
                bursts.extend(self._read_bursts(patience=QUIET))

        reader = threading.Thread(target=read)
        reader.start()
        try:
            yield
        finally:
            done.set()
            reader.join()
        for burst in bursts:
            self._draw(burst)

    def peak_megabytes(self):
        status = Path(f"/proc/{self._child.pid}/status").read_text()
        kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
        return kilobytes / 1024

    def processor_seconds(self):
        """Return the processor time that the program has used so far, over all its threads."""
        threads = Path(f"/proc/{self._child.pid}/task").glob("*/schedstat")
        nanoseconds = sum(int(thread.read_text().split()[0]) for thread in threads)
        return nanoseconds / 1e9
