"""One writer at a time. The system drops a lock when its program dies."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from saves.store.disk import reporting
from saves.store.faults import Held


class Lock:
    def __init__(self, folder: Path, name: str, program: str, patience: float = 0.2) -> None:
        # Beside the folder, since Windows will not move one that holds an open file.
        self._lock = FileLock(folder.with_name(f".{folder.name}.lock"), timeout=patience, thread_local=False)
        self._holder = folder.with_name(f".{folder.name}.holder")
        self._name, self._program = name, program

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def acquire(self) -> None:
        with reporting(f"Could not write to {self._name}, so nothing changed"):
            try:
                self._lock.acquire()
            except Timeout:
                holder = "another program"
                with suppress(OSError):
                    holder = self._holder.read_text(encoding="utf-8", errors="replace") or holder
                raise Held(f"{self._name} is held by {holder}. Close it there first.") from None
        # Only a courtesy: on a full disk the table must still open.
        with suppress(OSError):
            holder = f"{self._program} (process {os.getpid()}, since {datetime.now():%H:%M})"
            self._holder.write_text(holder, encoding="utf-8")

    def release(self) -> None:
        if self.held:
            with suppress(OSError):
                self._holder.unlink()
            self._lock.release()
