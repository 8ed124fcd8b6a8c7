"""The system's notices that a folder's files have changed. Waiting for one uses no processor."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

# Reading a file gives notices too, so a reader that took them all would wake itself for ever.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
]


class _Signal(events.FileSystemEventHandler):
    """Sets an event of the running loop, from the observer's thread."""

    def __init__(self) -> None:
        self.noticed = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        # The loop may have closed since the notice was given.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.noticed.set)


@contextmanager
def notices_of(folder: Path) -> Iterator[asyncio.Event]:
    """Give an event that is set whenever a file in the folder changes. Raise `OSError` if none can be had."""
    signal = _Signal()
    observer = Observer()
    observer.schedule(signal, str(folder), event_filter=_CHANGES)
    observer.start()
    try:
        yield signal.noticed
    finally:
        observer.stop()
