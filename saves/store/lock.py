"""One writer at a time. The system drops a lock when its program dies."""

import os
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from saves.store.disk import UNSUPPORTED, reporting
from saves.store.faults import Held

Unlock = Callable[[], object]


class Lock:
    """The right to write to a folder or a file, which messages call `name`.

    Whoever finds it taken waits `patience` seconds, and is then told which `program` holds it.
    """

    def __init__(self, path: Path, name: str, program: str, patience: float = 0.2) -> None:
        # Beside the folder, since Windows will not move one that holds an open file.
        self._file = path.with_name(f".{path.name}.lock")
        self._patience = patience
        self._unlock: Unlock | None = None
        self._holder_file = path.with_name(f".{path.name}.holder")
        self._name = name
        self._program = program

    @property
    def held(self) -> bool:
        return self._unlock is not None

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take_if_free(self) -> Unlock | None:
        """Take the same `flock` as filelock would, in the usual case, without the 25 ms of its import."""
        if sys.platform == "win32":
            return None
        import fcntl

        try:
            descriptor = os.open(self._file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        except OSError:
            return None
        close = weakref.finalize(self, os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            close()
            return None
        return close

    def _wait_and_take(self) -> Unlock:
        from filelock import BaseFileLock, FileLock, SoftFileLock

        lock: BaseFileLock = FileLock(self._file, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(self._patience)
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
            # Some shared folders refuse flock. There, the lock is a file that names its live holder.
            lock = SoftFileLock(self._file.with_suffix(".held"), thread_local=False)
            lock.acquire(self._patience)
        return lock.release

    def acquire(self) -> None:
        with reporting(f"Could not write to {self._name}, so nothing changed"):
            try:
                self._unlock = self._take_if_free() or self._wait_and_take()
            except TimeoutError:
                holder = self._read_holder() or "another program"
                raise Held(f"{self._name} is held by {holder}. Close it there first.") from None
        # Only a courtesy: on a full disk the table must still open.
        with suppress(OSError):
            holder = f"{self._program} (process {os.getpid()}, since {datetime.now():%H:%M})"
            self._holder_file.write_text(holder, encoding="utf-8")

    def _read_holder(self) -> str:
        try:
            return self._holder_file.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def release(self) -> None:
        if self._unlock is not None:
            with suppress(OSError):
                self._holder_file.unlink()
            self._unlock()
            self._unlock = None
