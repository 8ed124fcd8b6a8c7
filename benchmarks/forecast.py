"""Times a forecast of four against six in each role-playing game."""

import os
import statistics
import tempfile
import time

from saves.forecast.pool import Forecast
from saves.library import samples
from saves.session import Session

FIGHTS, FIRST, RUNS = 1_000, 30, 3
SETUPS = {
    "wrm": [
        "pc Bram warrior=6 rogue=3 mage=1 skills=axes,athletics,riding talent=sailor buy=axe,leather",
        "prepare Six Bandit x6",
    ],
    "empress": ["prepare Six Bandit x6"],
}


def timed(session):
    start = time.perf_counter()
    with Forecast(session, "Six", fights=FIGHTS, seed=1) as forecast:
        while forecast.tally.fights < FIRST:
            time.sleep(0.005)
        first = time.perf_counter() - start
        forecast.wait()
    return first, time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        for sample in (one for one in samples.samples() if one.game in SETUPS):
            with Session(samples.lay_out(sample), "a benchmark") as session:
                for line in SETUPS[sample.game]:
                    session.run(line)
                first, whole = map(
                    statistics.median, zip(*(timed(session) for _ in range(RUNS)), strict=True)
                )
            print(
                f"{sample.game}: {FIRST} fights in {first:.2f} s, and {FIGHTS:,} in {whole:.2f} s, "
                f"on {os.cpu_count()} processors"
            )
