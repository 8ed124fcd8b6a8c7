"""Times a table with a 200-room dungeon beside the same table without it."""

import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from speed import RUNETABLE, median_sitting, run_in_turn, time_table
from tables import long_played_table
from terminal import Terminal

from saves.exchange.importing import import_file
from saves.library import settings
from saves.session import Session
from saves.store import tables

ROOMS = 200
RUNS = 7
WORDS = "cold damp stone arch bone rust moss dust door vault torch well stair crypt rat the a of and under"


def dungeon(rooms):
    """Write rooms of about 170 words, each with a passage, three hooks and two exits. A tenth have tables."""
    random = Random(1)

    def prose(count):
        return " ".join(random.choices(WORDS.split(), k=count))

    parts = ["# The Deep"]
    for room in range(1, rooms + 1):
        parts += [
            f"## {room}. Room {room}",
            f"> {prose(50)}.",
            f"**Guards.** {prose(40)}: `add Rat x2d4 hp=d4`. {prose(20)}: `hurt party d4`.",
            f"- *Chest.* {prose(30)}: `give torch count=2`.\n- {prose(15)}.",
            f"On to [[{room % rooms + 1}]], or back to [[{(room - 2) % rooms + 1}|the last room]].",
        ]
        if room % 10 == 0:
            rows = "".join(f"| {face} | {prose(8)} |\n" for face in range(1, 7))
            parts.append(f"### Noises {room}\n| d6 | Result |\n|---|---|\n{rows}")
    return "\n\n".join(parts)


def time_command(*words):
    start = time.perf_counter()
    subprocess.run([RUNETABLE, *words], check=True, capture_output=True)
    return time.perf_counter() - start


def time_place(name):
    """Return the seconds until the party's place shows, which comes after the table's first frame."""
    with Terminal(RUNETABLE, "open", name) as terminal:
        return terminal.first_frame(f"ROOM {ROOMS // 2 - 1}")


def main(home):
    file = Path(home) / "deep.md"
    file.write_text(dungeon(ROOMS))
    print(f"{ROOMS} rooms, {file.stat().st_size:,} bytes")
    plain = long_played_table("wrm", 30, 2_000)
    with Session(tables.duplicate(tables.find(plain), "Deep"), "a benchmark") as session:
        import_file(session, file)
        for room in range(1, ROOMS // 2):
            session.run(f"enter {room}")
            session.run("read")
    names = (plain, "Deep")
    sittings = run_in_turn([partial(time_table, name) for name in names], RUNS)
    commands = run_in_turn([partial(time_command, "do", name, "next") for name in names], RUNS)
    for label, own, command in zip(("without", "with"), sittings, commands, strict=True):
        ours = median_sitting(own)
        print(
            f"{label}: first frame {ours.first_frame * 1000:.0f} ms, next turn {ours.turn * 1000:.1f} ms, "
            f"{ours.megabytes:.0f} MB; do next {median(command) * 1000:.0f} ms"
        )
    print(f"the place shows: {median(time_place('Deep') for _ in range(RUNS)) * 1000:.0f} ms")
    for words in (("do", "Deep", "enter 7"), ("check", str(file), "--game", "wrm")):
        print(f"{words[0]}: {median(time_command(*words) for _ in range(RUNS)) * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RUNETABLE_HOME"] = folder
        settings.store(settings.Settings(motion=False))
        main(folder)
