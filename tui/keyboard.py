"""Reads keys from a POSIX terminal.

Textual's own reader polls every 100 ms. It takes that long to see Escape, whatever `ESCDELAY` says,
and it keeps an idle app awake. This one sleeps until there is input.

`XTermParser` is the only private part of Textual that Runetable uses. Every driver needs it, and
nothing public turns a terminal's bytes into events.
"""

import os
import select
from codecs import getincrementaldecoder

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver


class WaitingDriver(LinuxDriver):
    def __init__(
        self, app: App[None], *, debug: bool = False, mouse: bool = True, size: tuple[int, int] | None = None
    ) -> None:
        super().__init__(app, debug=debug, mouse=mouse, size=size)
        self._owner = app
        # A byte in this pipe wakes the reading thread, and tells it to stop.
        self._stop_reader, self._stop_writer = os.pipe()

    def disable_input(self) -> None:
        os.write(self._stop_writer, b".")
        super().disable_input()

    def start_application_mode(self) -> None:
        # After a suspension, the old call to stop must not end the new reader.
        while _readable([self._stop_reader], timeout=0):
            os.read(self._stop_reader, 64)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decoder = getincrementaldecoder("utf-8")("replace")
        timeout: float | None = None
        while True:
            ready = _readable([self.fileno, self._stop_reader], timeout)
            if self._stop_reader in ready:
                return
            if ready:
                typed = self._read_terminal()
                if not typed:
                    # The terminal has gone. Leaving frees the table.
                    self._owner.call_later(self._owner.exit)
                    return
                text = decoder.decode(typed)
                # If nothing follows soon, an escape character was the Escape key.
                timeout = ESCAPE_DELAY + 0.001
            else:
                text = ""
                timeout = None
            messages = parser.feed(text) if text else parser.tick()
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
