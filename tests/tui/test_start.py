"""What is put off for the sake of a quick first frame stays put off, and is there when it is wanted."""

import os
import subprocess
import sys

import pytest

from content.loader import load_content
from engine.core.reference import articles
from engine.games import load_game
from saves.session import Session
from saves.store import tables

OPENING = """
import sys
from importlib.resources import files
from saves.session import Session
from saves.store import tables
from tui.app import Runetable

class Watched(Runetable):
    CSS_PATH = files("tui") / Runetable.CSS_PATH

    def prepare(self):
        before = list(sys.modules)
        super().prepare()
        self.exit((before, list(sys.modules)))

session = Session(tables.find("Test"), "a test")
for modules in Watched(session).run(headless=True):
    print(*modules)
"""


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_verbs_and_everyday_dialogs_are_imported_after_the_first_frame_and_before_any_key(game):
    with Session(tables.create("Test", game), "a test") as session:
        session.run("add Ada hp=5")
        session.run("fight")
    opened = subprocess.run([sys.executable, "-c", OPENING], capture_output=True, text=True, check=True)
    at_first_frame, when_idle = (set(line.split()) for line in opened.stdout.splitlines())
    assert not at_first_frame & {"filelock", "watchfiles", "engine.astral.state", "engine.tracker.tactics"}
    wanted_soon = {
        "engine.tracker.verb_list",
        "engine.tracker.random_tables.catalogue",
        "tui.dialogs.dialog",
        "tui.dialogs.menu",
        "tui.dialogs.prompt",
        "tui.dialogs.real_die",
    }
    if game != "generic":
        wanted_soon.add(f"tui.{game}.dialogs")
    assert wanted_soon <= when_idle - at_first_frame


@pytest.mark.parametrize(
    ("words", "refusal"),
    [([], "needs a terminal"), (["open", "Test"], "needs a terminal"), (["open", "Nowhere"], "Nowhere")],
)
def test_the_app_starts_without_the_parser_of_the_command_line_and_refuses_as_that_would(words, refusal):
    tables.create("Test", "generic")
    command = [sys.executable, "-X", "importtime", "-m", "tui", *words]
    ended = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    *imports, message = ended.stderr.splitlines()
    assert ended.returncode == 1 and refusal in message
    assert all(line.startswith("import time:") and not line.endswith(" click") for line in imports)


def test_a_shell_that_asks_for_completions_gets_them_and_not_the_lobby():
    asking = {"_RUNETABLE_COMPLETE": "bash_complete", "COMP_WORDS": "runetable ope", "COMP_CWORD": "1"}
    answer = subprocess.check_output([sys.executable, "-m", "tui"], env=os.environ | asking, text=True)
    assert answer == "plain,open\n"


@pytest.mark.parametrize("game", ["astral", "wrm"])
def test_an_unshared_start_imports_nothing_that_shares(game):
    with Session(tables.create("Test", game), "a test") as session:
        session.run("invite Pat")
    opened = subprocess.run([sys.executable, "-c", OPENING], capture_output=True, text=True, check=True)
    sharing = ("aiohttp", "asyncssh", "segno", "ifaddr", "tui.serve", "tui.guest", "tui.hosting")
    modules = opened.stdout.split()
    assert "tui.app" in modules
    assert [name for name in modules if name.startswith((*sharing, "tui.screens.sharing"))] == []


def test_a_ladder_opens_without_the_lessons_and_puzzles():
    tables.create("Test", "astral")
    opened = subprocess.run([sys.executable, "-c", OPENING], capture_output=True, text=True, check=True)
    learning = ("tui.astral.learn", "engine.astral.learning", "content.learning", "saves.mistakes", "numpy")
    modules = opened.stdout.split()
    assert "tui.astral.ladder.wizards" in modules
    assert [name for name in modules if name.startswith(learning)] == []


@pytest.mark.parametrize(
    ("game_id", "file"), [("empress", "spells"), ("empress", "marks"), ("wrm", "bestiary")]
)
def test_the_book_has_the_files_that_are_read_on_first_use(game_id, file):
    game = load_game(game_id)
    content = load_content(game)
    in_book = [article.key for article in articles(game, content) if article.file == file]
    assert in_book == list(getattr(content, file))
