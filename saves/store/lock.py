"""One writer at a time, and marks of who has a table open. The system drops both when a program dies."""

import os
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from saves.store.disk import UNSUPPORTED, reporting
from saves.store.faults import Held

Unlock = Callable[[], object]

PATIENCE = 5.0
"""Seconds to wait for a writer that is in the middle of a command."""
_FIRST_WAIT = 0.2
_TRY_EVERY = 0.002


def _beside(path: Path, ending: str) -> Path:
    # Not inside, since Windows will not move a folder that holds an open file.
    return path.with_name(f".{path.name}.{ending}")


def _take(file: Path, patience: float) -> Unlock:
    """Lock a file, or raise `TimeoutError`."""
    return _take_if_free(file) or _wait_and_take(file, patience)


def _take_if_free(file: Path) -> Unlock | None:
    """Take the same `flock` as filelock would, in the usual case, without importing it.

    That import would add a quarter to the time of `runetable do`, and double the wait for an early first key.
    """
    if sys.platform == "win32":
        return None
    import fcntl

    try:
        descriptor = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
    except OSError:
        return None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        return None
    return partial(os.close, descriptor)


def _wait_and_take(file: Path, patience: float) -> Unlock:
    from filelock import BaseFileLock, FileLock, SoftFileLock

    lock: BaseFileLock = FileLock(file, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(patience, _TRY_EVERY)
    except OSError as error:
        if error.errno not in UNSUPPORTED:
            raise
        # Some shared folders refuse flock. There, the lock is a file that names its live holder.
        lock = SoftFileLock(file.with_suffix(".held"), thread_local=False)
        lock.acquire(patience, _TRY_EVERY)
    return lock.release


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
                unlock = self._wait_in_turn()
            except TimeoutError:
                raise Held(f"{self._name} is busy in another program, so nothing changed.") from None
        try:
            # A note that is still here was left by a program that died.
            with suppress(OSError):
                self._holder_file.unlink()
            yield
        finally:
            unlock()

    def _wait_in_turn(self) -> Unlock:
        # The next in line holds the queue, so that a busy script cannot take the lock back again and again.
        leave_queue = _take(self._queue_file, self._patience)
        try:
            with suppress(TimeoutError):
                return _take(self._file, min(_FIRST_WAIT, self._patience))
            if holder := _read_note(self._holder_file):
                raise Held(f"{self._name} is held by {holder}. Close it there first.")
            return _take(self._file, self._patience)
        finally:
            leave_queue()


class OpenMark:
    """One program's sign that it is playing at the table in `folder`. A table may have many."""

    def __init__(self, folder: Path, program: str) -> None:
        self._file = _beside(folder, f"open-{os.urandom(6).hex()}.lock")
        self._program = program
        self._remove: Callable[[], object] | None = None

    def put_up(self) -> None:
        # A table on a full or read-only disk must still open, so it does without.
        with suppress(OSError):
            # This also runs if the mark is dropped, or the program ends, with the table still open.
            self._remove = weakref.finalize(self, _remove_mark, self._file, _take(self._file, 0))
            # The note comes second, so that one whose lock is free is always a dead program's.
            note = f"{self._program} (process {os.getpid()}, since {datetime.now():%H:%M})"
            self._file.with_suffix(".note").write_text(note, encoding="utf-8")

    def take_down(self) -> None:
        if self._remove:
            self._remove()


def _remove_mark(file: Path, unlock: Unlock) -> None:
    with suppress(OSError):
        file.with_suffix(".note").unlink()
    unlock()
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
