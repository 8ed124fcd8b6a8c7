"""With little memory, input at each limit in the docs is taken, and one more is refused.

Reaching the large limits takes minutes, so `LIMITS_UP_TO` leaves out those above it.
"""

import json
import os

import pytest

from engine.core.play import play
from engine.tracker.adventure.stored import Manuscript
from saves.exchange.adventures import take_up
from saves.library import random_tables
from tests.player import Player
from tests.saves.test_limits import ADA
from tests.tui.test_limits import capped

UP_TO = int(os.environ.get("LIMITS_UP_TO", "20"))


def within_reach(cases):
    return pytest.mark.parametrize("what", [what for what, (most, *_) in cases.items() if most <= UP_TO])


def each(pattern, count):
    return [pattern.format(number) for number in range(count)]


def joined(pattern, count, between=""):
    return between.join(each(pattern, count))


def repeating(pattern, *first):
    return lambda count: [*first, *each(pattern, count)]


def long_note(count):
    return ["note " + "x" * (count - 5)]


# Each limit, its game, and the lines that come to a given count. Ada is at the table already.
LINES = {
    "command": (4_000, "generic", long_note),
    "name": (200, "generic", lambda n: ["add " + "x" * n]),
    "number": (1_000_000, "generic", lambda n: [f"add Rat hp={n}"]),
    "rank": (100_000, "astral", lambda n: [f"wizard Bo rank={n}"]),
    "years": (100, "generic", lambda n: [f"wait {n}y"]),
    "brackets": (10, "generic", lambda n: ["roll " + "(" * n + "1" + ")" * n]),
    "dice": (1_000, "generic", lambda n: [f"roll {n}d6"]),
    "sides": (1_000_000, "generic", lambda n: [f"roll d{n}"]),
    "copies": (500, "generic", lambda n: [f"add Rat x{n}"]),
    "characters": (2_000, "generic", lambda n: [*each("add Rat{}s x499", 4), *each("add Imp{}s", n - 1_997)]),
    "club": (100, "astral", lambda n: [*each("wizard W{}", n), "club " + joined("W{}", n, ",")]),
    "effects": (100, "generic", repeating("effect Ada e{}")),
    "notes": (200, "generic", repeating("note n{} about=Ada")),
    "things": (500, "generic", repeating("give Ada thing{}")),
    "timers": (50, "generic", repeating("timer 1h t{}")),
    "threads": (50, "generic", repeating("write t{} pin=yes")),
    "encounters": (500, "generic", repeating("prepare Fight{} Rat")),
    "lines of an encounter": (100, "generic", repeating("prepare Fight Rat{}")),
    "actions": (100, "generic", repeating("action Ada a{} attack=1")),
    "traits": (100, "generic", repeating("trait Ada t{} Odd")),
    "abilities": (100, "generic", repeating("ability Ada a{} score=9")),
    "resistances": (100, "generic", repeating("resist Ada r{}")),
    "uses": (99, "generic", lambda n: [f"action Ada Bite uses={n}"]),
    "multiattack": (20, "generic", lambda n: ["multiattack Ada " + joined("Attack", n, ",")]),
    "seats": (200, "generic", repeating("invite Seat{}")),
    "rolls asked for": (10, "generic", repeating('ask Pat "roll d20+{}"', "invite Pat Ada")),
    "remembered": (1_000, "generic", repeating("remember name{}")),
    "talents": (200, "wrm", lambda n: each("advance Ada talent craftsman force=yes", n - 1)),
    "topics": (200, "empress", repeating("research Ada topic{} skill=craft force=yes")),
    "languages": (200, "empress", repeating("language Ada tongue{}")),
    "specializations": (200, "empress", repeating("choose Ada feat=trick{} force=yes")),
    "levels": (100, "empress", lambda n: [ADA["empress"].replace("Ada", "Bo") + f" level={n}"]),
}


def skip_ahead(gm, lines):
    """Play the lines as one entry, which spares the disk a write for each."""

    def change(table, ctx):
        events = []
        for line in lines:
            played = play(line, table, ctx)
            table = played.table
            events = list(played.events)
        return table, events

    if lines:
        gm.session.run_change("set up", change)


@within_reach(LINES)
def test_commands_reach_a_limit_and_go_no_further(what):
    most, game, lines = LINES[what]
    for count in (most, most + 1):
        *earlier, last = lines(count)
        with Player(game) as gm:
            gm.do(ADA.get(game, "wizard Ada"))
            if what == "remembered":
                take_up(gm.session, Manuscript("## Hall\n", "tale"), "tale.md")
            skip_ahead(gm, earlier)
        answer = json.loads(capped("do", gm.listing.name, "--json", stdin=last).stdout)
        assert answer["ok"] == (count == most), answer
        assert answer["ok"] or f"{most:,}" in answer["text"]


def paragraphs(sign, count, width):
    """Return so many of a sign, in paragraphs of `width`."""
    whole, rest = divmod(count, width)
    return (sign * width + "\n\n") * whole + sign * rest


def cells(count):
    rows, rest = divmod(count, 100)
    return "|a" * 100 + "\n" + "|-" * 100 + "\n" + ("|x" * 100 + "\n") * (rows - 1) + "\n|a|\n|-|\n" * rest


def drawn(columns, rows):
    wall = "#" * columns + "\n"
    floor = ["#" + label.ljust(columns - 2) + "#\n" for label in ["1", *[""] * (rows - 3)]]
    return f"## 1. Hall\n```map\n{wall}{''.join(floor)}{wall}```\n"


def creature(**fields):
    return json.dumps({"name": "Rat", "hit_points": 3, "armor_class": 9, **fields})


def named(count):
    return [{"name": f"Part {number}", "desc": "Odd."} for number in range(count)]


def padded(text, count):
    return text + " " * (count - len(text))


def yaml_block(count):
    return "```statblock\n" + padded("name: Rat\nhp: 3\nac: 9\n#", count) + "\n```\n"


def entry(field, item):
    return lambda n: f"[rat]\nname = 'Rat'\n{field} = [{joined(item, n, ',')}]\n"


def scores(field):
    return lambda n: f"[rat]\nname = 'Rat'\n[rat.{field}]\n" + joined("a{} = 1\n", n)


# Each limit, whether the file is imported or checked, its name, and its text for a given count.
FILES = {
    "adventure's characters": (1_000_000, "import", "a.md", lambda n: paragraphs("a", n, 10_000)[:n]),
    "adventure's lines": (40_000, "import", "a.md", lambda n: "a\n\n" * (n // 2) + "a\n" * (n % 2)),
    "places": (2_000, "import", "a.md", lambda n: joined("## Room {}\nBare.\n", n)),
    "hooks": (500, "import", "a.md", lambda n: "## Hall\n" + joined("`add Rat{}`\n\n", n)),
    "paragraph": (20_000, "import", "a.md", lambda n: "## Hall\n" + "a" * n),
    "signs": (100_000, "import", "a.md", lambda n: paragraphs("[", n, 10_000)),
    "cells": (60_000, "import", "a.md", cells),
    "map's columns": (400, "check", "a.md", lambda n: drawn(n, 300)),
    "map's rows": (300, "check", "a.md", lambda n: drawn(400, n)),
    "bytes": (5_000_000, "import", "a.toml", lambda n: padded("[rat]\nhp = 3\n", n)),
    "bytes of JSON": (20_000_000, "import", "a.json", lambda n: padded(creature(), n)),
    "rows": (2_000, "shelve", "a.csv", lambda n: "name,hp\n" + joined("Rat{}s,3\n", n)),
    "spreadsheet's lines": (20_000, "import", "a.csv", lambda n: "name,hp\nRat,3" + "\n" * (n - 1)),
    "creatures": (2_000, "shelve", "a.json", lambda n: f"[{','.join([creature()] * n)}]"),
    "imported actions": (100, "import", "a.json", lambda n: creature(actions=named(n))),
    "imported traits": (100, "import", "a.json", lambda n: creature(special_abilities=named(n))),
    "YAML": (200_000, "import", "a.md", yaml_block),
    "entries": (2_000, "check", "bestiary.toml", lambda n: joined("[rat{0}]\nname = 'Rat {0}s'\n", n)),
    "homebrew's numbers": (
        10_000,
        "check",
        "bestiary.toml",
        lambda n: f"[rat]\nname = 'Rat'\nhp = {n}\n",
    ),
    "stored multiattack": (20, "import", "a.toml", entry("multiattack", "'Attack'")),
    "stored actions": (100, "import", "a.toml", entry("actions", "{{ name = 'a{}' }}")),
    "stored traits": (100, "check", "bestiary.toml", entry("traits", "{{ name = 't{}' }}")),
    "stored resistances": (100, "import", "a.toml", entry("resists", "'r{}'")),
    "stored saves": (100, "import", "a.toml", scores("saves")),
    "random table's rows": (
        2_000,
        "check",
        "a.csv",
        lambda n: f"d{n},Omen\n" + joined("{},Rain\n", n + 1)[7:],
    ),
}


@within_reach(FILES)
def test_a_file_reaches_a_limit_and_goes_no_further(what, tmp_path):
    most, use, name, text = FILES[what]
    path = tmp_path / name
    with Player("generic") as gm:
        words = {
            "import": ["import", gm.listing.name, path],
            "shelve": ["import", gm.listing.name, path, "--bestiary"],
            "check": ["check", path, "--game", "generic"],
        }
    path.write_text(text(most + 1))
    done = capped(*words[use])
    assert done.returncode == 1 and f"{most:,}" in done.stderr and "Traceback" not in done.stderr
    path.write_text(text(most))
    done = capped(*words[use])
    assert done.returncode == 0, done.stderr
    assert capped("do", gm.listing.name, "show").returncode == 0


def test_a_block_past_a_limit_in_the_users_own_bestiary_is_refused_alone(home):
    with Player("generic") as gm:
        path = home / "bestiary" / "generic.toml"
        path.parent.mkdir(parents=True)
        path.write_text(entry("multiattack", "'Attack'")(21) + "[newt]\nname = 'Newt'\n")
        assert "at most 20" in gm.refused("add Rat")
        gm.do("add Newt")


def chain_of_tables(rows):
    tables = (
        f"## T{number}\n\n| d6 | Omen |\n|---|---|\n| 1-6 | {row} |\n\n" for number, row in enumerate(rows)
    )
    return "".join(tables)


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        ([*(f"[[T{number + 1}]]" for number in range(25)), "Rain"], "20 tables deep"),
        (["[[T1]] " * 11, "[[T2]] " * 11, "Rain"], "100 others"),
        (["[[T1]] " * 11, "`heal Ada 1` " * 11], "100 hooks"),
    ],
    ids=["depth", "rolls", "hooks"],
)
def test_a_random_table_that_leads_too_far(rows, limit):
    random_tables.folder().mkdir(parents=True)
    (random_tables.folder() / "omens.md").write_text(chain_of_tables(rows))
    with Player("generic") as gm:
        gm.do("add Ada")
    done = capped("do", "Test", "roll-on T0 run=yes")
    assert done.returncode == 1 and limit in done.stderr


def test_every_one_of_a_hundred_hooks_is_run():
    random_tables.folder().mkdir(parents=True)
    (random_tables.folder() / "omens.md").write_text(chain_of_tables(["`hurt Ada 1` " * 100]))
    with Player("generic") as gm:
        gm.do("add Ada hp=101", "roll-on T0 run=yes")
        assert gm.fields("Ada", "hp") == 1


def test_work_past_a_limit():
    lines = {
        "roll 1000d100r<99": "5,000",
        "add Rat x101 hp=1000d6": "100,000 dice",
        "effect Ada rot hurts=1 every=1r": "",
        "wait 1y": "30,000",
        "add Rat x201": "",
    }
    with Player("generic") as gm:
        gm.do("add Ada side=party hp=1000000")
    answers = capped("do", "Test", "--json", stdin="\n".join(lines)).stdout.splitlines()
    for answer, limit in zip(map(json.loads, answers), lines.values(), strict=True):
        assert answer["ok"] == (not limit) and limit in answer["text"]
    assert "200 foes" in capped("forecast", "Test").stderr
