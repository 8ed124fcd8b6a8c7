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

from tables import FOES, played
from terminal import Terminal

from saves.library import samples, settings
from saves.store import tables as shelf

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


@contextmanager
def opened(name):
    """On a copy, so that every run starts alike. Gives the terminal and the time to its first frame."""
    copy = shelf.duplicate(shelf.find(name), shelf.free_name("Timed"))
    with Terminal(RUNETABLE, "open", copy.name) as terminal:
        yield terminal, terminal.first_frame("help")
    shelf.delete(copy)


def sitting(name):
    """First frame, next turn and memory; with no table, those of the bare app."""
    if name is None:
        with Terminal(sys.executable, BARE) as terminal:
            start = terminal.first_frame("Goblin 30")
            return start, median(terminal.press("down") for _ in range(9)), terminal.megabytes()
    with opened(name) as (terminal, start):
        return start, median(terminal.press("space") for _ in range(9)), terminal.megabytes()


def rolled():
    start = time.perf_counter()
    subprocess.run([RUNETABLE, "roll", "d20"], check=True, capture_output=True)
    return (time.perf_counter() - start,)


def compared(trials, runs):
    """The medians of each trial's figures. Trials take turns, to share the machine's moods."""
    found = [[trial() for trial in trials] for _ in range(runs)]
    return [[*map(median, zip(*each, strict=True))] for each in zip(*found, strict=True)]


def ratios(runs):
    tables = [partial(sitting, played(game, 30, 2_000)) for game in FOES]
    (start, move, memory), (roll,), *found = compared([partial(sitting, None), rolled, *tables], 3 * runs)
    print(f"bare: first frame {start * 1000:.0f} ms, cursor move {move * 1000:.1f} ms, {memory:.0f} MB")
    for game, (frame, turn, memory) in zip(FOES, found, strict=True):
        print(
            f"{game}: first frame {frame * 1000:.0f} ms, {frame / start:.2f} times bare; "
            f"next turn {turn * 1000:.1f} ms, {turn / move:.1f} times bare; {memory:.0f} MB"
        )
    print(f"roll d20: {roll * 1000:.0f} ms, {roll / start:.2f} of bare")


def growth(runs):
    for game in FOES:
        names = [played(game, *size) for size in ((30, 2_000), (300, 2_000), (30, 20_000))]
        usual, crowded, long = compared([partial(sitting, name) for name in names], runs)
        more = [b / a for a, b in zip(usual, long, strict=True)]
        print(
            f"{game}: with 300 combatants a turn takes {crowded[1] / usual[1]:.2f} "
            "times as long; "
            f"with 20,000 entries, opening {more[0]:.2f}, a turn {more[1]:.2f} and memory {more[2]:.2f} times"
        )


def keys(runs):
    duel = samples.lay_out(next(one for one in samples.samples() if one.name == "Duel in progress")).name
    for game, tour in TOURS.items():
        times, memory, idle = {False: [], True: []}, 0, 0
        for _ in range(runs):
            with opened(played(game, 30, 2_000) if game in FOES else duel) as (terminal, _):
                for place, key in enumerate(tour.split()):
                    if took := terminal.press(key.removesuffix("*")):
                        times[key.endswith("*")].append((took * 1000, place, key))
                busy = terminal.busy()
                time.sleep(2)
                memory, idle = max(memory, terminal.megabytes()), max(idle, (terminal.busy() - busy) / 2)
        for opens, found in times.items():
            by_key = defaultdict(list)
            for took, *key in found:
                by_key[tuple(key)].append(took)
            slowest = sorted(by_key, key=lambda key: -median(by_key[key]))[:6]
            all_ = [took for took, *_ in found]
            print(
                f"{game}, {len(all_)} {'dialogs' if opens else 'keys'}: median {median(all_):.0f} ms, "
                f"95th percentile {quantiles(all_, n=20)[-1]:.0f} ms; slowest "
                + ", ".join(f"{key[1]} (key {key[0] + 1}) {median(by_key[key]):.0f}" for key in slowest)
            )
        print(f"{game}: at most {memory:.0f} MB; idle, {idle:.2%} of a processor")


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
