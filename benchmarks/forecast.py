"""Times a forecast of four against six in each role-playing game.

With `--against FOLDER` it times another checkout too, such as the last release, turn and turn about.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIGHTS = 1_000
FIRST_FIGHTS = 30
SETUPS = {
    "wrm": [
        "pc Bram warrior=6 rogue=3 mage=1 skills=axes,athletics,riding talent=sailor buy=axe,leather",
        "prepare Six Bandit x6",
    ],
    "empress": ["prepare Six Bandit x6"],
}
THIS_CHECKOUT = Path(__file__).resolve().parent.parent


def load_program(checkout):
    """Return a checkout's `Forecast`, and its functions that list the samples and make a table of one."""
    if (checkout / "saves" / "forecast.py").exists():  # The first release had its modules here.
        from saves import samples
        from saves.forecast import Forecast

        return Forecast, samples.samples, samples.lay_out
    from saves.forecast.pool import Forecast
    from saves.library import samples

    return Forecast, samples.samples, samples.create_sample_table


def time_forecast(checkout, game):
    """Return the seconds until the first results and until the last, and the workers' processor time."""
    from saves.session import Session

    forecast_of, samples, create_table = load_program(checkout)
    sample = next(sample for sample in samples() if sample.game == game)
    with Session(create_table(sample), "a benchmark") as session:
        for line in SETUPS[game]:
            session.run(line)
        start = time.perf_counter()
        with forecast_of(session, "Six", fights=FIGHTS, seed=1) as forecast:
            while forecast.running and forecast.tally.fights < FIRST_FIGHTS:
                time.sleep(0.005)
            first = time.perf_counter() - start
            forecast.wait()
        whole = time.perf_counter() - start
    times = os.times()
    return first, whole, times.children_user + times.children_system


def time_in(checkout, game):
    """Time one forecast in a process that imports the checkout's code, as its workers then do."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PYTHONPATH": str(checkout), "RUNETABLE_HOME": home}
        command = [sys.executable, "-P", __file__, "--once", str(checkout), game]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def report(game, checkouts, runs):
    rounds = [[time_in(checkout, game) for checkout in checkouts] for _ in range(runs)]
    medians = []
    for checkout, timings in zip(checkouts, zip(*rounds, strict=True), strict=True):
        first, whole, processor = map(statistics.median, zip(*timings, strict=True))
        medians.append((whole, processor))
        print(
            f"{game}, {checkout}: {FIRST_FIGHTS} fights in {first:.2f} s, and {FIGHTS:,} in {whole:.2f} s, "
            f"on {os.cpu_count()} processors, in {processor:.1f} s of processor time"
        )
    if len(medians) == 2:
        by_clock, by_processor = (theirs / ours for ours, theirs in zip(*medians, strict=True))
        print(f"{game}: {by_clock:.2f} times as fast, or {by_processor:.2f} by processor time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="another checkout to compare with")
    parser.add_argument("--runs", type=int, default=3, help="how many forecasts to take the median of")
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.once:
        checkout, game = options.once
        print(json.dumps(time_forecast(Path(checkout), game)))
        return
    if options.against and not (options.against / "saves").is_dir():
        parser.error(f"{options.against} is not a checkout of Runetable")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    checkouts = [THIS_CHECKOUT, options.against.resolve()] if options.against else [THIS_CHECKOUT]
    for game in SETUPS:
        report(game, checkouts, options.runs)


if __name__ == "__main__":
    main()
