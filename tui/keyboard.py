"""Reads keys from a POSIX terminal, and leaves the terminal as it was found.

Textual's own reader polls every 100 ms. It takes that long to see Escape, whatever `ESCDELAY` says,
and it keeps an idle app awake. This one sleeps until there is input.
"""

import asyncio
import os
import select
import signal
import sys
from codecs import getincrementaldecoder

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui.key_reader import KeyReader

_SECONDS_TO_STOP = 3


class WaitingDriver(LinuxDriver):
    def __init__(
        self, app: App[None], *, debug: bool = False, mouse: bool = True, size: tuple[int, int] | None = None
    ) -> None:
        # Textual draws on what it finds here, but `2>log` is meant for errors alone.
        errors = sys.__stderr__
        sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
        super().__init__(app, debug=debug, mouse=mouse, size=size)
        sys.__stderr__ = errors  # type: ignore[misc]
        self._owner = app
        self._event_loop = asyncio.get_running_loop()
        # A byte in this pipe wakes the reading thread, and tells it to stop.
        self._stop_reader, self._stop_writer = os.pipe()
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._exit_on_signal)

    def _exit_on_signal(self, number: int, _frame: object) -> None:
        # The alarm ends an app that is stuck, or that cannot write to a terminal that has gone.
        signal.alarm(_SECONDS_TO_STOP)
        if not self._event_loop.is_closed():
            self._event_loop.call_soon_threadsafe(lambda: self._owner.exit(return_code=128 + number))

    def disable_input(self) -> None:
        os.write(self._stop_writer, b".")
        super().disable_input()

    def start_application_mode(self) -> None:
        # After a suspension, the old call to stop must not end the new reader.
        while _readable([self._stop_reader], timeout=0):
            os.read(self._stop_reader, 64)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        reader = KeyReader()
        decoder = getincrementaldecoder("utf-8")("replace")
        while True:
            ready = _readable([self.fileno, self._stop_reader], reader.patience)
            if self._stop_reader in ready:
                return
            if ready:
                typed = self._read_terminal()
                if not typed:
                    # The terminal has gone. Leaving frees the table.
                    self._owner.call_later(self._owner.exit)
                    return
                messages = reader.feed(decoder.decode(typed))
            else:
                messages = reader.give_up()
            for message in messages:
                self.process_message(message)

    def _read_terminal(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


def _readable(descriptors: list[int], timeout: float | None) -> list[int]:
    readable, _, _ = select.select(descriptors, [], [], timeout)
    return readable
