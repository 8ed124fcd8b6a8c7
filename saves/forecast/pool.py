"""Runs a forecast in worker processes, each on its own copy of the table."""

import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from random import SystemRandom
from threading import Lock, Thread
from typing import Self

from engine.refusal import Illegal, Refusal
from engine.tracker.forecast.tally import Tally
from engine.tracker.game import Tracker
from saves.forecast.worker import Job, trial_of
from saves.session import Session

MOST_WORKERS = 8


class Forecast:
    def __init__(
        self,
        session: Session,
        encounter: str | None,
        counts: Mapping[str, int] | None = None,
        fights: int = 1_000,
        seed: int | None = None,
    ) -> None:
        if not isinstance(session.game, Tracker):
            raise Illegal(f"A forecast is for the GM's table, not for {session.game.title}.")
        seed = SystemRandom().getrandbits(32) if seed is None else seed
        job = Job(session.game.id, session.table, session.content, encounter, dict(counts or {}), seed)
        self.trial, self.fights = trial_of(job), fights
        self._tally, self._lock, self._fault = Tally(), Lock(), ""
        count = min(MOST_WORKERS, os.cpu_count() or 1, fights)
        # Not multiprocessing, whose helper process cannot start while the app holds standard error.
        command = [sys.executable, "-P", "-m", "saves.forecast.worker"]
        self._workers = [
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            for _ in range(count)
        ]
        self._readers = [
            Thread(
                target=self._read, args=(worker, pickle.dumps((job, range(n, fights, count)))), daemon=True
            )
            for n, worker in enumerate(self._workers)
        ]
        for reader in self._readers:
            reader.start()

    def _read(self, worker: "subprocess.Popen[bytes]", job: bytes) -> None:
        assert worker.stdin and worker.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), worker:
            worker.stdin.write(job)
            worker.stdin.flush()
            while True:
                answer = pickle.load(worker.stdout)
                with self._lock:
                    if isinstance(answer, str):
                        self._fault = answer
                    else:
                        self._tally.add(answer)

    @property
    def tally(self) -> Tally:
        """So far."""
        with self._lock:
            return deepcopy(self._tally)

    @property
    def running(self) -> bool:
        return any(reader.is_alive() for reader in self._readers)

    @property
    def fault(self) -> str:
        """Why it has stopped short, if it has."""
        return (
            ""
            if self.running or self._tally.fights == self.fights
            else self._fault or "The forecast was stopped."
        )

    def wait(self) -> Tally:
        for reader in self._readers:
            reader.join()
        if self.fault:
            raise Refusal(self.fault)
        return self.tally

    def cancel(self) -> None:
        for worker in self._workers:
            worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
