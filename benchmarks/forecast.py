"""Times a forecast of four against six in each role-playing game."""

import os
import statistics
import tempfile
import time

from saves.forecast.pool import Forecast
from saves.library import samples
from saves.session import Session

FIGHTS = 1_000
FIRST_FIGHTS = 30
RUNS = 3
SETUPS = {
    "wrm": [
        "pc Bram warrior=6 rogue=3 mage=1 skills=axes,athletics,riding talent=sailor buy=axe,leather",
        "prepare Six Bandit x6",
    ],
    "empress": ["prepare Six Bandit x6"],
}


def time_forecast(session):
    """Return the seconds until the first results, and until the last."""
    start = time.perf_counter()
    with Forecast(session, "Six", fights=FIGHTS, seed=1) as forecast:
        while forecast.tally.fights < FIRST_FIGHTS:
            time.sleep(0.005)
        first = time.perf_counter() - start
        forecast.wait()
    return first, time.perf_counter() - start


def workers_seconds():
    """Return the processor time of the workers that have finished, which a busy machine hardly changes."""
    times = os.times()
    return times.children_user + times.children_system


def report(sample):
    with Session(samples.create_sample_table(sample), "a benchmark") as session:
        for line in SETUPS[sample.game]:
            session.run(line)
        before = workers_seconds()
        timings = [time_forecast(session) for _ in range(RUNS)]
    processor = (workers_seconds() - before) / RUNS
    first = statistics.median(first for first, _ in timings)
    whole = statistics.median(whole for _, whole in timings)
    print(
        f"{sample.game}: {FIRST_FIGHTS} fights in {first:.2f} s, and {FIGHTS:,} in {whole:.2f} s, "
        f"on {os.cpu_count()} processors, in {processor:.1f} s of processor time"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        for sample in samples.samples():
            if sample.game in SETUPS:
                report(sample)
