"""What real terminals and links do, which the other tests of screens never see."""

import os
import re
import select
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem
from textual import events

from engine.core.reference import Article
from tests.player import PROGRAM, Player
from tests.tui.driver import running
from tui.key_reader import KeyReader
from tui.screens.files import choose_file
from tui.themes import DARK, LIGHT

termios = pytest.importorskip("termios")

QUICK = 0.01
SEQUENCES = {
    "\x1b[B": "down",
    "\x1bOB": "down",
    "\x1b[1;2A": "shift+up",
    "\x1b[6~": "pagedown",
    "\x1b[Z": "shift+tab",
    "\x1bOR": "f3",
    "\x1b[<0;12;5M": "MouseDown",
    "\x1b[I": "AppFocus",
    "\x1b[200~move\x1b[201~": "pasted move",
}


def name_of(message):
    if isinstance(message, events.Key):
        return message.key
    if isinstance(message, events.Paste):
        return f"pasted {message.text}"
    return type(message).__name__


def read(*pieces, gap=0.04, reader=None):
    """Name the events that the pieces make, when they arrive `gap` seconds apart."""
    reader = reader or KeyReader(QUICK)
    messages = []
    for piece in pieces:
        messages += reader.feed(piece)
        left = gap
        while reader.patience is not None and reader.patience <= left:
            left -= reader.patience
            messages += reader.give_up()
    return [name_of(message) for message in messages]


@pytest.mark.parametrize(("sequence", "name"), SEQUENCES.items(), ids=repr)
def test_a_sequence_may_be_cut_anywhere(sequence, name):
    for cut in range(2, len(sequence)):
        assert read(sequence[:cut], f"{sequence[cut:]}q", gap=1) == [name, "q"]
    assert read(*sequence, "q", reader=KeyReader(0.1)) == [name, "q"]


@pytest.mark.parametrize(("sequence", "name"), SEQUENCES.items(), ids=repr)
def test_a_late_tail_is_not_typed_and_teaches_patience(sequence, name):
    assert read(*sequence, *sequence) == ["escape", name, name]


@pytest.mark.parametrize(
    ("pieces", "gap", "names"),
    [
        (["\x1b"], QUICK, ["escape"]),
        (["\x1b", "q"], 0, ["escape", "q"]),
        (["\x1b\x1b"], QUICK, ["escape", "escape"]),
        (["\x1b\x1b[B"], 0, ["escape", "down"]),
        (["\x1b", "[", "B"], 1, ["escape", "left_square_bracket", "B"]),
        (["\x1b", "O", "r", "c"], 0.1, ["escape", "O", "r", "c"]),
        (["\x1bb", "\x1b\x7f"], 0, ["ctrl+left", "ctrl+w"]),
        (["\x1bOm", "\x1bOk", "-", "日本"], 0, ["minus", "plus", "minus", "日", "本"]),
    ],
    ids=repr,
)
def test_keys_beside_an_escape(pieces, gap, names):
    assert read(*pieces, gap=gap) == names


@pytest.mark.parametrize("junk", ["\x1b[99;5z", "\x1bx", f"\x1b[{'1;' * 30}m"], ids=repr)
def test_an_unknown_sequence_is_dropped(junk):
    assert read(f"{junk}q") == ["q"]


@pytest.mark.parametrize("start", ["\x1b[", "\x1b[1;", "\x1b[200~never ends"], ids=repr)
def test_ctrl_c_gets_through_what_was_broken_off(start):
    assert read(start, "\x03") == ["ctrl+c"]


def test_a_paste_waits_for_its_end_and_holds_no_keys():
    pieces = ["\x1b[200~a\x1b[Bb\r", "q\x1b", "[201~", "q"]
    assert read(*pieces, gap=60) == ["pasted a [Bb\rq", "q"]


def read_until(near, words):
    screen = b""
    while words not in screen:
        assert select.select([near], [], [], 60)[0], screen
        screen += os.read(near, 65_536)
    return screen


@contextmanager
def app_on_a_terminal():
    """Start the app with its errors sent elsewhere, and give it with the terminal's two ends."""
    near, far = os.openpty()
    env = os.environ | {"COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(PROGRAM, stdin=far, stdout=far, stderr=subprocess.DEVNULL, env=env) as app:
        try:
            yield app, near, far
        finally:
            app.kill()
            os.close(near)
            os.close(far)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_the_app_shows_with_errors_redirected_and_a_signal_restores_the_terminal(number):
    with app_on_a_terminal() as (app, near, far):
        first_screen = read_until(near, b"quit")
        assert b"\x1b[>" not in first_screen, "The kitty protocol was asked for."
        assert not termios.tcgetattr(far)[3] & termios.ECHO
        app.send_signal(number)
        read_until(near, b"\x1b[?1049l")
        assert app.wait(60) == 128 + number
        assert termios.tcgetattr(far)[3] & termios.ECHO


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_success_is_green_in_sixteen_colours(theme):
    green, bright_green = 2, 10
    assert Color.parse(theme.success).downgrade(ColorSystem.STANDARD).number in (green, bright_green)


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_a_warning_is_yellow_and_an_error_red_in_sixteen_colours(theme):
    red, yellow, bright_red, bright_yellow = 1, 3, 9, 11
    assert Color.parse(theme.warning).downgrade(ColorSystem.STANDARD).number in (yellow, bright_yellow)
    assert Color.parse(theme.error).downgrade(ColorSystem.STANDARD).number in (red, bright_red)


@pytest.mark.parametrize("key", ["b", "l"], ids=["book", "log"])
async def test_long_text_scrolls_without_shift(key, monkeypatch):
    words = " ".join(f"word{number}" for number in range(120))
    monkeypatch.setattr("tui.dialogs.books.rule_book.articles", lambda *_: [Article("Long", "rule", words)])
    with Player("generic") as gm:
        gm.do(f"note {words}")
        async with running(gm.session) as app:
            await app.press(key)
            top = app.text
            await app.press("f8")
            assert app.text != top
            await app.press("f7")
            assert app.text == top and "f7/f8" in top


@pytest.mark.parametrize(
    "dropped", [r"Bo\'s\ foes\ \(2\).csv ", "Bo's foes (2).csv", r"'Bo'\''s foes (2).csv'"]
)
async def test_a_file_dropped_on_the_terminal_is_found(tmp_path, dropped):
    file = tmp_path / "Bo's foes (2).csv"
    file.touch()
    chosen = []
    async with running() as app:
        choose_file(app.app.screen, "Import", (".nothing",), chosen.append)
        await app.settle()
        await app.paste(f"{tmp_path}/")
        await app.press(f"'{dropped}", "enter")
    assert chosen == [file]


def test_no_action_is_bound_to_shift_and_an_arrow_alone():
    """Terminal.app cannot send those."""
    alone = re.compile(r'(?:key|Binding)\(\s*"shift\+(?:up|down|left|right)"')
    sources = (Path(__file__).parents[2] / "tui").rglob("*.py")
    assert [path.name for path in sources if alone.search(path.read_text("utf-8"))] == []
