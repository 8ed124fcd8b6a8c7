"""Measures the CPU time of working with a long bestiary of full stat blocks."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import tomli_w

from engine.core.commands.completion import complete
from saves.exchange.importing import import_file
from saves.session import Session
from saves.store import tables
from tui.dialogs.books.rule_book import articles_at_table, listing_for
from tui.tracker import suggestions

PROGRAM = [sys.executable, "-c", "from tui.cli import main; main()"]
COLOURS = [
    "Ash",
    "Bog",
    "Cave",
    "Dune",
    "Ember",
    "Frost",
    "Gloom",
    "Hill",
    "Iron",
    "Jade",
    "Kelp",
    "Lake",
    "Moss",
    "Night",
    "Oak",
    "Pale",
]
BEASTS = ["drake", "wolf", "troll", "spider", "hag", "golem", "wraith", "toad", "knight", "ooze", "harpy"]
PROSE = "It lunges from cover, and whoever it reaches must keep their feet or be dragged a few paces. "


def stat_block(number):
    def action(name, place):
        damage = [{"dice": f"{place + 1}d8+{number % 7}", "type": "slashing"}, {"dice": "d6", "type": "fire"}]
        return {"name": name, "text": f"{PROSE * 2}({number})", "attack": number % 12, "damage": damage}

    return {
        "name": f"{COLOURS[number % len(COLOURS)]} {BEASTS[number % len(BEASTS)]} {number}",
        "hp": f"{number % 20 + 1}d10+{number % 30}",
        "defense": 10 + number % 10,
        "actions": [action(name, place) for place, name in enumerate(["Bite", "Claw", "Tail", "Spit"])],
        "multiattack": ["Bite", "Claw", "Claw"],
        "abilities": dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 8 + number % 12),
        "saves": {"dex": 3, "con": 5},
        "resists": ["cold", "poison"],
        "traits": [{"name": f"Trait {place}", "text": f"{PROSE}({number})"} for place in range(4)],
        "notes": [PROSE],
    }


def write_monsters(path, numbers):
    path.write_text(tomli_w.dumps({f"m{number}": stat_block(number) for number in numbers}))
    return path


def cpu(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def cpu_of_program(*arguments):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    subprocess.run([*PROGRAM, *arguments], check=True, stdout=subprocess.DEVNULL)
    return used() - start


def report(what, seconds):
    print(f"{what:<58}{seconds * 1000:>8,.0f} ms", flush=True)


def slowest_key(on_typed, text="frost dr"):
    return max(cpu(lambda end=end: on_typed(text[:end])) for end in range(1, len(text) + 1))


def time_programs(when, table):
    for command in ("show", "add Imp"):
        times = [cpu_of_program("do", table, command) for _ in range(3)]
        report(f"A new process runs `{command}`, {when}", median(times))


def measure(folder, size):
    importer = Session(tables.create("Importer", "generic"), "the benchmark")
    tables.create("Other", "generic")
    time_programs("with no bestiary", "Other")

    monsters = write_monsters(folder / "monsters.toml", range(size))
    print(f"{size:,} stat blocks are {monsters.stat().st_size / 1e6:.1f} MB of TOML.")
    report("The first import", cpu(lambda: import_file(importer, monsters, bestiary=True)))
    time_programs("with the bestiary", "Other")
    report("A new process runs `show` at the table that imported", cpu_of_program("do", "Importer", "show"))

    report("The add prompt opens", cpu(lambda: suggestions.foes(importer, "")))
    report("Its slowest key", slowest_key(lambda typed: suggestions.foes(importer, typed)))
    report("Completion's slowest key", slowest_key(lambda typed: completions(importer, f'add "{typed}')))
    report("The rule book gathers its articles", cpu(lambda: articles_at_table(importer)))
    articles = list(articles_at_table(importer))
    report("Its slowest key", slowest_key(lambda typed: listing_for(articles, typed)))
    report("add", cpu(lambda: importer.run('add "Ash drake 0"')))
    report("keep", cpu(lambda: importer.run("keep Ash as=Kept")))
    more = write_monsters(folder / "more.toml", range(size, size + 50))
    report("A second import, of 50", cpu(lambda: import_file(importer, more, bestiary=True)))

    file = folder / "bestiary" / "generic.toml"
    file.write_text(file.read_text() + '\n[by-hand]\nname = "By hand"\n')
    report("The first use after an edit by hand", cpu(lambda: suggestions.foes(importer, "")))
    importer.close()


def completions(session, line):
    return complete(line, session.table, session.context())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--monsters", type=int, default=2_000)
    size = parser.parse_args().monsters
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RUNETABLE_HOME"] = folder
        measure(Path(folder), size)


if __name__ == "__main__":
    main()
