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
from typing import Self, cast

from engine.core.context import Context
from engine.refusal import Illegal, Refusal
from engine.tracker.adventure.fights import table_for_forecast
from engine.tracker.adventure.lookup import find_place
from engine.tracker.adventure.verbs import the_adventure
from engine.tracker.forecast.tally import Tally
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from saves.forecast.worker import Job, make_trial
from saves.session import Session

MOST_WORKERS = 8


def _start_worker() -> subprocess.Popen[bytes]:
    # Not multiprocessing, whose helper process cannot start while the app holds standard error.
    command = [sys.executable, "-P", "-m", "saves.forecast.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


class Forecast:
    """Many fights of one encounter. They start at once, and `tally` grows as they end."""

    def __init__(
        self,
        session: Session,
        encounter: str | None,
        counts: Mapping[str, int] | None = None,
        fights: int = 1_000,
        seed: int | None = None,
        place: str | None = None,
    ) -> None:
        """With a `place` of the table's adventure, the fight is that place's, and not the `encounter`."""
        table = session.table
        if not isinstance(table, GmTable):
            raise Illegal(f"A forecast is for the GM's table, not for {session.game.title}.")
        if place is not None:
            scene = Scene(table, cast("Context[TrackerContent]", session.context()))
            adventure = the_adventure(scene)
            there = find_place(adventure, place) if place else adventure.opening
            table, encounter = table_for_forecast(scene, there)
        if seed is None:
            seed = SystemRandom().getrandbits(32)
        job = Job(session.game.id, table, session.content, encounter, dict(counts or {}), seed)
        self.trial = make_trial(job)
        self.fights = fights
        self._tally = Tally()
        self._fault = ""
        self._lock = Lock()
        worker_count = min(MOST_WORKERS, os.cpu_count() or 1, fights)
        self._workers = [_start_worker() for _ in range(worker_count)]
        self._readers: list[Thread] = []
        pickled = pickle.dumps(job)
        for first, worker in enumerate(self._workers):
            share = range(first, fights, worker_count)
            reader = Thread(target=self._read, args=(worker, pickled, share), daemon=True)
            reader.start()
            self._readers.append(reader)

    def _read(self, worker: subprocess.Popen[bytes], job: bytes, fights: range) -> None:
        """Give a worker its share of the fights, and tally its answers until it ends."""
        assert worker.stdin and worker.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), worker:
            worker.stdin.write(job + pickle.dumps(fights))
            worker.stdin.flush()
            while True:
                answer = pickle.load(worker.stdout)
                with self._lock:
                    if isinstance(answer, str):
                        self._fault = answer
                    else:
                        for result in answer:
                            self._tally.add(result)

    @property
    def tally(self) -> Tally:
        """A copy of the results so far."""
        with self._lock:
            return deepcopy(self._tally)

    @property
    def running(self) -> bool:
        return any(reader.is_alive() for reader in self._readers)

    @property
    def fault(self) -> str:
        """Why the forecast has stopped short, if it has."""
        if self.running or self._tally.fights == self.fights:
            return ""
        return self._fault or "The forecast was stopped."

    def wait(self) -> Tally:
        """Return the results of all the fights, or refuse if they were stopped short."""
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
