"""One writer at a time, and marks of who has a table open. The system drops both when a program dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from saves.store.disk import UNSUPPORTED, reporting
from saves.store.faults import Held

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 5.0
"""Seconds to wait for a writer that is in the middle of a command."""
_FIRST_WAIT = 0.2
_TRY_EVERY = 0.002


def _beside(path: Path, ending: str) -> Path:
    # Not inside, since Windows will not move a folder that holds an open file.
    return path.with_name(f".{path.name}.{ending}")


def _take(file: Path, patience: float) -> "BaseFileLock":
    """Lock a file, or raise `TimeoutError`."""
    # Imported late, since the first frame needs no lock.
    from filelock import FileLock, SoftFileLock

    lock: BaseFileLock = FileLock(file, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(patience, _TRY_EVERY)
    except OSError as error:
        if error.errno not in UNSUPPORTED:
            raise
        # Some shared folders refuse flock. There, the lock is a file that names its live holder.
        lock = SoftFileLock(file.with_suffix(".held"), thread_local=False)
        lock.acquire(patience, _TRY_EVERY)
    return lock


def _read_note(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


class Lock:
    """The right to write to a folder or a file, which messages call `name`. It is held only briefly.

    The first release takes the same lock, but keeps it while it has a table open, and leaves a note that
    names it. Whoever finds that note is refused without the long wait.
    """

    def __init__(self, path: Path, name: str, patience: float = PATIENCE) -> None:
        self._file = _beside(path, "lock")
        self._queue_file = _beside(path, "queue.lock")
        self._holder_file = _beside(path, "holder")
        self._name = name
        self._patience = patience

    @contextmanager
    def holding(self) -> Iterator[None]:
        with reporting(f"Could not write to {self._name}, so nothing changed"):
            try:
                lock = self._wait_in_turn()
            except TimeoutError:
                raise Held(f"{self._name} is busy in another program, so nothing changed.") from None
        try:
            # A note that is still here was left by a program that died.
            with suppress(OSError):
                self._holder_file.unlink()
            yield
        finally:
            lock.release()

    def _wait_in_turn(self) -> "BaseFileLock":
        # The next in line holds the queue, so that a busy script cannot take the lock back again and again.
        queue = _take(self._queue_file, self._patience)
        try:
            with suppress(TimeoutError):
                return _take(self._file, min(_FIRST_WAIT, self._patience))
            if holder := _read_note(self._holder_file):
                raise Held(f"{self._name} is held by {holder}. Close it there first.")
            return _take(self._file, self._patience)
        finally:
            queue.release()


class OpenMark:
    """One program's sign that it is playing at the table in `folder`. A table may have many."""

    def __init__(self, folder: Path, program: str) -> None:
        self._file = _beside(folder, f"open-{os.urandom(6).hex()}.lock")
        self._program = program
        self._lock: BaseFileLock | None = None

    def put_up(self) -> None:
        # A table on a full or read-only disk must still open, so it does without.
        with suppress(OSError):
            self._lock = _take(self._file, 0)
            # The note comes second, so that one whose lock is free is always a dead program's.
            note = f"{self._program} (process {os.getpid()}, since {datetime.now():%H:%M})"
            self._file.with_suffix(".note").write_text(note, encoding="utf-8")

    def take_down(self) -> None:
        if self._lock:
            _remove_mark(self._file, self._lock)
            self._lock = None


def _remove_mark(file: Path, lock: "BaseFileLock") -> None:
    with suppress(OSError):
        file.with_suffix(".note").unlink()
    lock.release()
    with suppress(OSError):
        file.unlink()


def open_in(folder: Path) -> list[str]:
    """Name the programs that are playing at a table, and clear away the marks of any that died."""
    start = _beside(folder, "open-").name
    programs = []
    for note in sorted(folder.parent.glob(".*.note")):
        if note.name.startswith(start):
            file = note.with_suffix(".lock")
            try:
                _remove_mark(file, _take(file, 0))
            except TimeoutError:
                programs.append(_read_note(note) or "another program")
    return programs
