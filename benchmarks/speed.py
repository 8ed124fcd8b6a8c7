"""Times the app in a real terminal, beside a bare Textual app. docs/performance.md has the method."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from tables import FOES, long_played_table
from terminal import Terminal

from saves.library import samples, settings
from saves.store import tables

RUNETABLE = Path(sys.executable).with_name("runetable")
BARE = Path(__file__).with_name("bare.py")

# A key that opens a dialog or a page is marked with a star.
ANY_TABLE = "?* esc ^p* h u down esc :* r o l l esc r* 3 d 6 esc b* f i down esc l* down h esc"
GM = (
    "down down m down m -* 3 enter +* 3 enter e* b l enter u U u a* down esc n* g o esc w* esc j* esc "
    f"p* esc* enter* down down esc* {ANY_TABLE}"
)
TOURS = {
    "generic": f"{GM} s* esc",
    "wrm": f"{GM} s* down esc",
    "empress": f"{GM} s* down enter* esc H* esc",
    "astral": f"t* down esc f d a u* esc h* esc {ANY_TABLE}",
}


class Sitting(NamedTuple):
    """What one run of an app measured. For the bare app and the lobby, `turn` is a move of the cursor."""

    first_frame: float
    turn: float
    megabytes: float


class Press(NamedTuple):
    """One key of a tour, and its position there, counted from 1."""

    key: str
    position: int


@contextmanager
def open_copy(name):
    """Open a copy of a table, so that every run starts alike. Yield the terminal and its time to a frame."""
    copy = tables.duplicate(tables.find(name), tables.free_name("Timed"))
    with Terminal(RUNETABLE, "open", copy.name) as terminal:
        yield terminal, terminal.first_frame("help")
    tables.delete(copy)


def time_bare():
    with Terminal(sys.executable, BARE) as terminal:
        first_frame = terminal.first_frame("Goblin 30")
        move = median(terminal.press("down") for _ in range(9))
        return Sitting(first_frame, move, terminal.peak_megabytes())


def time_table(name):
    with open_copy(name) as (terminal, first_frame):
        turn = median(terminal.press("space") for _ in range(9))
        return Sitting(first_frame, turn, terminal.peak_megabytes())


def time_lobby():
    with Terminal(RUNETABLE) as terminal:
        first_frame = terminal.first_frame("CONTINUE")
        return Sitting(first_frame, terminal.press("down"), terminal.peak_megabytes())


def time_roll():
    start = time.perf_counter()
    subprocess.run([RUNETABLE, "roll", "d20"], check=True, capture_output=True)
    return time.perf_counter() - start


def run_in_turn(trials, runs):
    """Return a list of results for each trial. Trials take turns, so that a busy spell slows them alike."""
    results = [[] for _ in trials]
    for _ in range(runs):
        for trial, own_results in zip(trials, results, strict=True):
            own_results.append(trial())
    return results


def median_sitting(sittings):
    return Sitting(
        median(sitting.first_frame for sitting in sittings),
        median(sitting.turn for sitting in sittings),
        median(sitting.megabytes for sitting in sittings),
    )


def ratios(runs):
    """Compare each game's start and next turn with the bare app's."""
    games = [partial(time_table, long_played_table(game, 30, 2_000)) for game in FOES]
    trials = [time_bare, time_roll, time_lobby, *games]
    bare_sittings, rolls, lobby_sittings, *by_game = run_in_turn(trials, 3 * runs)
    bare = median_sitting(bare_sittings)
    print(
        f"bare: first frame {bare.first_frame * 1000:.0f} ms, "
        f"cursor move {bare.turn * 1000:.1f} ms, {bare.megabytes:.0f} MB"
    )
    for game, sittings in zip(FOES, by_game, strict=True):
        ours = median_sitting(sittings)
        print(
            f"{game}: first frame {ours.first_frame * 1000:.0f} ms, "
            f"{ours.first_frame / bare.first_frame:.2f} times bare; "
            f"next turn {ours.turn * 1000:.1f} ms, {ours.turn / bare.turn:.1f} times bare; "
            f"{ours.megabytes:.0f} MB"
        )
    lobby = median_sitting(lobby_sittings)
    print(
        f"lobby: first frame {lobby.first_frame * 1000:.0f} ms, "
        f"{lobby.first_frame / bare.first_frame:.2f} times bare; {lobby.megabytes:.0f} MB"
    )
    roll = median(rolls)
    print(f"roll d20: {roll * 1000:.0f} ms, {roll / bare.first_frame:.2f} of bare")


def growth(runs):
    """Compare a usual table with one of ten times the combatants, and one of ten times the history."""
    for game in FOES:
        names = [
            long_played_table(game, combatants=30, entries=2_000),
            long_played_table(game, combatants=300, entries=2_000),
            long_played_table(game, combatants=30, entries=20_000),
        ]
        results = run_in_turn([partial(time_table, name) for name in names], runs)
        usual, crowded, long = map(median_sitting, results)
        print(
            f"{game}: with 300 combatants a turn takes {crowded.turn / usual.turn:.2f} times as long; "
            f"with 20,000 entries, opening {long.first_frame / usual.first_frame:.2f}, "
            f"a turn {long.turn / usual.turn:.2f} and memory {long.megabytes / usual.megabytes:.2f} times"
        )


def keys(runs):
    """Time every key of each game's tour, and then watch the app idle."""
    duel_sample = next(sample for sample in samples.samples() if sample.name == "Duel in progress")
    duel = samples.create_sample_table(duel_sample).name
    for game, tour in TOURS.items():
        name = long_played_table(game, 30, 2_000) if game in FOES else duel
        milliseconds = defaultdict(list)
        megabytes = 0
        idle_load = 0
        for _ in range(runs):
            with open_copy(name) as (terminal, _):
                for position, key in enumerate(tour.split(), 1):
                    seconds = terminal.press(key.removesuffix("*"))
                    if seconds:
                        milliseconds[Press(key, position)].append(seconds * 1000)
                idle_load = max(idle_load, measure_idle_load(terminal))
                megabytes = max(megabytes, terminal.peak_megabytes())
        dialogs = {press: times for press, times in milliseconds.items() if press.key.endswith("*")}
        others = {press: times for press, times in milliseconds.items() if press not in dialogs}
        report_presses(game, "keys", others)
        report_presses(game, "dialogs", dialogs)
        print(f"{game}: at most {megabytes:.0f} MB; idle, {idle_load:.2%} of a processor")


def measure_idle_load(terminal, seconds=2):
    before = terminal.processor_seconds()
    time.sleep(seconds)
    return (terminal.processor_seconds() - before) / seconds


def report_presses(game, noun, milliseconds):
    every_time = [took for times in milliseconds.values() for took in times]
    medians = {press: median(times) for press, times in milliseconds.items()}
    slowest = sorted(medians, key=medians.get, reverse=True)[:6]
    listed = ", ".join(f"{press.key} (key {press.position}) {medians[press]:.0f}" for press in slowest)
    print(
        f"{game}, {len(every_time)} {noun}: median {median(every_time):.0f} ms, "
        f"95th percentile {quantiles(every_time, n=20)[-1]:.0f} ms; slowest {listed}"
    )


if __name__ == "__main__":
    parts = {"ratios": ratios, "keys": keys, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", metavar="FOLDER", help="keep the tables there, for the next time")
    arguments = parser.parse_args()
    # An installed program has its bytecode, as Textual does here.
    for package in ("tui", "saves", "content", "engine"):
        compileall.compile_dir(BARE.parent.parent / package, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = arguments.keep or home
        # A bar that drains over a third of a second is no wait for a key.
        settings.store(settings.Settings(motion=False))
        for part in arguments.parts:
            parts[part](arguments.runs)
