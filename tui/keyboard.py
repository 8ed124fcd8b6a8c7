"""Reads the terminal. Textual's own reader polls, and so takes 100 ms to see Escape."""

import os
import select
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver


class PromptDriver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._woken, self._wake = os.pipe()

    def disable_input(self) -> None:
        os.write(self._wake, b".")
        super().disable_input()

    def start_application_mode(self) -> None:
        # After a suspension, the old call to stop must not end the new reader.
        while select.select([self._woken], [], [], 0)[0]:
            os.read(self._woken, 64)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser, decode, typed = XTermParser(), getincrementaldecoder("utf-8")("replace").decode, b""
        while self._woken not in (ready := self._waiting(patient=not typed)):
            typed = b""
            with suppress(OSError):
                typed = os.read(self.fileno, 4096) if ready else b""
            if ready and not typed:
                # The terminal has gone. Leaving frees the table.
                self._app.call_later(self._app.exit)
                return
            for message in parser.feed(text) if (text := decode(typed)) else parser.tick():
                self.process_message(message)

    def _waiting(self, patient: bool) -> list[int]:
        return select.select([self.fileno, self._woken], [], [], None if patient else ESCAPE_DELAY + 0.001)[0]
