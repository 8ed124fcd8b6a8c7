"""Times a command at a table with other writers, and how soon an open app shows another's act."""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tables import long_played_table
from terminal import Terminal

from saves.library import settings
from saves.session import Session
from saves.store import tables

RUNETABLE = Path(sys.executable).with_name("runetable")


def time_commands(sessions):
    """Return the median seconds for `next`, with the sessions taking turns."""
    times = []
    for number in range(400):
        start = time.perf_counter()
        sessions[number % len(sessions)].run("next")
        times.append(time.perf_counter() - start)
    return median(times)


def time_following(session, command):
    """Return the seconds from the start of each of a session's commands until another program shows it."""
    with Terminal(RUNETABLE, command, session.listing.name) as terminal:
        terminal.first_frame("help")
        times = []
        for number in range(40):
            terminal.restart_clock()
            session.run(f"note Look {command} {number}")
            times.append(terminal.first_frame(f"Look {command} {number}"))
        return times


def time_turns(session, command):
    """Return the seconds from the start of each `next`, which changes the whole board, until it is drawn."""
    with Terminal(RUNETABLE, command, session.listing.name) as terminal:
        terminal.first_frame("help")
        times = []
        for _ in range(40):
            terminal.restart_clock()
            session.run("next")
            times.append(terminal.last_change(patience=20))
        return times


def main():
    settings.store(settings.Settings(motion=False))
    listing = tables.find(long_played_table("wrm", 30, 200))
    with Session(listing, "a benchmark") as first, Session(listing, "a benchmark") as second:
        print(f"a command, alone: {time_commands([first]) * 1000:.1f} ms")
        print(f"a command, after another's: {time_commands([first, second]) * 1000:.1f} ms")
        # The app is not timed on turns, since one that passes out of its sight changes nothing on its screen.
        for command, act, timer in (
            ("open", "a note", time_following),
            ("watch", "a note", time_following),
            ("watch", "a turn", time_turns),
        ):
            times = [seconds * 1000 for seconds in timer(first, command)]
            slow = quantiles(times, n=20)[-1]
            print(f"{command}, {act}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        main()
