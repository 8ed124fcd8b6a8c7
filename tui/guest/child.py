"""The process that the SSH door starts for each guest. Its standard input and output carry `frames`."""

import asyncio
import os
import sys
from codecs import getincrementaldecoder
from functools import cache
from threading import Thread
from typing import BinaryIO

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.guest import frames
from tui.guest.app import Guest
from tui.guest.frames import Kind
from tui.key_reader import KeyReader

_NICENESS = 5
_ESCAPE_DELAY = 0.1
_MOST_KEYS_WAITING = 5_000
_LONGEST_PASTE = 200_000


def main() -> None:
    width, height = map(int, sys.argv[-2:])
    # On a busy machine, the table comes before any one guest's pictures.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    _pipe_out()
    app = Guest(lambda message: _send(Kind.MESSAGE, message))
    app.driver_class = PipeDriver
    app.run(size=(width, height))
    # The thread that reads the pipe would hold up an orderly exit.
    os._exit(app.return_code or 0)


@cache
def _pipe_out() -> BinaryIO:
    """Take standard output for frames alone, so that nothing printed can reach the guest."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return pipe


def _send(kind: Kind, data: bytes) -> None:
    _pipe_out().write(frames.pack(kind, data))
    _pipe_out().flush()


class PipeDriver(Driver):
    """Joins the app to the pipes. The door itself sets the terminal's modes, and puts them back."""

    def __init__(
        self, app: App[None], *, debug: bool = False, mouse: bool = True, size: tuple[int, int] | None = None
    ) -> None:
        super().__init__(app, debug=debug, mouse=mouse, size=size)
        assert isinstance(app, Guest) and size
        self._guest = app
        self._first_size = size
        self._event_loop = asyncio.get_running_loop()
        self._reader = KeyReader(_ESCAPE_DELAY)
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._giving_up: asyncio.TimerHandle | None = None
        self._bytes_unread = 0

    def write(self, data: str) -> None:
        _send(Kind.SCREEN, data.encode(errors="replace"))

    def start_application_mode(self) -> None:
        self._resize(*self._first_size)
        Thread(target=self._read_pipe, daemon=True).start()

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def _read_pipe(self) -> None:
        for kind, data in frames.read_all(os.fdopen(0, "rb")):
            self._event_loop.call_soon_threadsafe(self._take, kind, data)
        # The door has gone, and there is nobody left to draw for.
        os._exit(0)

    def _take(self, kind: Kind, data: bytes) -> None:
        if kind is Kind.MESSAGE:
            self._guest.call_later(self._guest.receive, data)
        elif kind is Kind.RESIZE:
            self._resize(*frames.SIZE.unpack(data))
        else:
            self._bytes_unread += len(data)
            if self._bytes_unread > _LONGEST_PASTE:
                self._reader = KeyReader(_ESCAPE_DELAY)
                self._bytes_unread = 0
            self._post(self._reader.feed(self._decoder.decode(data)))

    def _resize(self, width: int, height: int) -> None:
        size = Size(width, height)
        self.process_message(events.Resize(size, size))

    def _post(self, messages: list[Message]) -> None:
        for message in messages:
            self._bytes_unread = 0
            # A terminal can also report its size among the keys, where the door has not clamped it.
            is_input = isinstance(message, events.Key | events.Paste | events.MouseEvent)
            if is_input and self._guest.typed.qsize() < _MOST_KEYS_WAITING:
                self.process_message(message)
        if self._giving_up:
            self._giving_up.cancel()
        if (patience := self._reader.patience) is not None:
            self._giving_up = self._event_loop.call_later(patience, self._give_up)

    def _give_up(self) -> None:
        self._post(self._reader.give_up())
