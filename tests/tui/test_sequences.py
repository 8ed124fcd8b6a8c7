"""What each of a terminal's characters and escape sequences is taken to mean."""

import pytest
from textual import constants, events, messages

from tui.key_reader import KeyReader


def read(text):
    return KeyReader().feed(text)


def keys(text):
    return " ".join(event.key for event in read(text))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("aZ7é", "a Z 7 é"),
        (" ?/@_\\", "space question_mark slash at underscore backslash"),
        ("\r\t\x7f\x08\x10\n", "enter tab backspace backspace ctrl+p ctrl+j"),
        ("\x1b[H\x1bOF\x1b[1~\x1b[8~\x1b[3~", "home end home end delete"),
        ("\x1bOP\x1b[[E\x1b[15~\x1b[19~\x1b[24~", "f1 f5 f5 f8 f12"),
        ("\x1b[1;5D\x1b[1;6C\x1b[5;2~", "ctrl+left ctrl+shift+right shift+pageup"),
        ("\x1b[1;3D\x1b[1;9C", "alt+left super+right"),
        ("\x1b[a\x1bOd\x1b[3^\x1b[7$", "shift+up ctrl+left ctrl+delete shift+home"),
        ("\x1bOp\x1bOy\x1bOM", "0 9 enter"),
        ("\x1b[E\x1b[99~\x1b[97;5u", ""),
    ],
    ids=repr,
)
def test_keys_have_the_names_that_bindings_use(text, names, monkeypatch):
    # A plugin of pytest imports Textual before the app can turn the protocol off.
    monkeypatch.setattr(constants, "DISABLE_KITTY_KEY", True)
    assert keys(text) == names


def test_only_a_key_that_types_has_a_character():
    assert [event.character for event in read("?\x1b[A\x1bOk")] == ["?", None, "+"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\x1b[97;;97u\x1b[97;2;65u\x1b[0;;26085:26412u", "a A 日 本"),
        ("\x1b[27u\x1b[13u\x1b[9;2u\x1b[112;5u\x1b[1;3A", "escape enter shift+tab ctrl+p alt+up"),
        ("\x1b[57400u\x1b[57413u\x1b[57414u\x1b[57419u", "1 plus enter up"),
        ("\x1b[57441;2u\x1b[99999999u\x1b[0;;55296u", ""),
    ],
    ids=repr,
)
def test_the_kitty_protocol_is_read_when_it_is_turned_on(text, names, monkeypatch):
    monkeypatch.setattr(constants, "DISABLE_KITTY_KEY", False)
    assert keys(text) == names


def test_the_mouse_presses_drags_lets_go_and_scrolls():
    reported = read("\x1b[<16;12;5M\x1b[<32;14;5M\x1b[<0;14;5m\x1b[<65;14;5M")
    assert [(type(event), event.x, event.y, event.button) for event in reported] == [
        (events.MouseDown, 11, 4, 1),
        (events.MouseMove, 13, 4, 1),
        (events.MouseUp, 13, 4, 1),
        (events.MouseScrollDown, 13, 4, 0),
    ]
    assert reported[0].ctrl and reported[1].delta_x == 2


@pytest.mark.parametrize(("pixels", "place"), [("480;800", (10, 2)), ("0;0", (100, 40))])
def test_once_a_terminal_reports_its_size_in_pixels_the_mouse_is_in_pixels_too(pixels, place):
    resize, click = read(f"\x1b[48;24;80;{pixels}t\x1b[<0;101;41M")
    assert resize.size == (80, 24)
    assert (click.x, click.y) == place


def test_a_terminal_says_whether_it_can_draw_a_frame_at_once():
    assert [type(message) for message in read("\x1b[?2026;2$y\x1b[?2026;0$y")] == [
        messages.TerminalSupportsSynchronizedOutput
    ]
