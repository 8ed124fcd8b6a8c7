"""Times the app in a real terminal, beside a bare Textual app. docs/performance.md has the method."""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from tables import FOES, Setup
from terminal import Terminal

from saves.library import samples, settings
from saves.store import tables

BARE = Path(__file__).with_name("bare.py")
CHECKOUT = Path(__file__).resolve().parent.parent
TEN_TIMES = {
    "combatants": {"combatants": 300},
    "history": {"entries": 20_000},
    "bestiary": {"monsters": 2_000},
    "adventure": {"adventures": 10},
}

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


class Subject(NamedTuple):
    """A table by its name, the data folder that holds it, and the code that opens it."""

    name: str
    home: Path
    checkout: Path = CHECKOUT


def prepared(folder, label, make_table):
    """Return a table that has a data folder to itself. `make_table` is called unless that was kept."""
    home = folder / label
    os.environ["RUNETABLE_HOME"] = str(home)
    finished = home / "finished"
    if not finished.exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        # A bar that drains over a third of a second is no wait for a key.
        settings.store(settings.Settings(motion=False))
        make_table(home)
        finished.touch()
    return Subject(tables.tables()[0].name, home)


def gm_table(folder, setup):
    return prepared(folder, "-".join(map(str, setup)), setup.make)


def duel_table(folder):
    sample = next(sample for sample in samples.samples() if sample.name == "Duel in progress")
    return prepared(folder, "duel", lambda _: samples.create_sample_table(sample))


def program(checkout):
    """Return the command that runs a checkout as its installed `runetable` would."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    module, function = project["scripts"]["runetable"].split(":")
    # With -P the folder that we are in cannot stand in for that checkout.
    return [sys.executable, "-P", "-c", f"from {module} import {function}; {function}()"]


@contextmanager
def run_on_copy(subject, *arguments):
    """Run the app on a copy of a data folder, so that every run starts alike."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(subject.home, home, dirs_exist_ok=True)
        env = {"RUNETABLE_HOME": home, "PYTHONPATH": str(subject.checkout)}
        with Terminal(*program(subject.checkout), *arguments, env=env) as terminal:
            yield terminal


def time_bare():
    with Terminal(sys.executable, BARE) as terminal:
        first_frame = terminal.first_frame("Goblin 30")
        move = median(terminal.press("down") for _ in range(9))
        return Sitting(first_frame, move, terminal.peak_megabytes())


def time_table(subject):
    with run_on_copy(subject, "open", subject.name) as terminal:
        first_frame = terminal.first_frame("help")
        turn = median(terminal.press("space") for _ in range(9))
        return Sitting(first_frame, turn, terminal.peak_megabytes())


def time_lobby(subject):
    with run_on_copy(subject) as terminal:
        first_frame = terminal.first_frame("CONTINUE")
        return Sitting(first_frame, terminal.press("down"), terminal.peak_megabytes())


def time_roll():
    command = [*program(CHECKOUT), "roll", "d20"]
    env = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=env)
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


def ratios(options):
    """Compare each game's start and next turn, in a shipped adventure, with the bare app's."""
    subjects = {game: gm_table(options.keep, Setup(game)) for game in FOES}
    if options.beside:
        checkout, home = options.beside
        subjects |= {f"{game} in {checkout}": Subject(f"{game} 30 2000", home, checkout) for game in FOES}
    games = [partial(time_table, subject) for subject in subjects.values()]
    trials = [time_bare, time_roll, partial(time_lobby, subjects["wrm"]), *games]
    bare_sittings, rolls, lobby_sittings, *by_game = run_in_turn(trials, 2 * options.runs)
    bare = median_sitting(bare_sittings)
    print(
        f"bare: first frame {bare.first_frame * 1000:.0f} ms, "
        f"cursor move {bare.turn * 1000:.1f} ms, {bare.megabytes:.0f} MB"
    )
    for label, sittings in zip(subjects, by_game, strict=True):
        ours = median_sitting(sittings)
        print(
            f"{label}: first frame {ours.first_frame * 1000:.0f} ms, "
            f"{ours.first_frame / bare.first_frame:.2f} times bare; "
            f"next turn {ours.turn * 1000:.1f} ms, {ours.turn / bare.turn:.2f} times bare; "
            f"{ours.megabytes:.0f} MB"
        )
    lobby = median_sitting(lobby_sittings)
    print(
        f"lobby: first frame {lobby.first_frame * 1000:.0f} ms, "
        f"{lobby.first_frame / bare.first_frame:.2f} times bare; {lobby.megabytes:.0f} MB"
    )
    roll = median(rolls)
    print(f"roll d20: {roll * 1000:.0f} ms, {roll / bare.first_frame:.2f} of bare")


def growth(options):
    """Compare a usual table with ones that have ten times the combatants, history, bestiary or adventure."""
    for game in FOES:
        setups = [Setup(game), *(Setup(game, **sizes) for sizes in TEN_TIMES.values())]
        trials = [partial(time_table, gm_table(options.keep, setup)) for setup in setups]
        usual, *grown = map(median_sitting, run_in_turn(trials, options.runs))
        for what, large in zip(TEN_TIMES, grown, strict=True):
            print(
                f"{game}, ten times the {what}: opening {large.first_frame / usual.first_frame:.2f}, "
                f"a turn {large.turn / usual.turn:.2f} "
                f"and memory {large.megabytes / usual.megabytes:.2f} times"
            )


def keys(options):
    """Time every key of each game's tour, and then watch the app idle."""
    for game, tour in TOURS.items():
        subject = gm_table(options.keep, Setup(game)) if game in FOES else duel_table(options.keep)
        milliseconds = defaultdict(list)
        megabytes = 0
        idle_load = 0
        for _ in range(options.runs):
            with run_on_copy(subject, "open", subject.name) as terminal:
                terminal.first_frame("help")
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
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the tables there, for next time")
    parser.add_argument(
        "--beside",
        type=Path,
        nargs=2,
        metavar=("CHECKOUT", "FOLDER"),
        help="in ratios, also time another checkout, on the tables that the first release's --keep made",
    )
    options = parser.parse_args()
    # An installed program has its bytecode, as Textual does here.
    for checkout in [CHECKOUT, options.beside[0]] if options.beside else [CHECKOUT]:
        for package in ("tui", "saves", "content", "engine"):
            compileall.compile_dir(checkout / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        options.keep = (options.keep or Path(scratch)).resolve()
        for part in options.parts:
            parts[part](options)
