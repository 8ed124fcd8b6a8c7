"""Input past each limit in the docs is refused by a program that has little memory and little time to use."""

import json
import resource
import subprocess
import zipfile

import pytest

from saves.library import samples
from saves.store import tables
from tests.player import PROGRAM, Player

MEMORY = 300_000_000
SECONDS = 20
"""Of processor time. It only stops a runaway."""


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def capped(*words, stdin=""):
    """Runs the program with its memory and processor time capped."""
    command = [*PROGRAM, *map(str, words)]
    return subprocess.run(command, input=stdin, preexec_fn=cap, capture_output=True, text=True, check=False)


ANYWHERE = {
    "note " + "x" * 50_000_000: "4,000 characters",
    "roll " + "1+" * 100 + "1": "200 characters",
    "roll " + "(" * 11 + "1" + ")" * 11: "10 deep",
    "roll 999999999999d6": "1,000 dice",
    "roll d999999999999": "1,000,000 sides",
    "roll 9999999*9999999": "1,000,000,000,000",
}
AT_THE_GMS = {
    "add " + "x" * 201: "200 characters",
    "add Rat x999999999": "500",
    "add Rat hp=" + "9" * 3_000: "200 characters",
    "add Rat init=1000001": "1,000,000",
    "wait 101y": "100 years",
    "wait " + "9" * 3_000 + "d": "100 years",
}


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("astral", ANYWHERE | {"wizard Ada rank=100001": "100,000", "wizard Ada magic=1000001": "1,000,000"}),
        ("generic", ANYWHERE | AT_THE_GMS),
        ("wrm", AT_THE_GMS | {"rest 1000000": "36,500"}),
        ("empress", AT_THE_GMS | {"pc Ada class=warrior level=101": "100"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_past_a_limit(game, lines):
    table = samples.create_sample_table(next(sample for sample in samples.samples() if sample.game == game))
    answers = capped("do", table.name, "--json", stdin="\n".join(lines)).stdout.splitlines()
    for answer, limit in zip(map(json.loads, answers), lines.values(), strict=True):
        assert not answer["ok"] and limit in answer["text"]


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("add Rat{} x500", "2,000"),
        ("effect Ada e{}", "100"),
        ("note n{} about=Ada", "200"),
        ("timer 1h t{}", "50"),
    ],
)
def test_one_more_than_a_table_holds(line, most):
    with Player("generic") as gm:
        gm.do("add Ada")
    done = capped("do", "Test", stdin="\n".join(line.format(n) for n in range(201)))
    assert done.returncode == 1 and most in done.stderr


@pytest.mark.parametrize(("dice", "limit"), [("1000d1000000", "100,000"), ("1000d100kh500", "too")])
def test_odds_that_would_cost_too_much(dice, limit):
    done = capped("odds", dice)
    assert done.returncode == 1 and limit in done.stderr and "Traceback" not in done.stderr


def test_files_past_a_limit(tmp_path):
    tables.create("Test", "generic")
    huge = tmp_path / "a.csv"
    rows = tmp_path / "b.csv"
    entries = tmp_path / "bestiary.toml"
    packed = tmp_path / "c.runetable"
    with huge.open("wb") as file:
        file.truncate(2 * MEMORY)
    rows.write_text("name\n" + "Rat\n" * 1_000_000)
    entries.write_text("".join(f"[rat{n}]\n" for n in range(2_001)))
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle,
        bundle.open("table.toml", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(1_000_000))
    for words, limit in [
        (["import", "Test", huge], "5,000,000 bytes"),
        (["import", "Test", rows], "2,000"),
        (["check", entries, "--game", "generic"], "2,000 entries"),
        (["unpack", packed], "200,000,000"),
        (["forecast", "Test", "--fights", 100_001], "100000"),
    ]:
        done = capped(*words)
        assert done.returncode and limit in done.stderr and "Traceback" not in done.stderr
