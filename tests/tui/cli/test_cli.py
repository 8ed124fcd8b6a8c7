import json
import os
import re
import runpy
import select
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from engine.games import load_game
from tests.player import PROGRAM
from tui.cli import main

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES_WITH_EXAMPLES = [page for page in PAGES if "\n$ " in page.read_text("utf-8")]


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
    accepted = [json.loads(line)["ok"] for line in result.stdout.splitlines()]
    assert accepted == [True, False, True, True, False, False, True]
    assert result.exit_code == 1


def test_plain_text_stops_at_the_first_refusal(table):
    result = run("do", "t", stdin="wizard Ada\nwizard Ada\nwizard Bo\n")
    assert (result.exit_code, result.stdout.count("joins")) == (1, 1)
    assert "already" in result.stderr


def test_a_command_may_be_one_argument_or_many(table):
    run("do", "t", 'wizard "Old Maud" rank=40')
    run("do", "t", "wizard", "Young Tom", "rank=41")
    state = json.loads(run("do", "t", "--json", "show").stdout)["state"]
    assert [(who["name"], who["rank"]) for who in state["characters"]] == [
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


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_in_the_docs(page):
    examples = re.findall(r"(?m)^\$ runetable (.*)\n((?:[^$`].*\n)*)", page.read_text("utf-8"))
    assert examples
    for command, output in examples:
        assert run(*shlex.split(command)).output == output


@pytest.mark.parametrize("name", ["astral", "wrm", "empress"])
def test_a_games_page_explains_each_of_its_options(name):
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    for option in load_game(name).options:
        assert f"| `{option.key}` |" in page or f"`option {option.key}=" in page


def test_the_generated_docs_are_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "reference.py"))
    for path, text in script["pages"]().items():
        assert path.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["wa"], "watch"),
        (["new", "x", "--game", "e"], "empress"),
        (["open", "fr"], r"Friday\ \$\(night\)"),
        (["do", "'Friday "], "Friday $(night)"),
        (["recap", '"Fri'], r"Friday \$(night)"),
    ],
)
def test_bash_completes_commands_and_table_names(table, words, offered):
    run("new", "Friday $(night)", "--game", "wrm")
    script = f"""
        eval "$(runetable completion bash)"
        COMP_WORDS=(runetable {shlex.join(words)}) COMP_CWORD={len(words)}
        _runetable_completion runetable
        printf '%s\\n' "${{COMPREPLY[@]}}"
    """
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", script], env=os.environ | path, text=True) == f"{offered}\n"


def in_shell(shell, script, home):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "HOME": str(home)}
    return subprocess.check_output([shell, "-c", script], env=env, text=True)


def test_fish_completes_a_name_with_a_comma(tmp_path):
    run("new", "Warrior, Rogue", "--game", "wrm")
    script = "runetable completion fish | source; complete --do-complete 'runetable open wa'"
    assert in_shell("fish", script, tmp_path) == "Warrior, Rogue\n"


def test_the_zsh_line_works_without_compinit(tmp_path):
    script = 'eval "$(runetable completion zsh)"; echo $_comps[runetable]'
    assert in_shell("zsh", script, tmp_path) == "_runetable_completion\n"


def test_a_star_is_not_expanded_on_windows(monkeypatch, capsys):
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["runetable", "roll", "21", "*", "2"])
    monkeypatch.chdir(ROOT)
    main(standalone_mode=False)
    assert "42" in capsys.readouterr().out


def example(page, language):
    return re.search(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))[1]


def test_the_spreadsheet_in_the_docs(tmp_path):
    (tmp_path / "foes.csv").write_text(example("files.md", "csv"))
    run("new", "t", "--game", "generic")
    run("import", "t", str(tmp_path / "foes.csv"))
    *rats, troll = json.loads(run("do", "t", "--json", "show").stdout)["state"]["characters"]
    assert (len(rats), troll["hp"], troll["notes"]) == (4, 30, ["Fears fire"])


def test_the_homebrew_in_the_docs(tmp_path):
    (tmp_path / "weapons.toml").write_text(example("homebrew.md", "toml"))
    result = run("check", str(tmp_path / "weapons.toml"), "--game", "empress")
    assert result.exit_code == 0 and "0 faults, and 3 sound" in result.stdout


def test_the_position_in_the_docs():
    question, answer = example("duel-computer.md", "json").splitlines()
    given = json.loads(run("advise", stdin=question).stdout)
    assert given == json.loads(answer) | {"win": pytest.approx(json.loads(answer)["win"], abs=0.001)}


def test_the_app_reads_any_bytes_and_lets_its_table_go_when_the_terminal_closes(table):
    near, far = os.openpty()
    size = {"COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(
        [*PROGRAM, "open", "t"], stdin=far, stdout=far, stderr=far, env=os.environ | size
    ) as app:
        os.close(far)
        try:
            for typed, shown in [(b"", b"No wizards"), (b":wizard Ad\xe9a\r", b"joins"), (b"\x1b", b"lobby")]:
                os.write(near, typed)
                screen = b""
                while shown not in screen:
                    assert select.select([near], [], [], 60)[0], screen
                    screen += os.read(near, 65_536)
            os.write(near, b"\r")
            os.close(near)
            app.wait(60)
        finally:
            app.kill()
    assert "Ad\N{REPLACEMENT CHARACTER}a" in run("do", "t", "undo").stdout
