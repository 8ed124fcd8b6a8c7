import json
import re
import runpy
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.player import PROGRAM
from tui.cli import main

ROOT = Path(__file__).parents[2]


def run(*words, stdin=None):
    return CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)


@pytest.fixture
def table():
    assert run("new", "t", "--game", "astral").exit_code == 0


def test_json_answers_every_line_and_reads_on_after_a_refusal(table):
    lines = (
        b"\xef\xbb\xbfwizard Ada\r\nwizard ada\n\n# hello\nwizard \xff\nnote "
        + b"x" * 20_000
        + b"\nwizard Bo"
    )
    result = run("do", "t", "--json", stdin=lines)
    assert [json.loads(line)["ok"] for line in result.stdout.splitlines()] == [
        True,
        False,
        True,
        True,
        False,
        False,
        True,
    ]
    assert result.exit_code == 1


def test_plain_text_stops_at_the_first_refusal(table):
    result = run("do", "t", stdin="wizard Ada\nwizard Ada\nwizard Bo\n")
    assert (result.exit_code, result.stdout.count("joins")) == (1, 1)
    assert "already" in result.stderr


def test_a_command_may_be_one_argument_or_many(table):
    run("do", "t", 'wizard "Old Maud" rank=40')
    run("do", "t", "wizard", "Young Tom", "rank=41")
    state = json.loads(run("do", "t", "--json", "show").stdout)["state"]
    assert [(one["name"], one["rank"]) for one in state["characters"]] == [
        ("Old Maud", 40),
        ("Young Tom", 41),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["do", "nowhere", "show"], "No table"),
        (["open", "nowhere"], "No table"),
        (["new", "x", "--game", "chess"], "No game"),
        (["new", " ", "--game", "astral"], "at least one"),
        (["roll", "99999999d6"], "at most"),
        (["odds", "2d6+x"], '"x"'),
        ([], "needs a terminal"),
    ],
)
def test_errors_go_to_standard_error(words, cause):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_home_that_cannot_be_written_is_reported(home):
    home.write_text("a file")
    assert "Could not save x" in run("new", "x", "--game", "astral").stderr


def test_roll_and_odds():
    assert run("roll", "-2", "+", "3d1").stdout == "-2 + 3d1 [1, 1, 1] = 1\n"
    assert re.search(r"\n +7 +16.67% +58.33% +▇{40}", run("odds", "2d6").stdout)


@pytest.mark.parametrize(
    "words", [["roll", "d6"], ["odds", "d6"], ["do", "t", "show"], ["new", "u", "--game", "astral"]]
)
def test_the_command_line_starts_without_textual(table, words):
    child = subprocess.run(
        [PROGRAM[0], "-X", "importtime", *PROGRAM[1:], *words], capture_output=True, check=True
    )
    assert b"engine.dice" in child.stderr and b"textual" not in child.stderr


@pytest.mark.parametrize(
    "page",
    [
        page
        for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
        if "\n$ " in page.read_text("utf-8")
    ],
    ids=lambda page: page.name,
)
def test_the_examples_in_the_docs(page):
    examples = re.findall(r"(?m)^\$ runetable (.*)\n((?:[^$`].*\n)*)", page.read_text("utf-8"))
    assert examples
    for command, output in examples:
        assert run(*shlex.split(command)).output == output


def test_the_generated_docs_are_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "reference.py"))
    for path, text in script["pages"]().items():
        assert path.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("shell", "typed", "offered"),
    [
        ("bash", "runetable wa", ["plain,watch"]),
        ("bash", "runetable new x --game e", ["plain,empress"]),
        ("bash", "runetable open fr", ["plain,Friday\\ \\$\\(night\\)"]),
        ("bash", "runetable do 'Friday ", ["plain,Friday $(night)"]),
        ("bash", 'runetable do "Fri', ["plain,Friday \\$(night)"]),
        ("zsh", "runetable recap F", ["plain", "Friday $(night)", "_"]),
    ],
)
def test_a_shell_completes_commands_and_table_names(table, shell, typed, offered):
    run("new", "Friday $(night)", "--game", "wrm")
    assert f"_RUNETABLE_COMPLETE={shell}_complete" in run("completion", shell).stdout
    env = {
        "_RUNETABLE_COMPLETE": f"{shell}_complete",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.strip().count(" ")),
    }
    assert CliRunner().invoke(main, env=env, prog_name="runetable").stdout.splitlines() == offered
