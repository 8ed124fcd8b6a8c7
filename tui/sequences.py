"""Says what a terminal means by one character or one whole escape sequence.

Textual has no public parser for these. The sequences are those of xterm, rxvt, the Linux console and kitty.
"""

import os
import sys
import unicodedata
from string import ascii_lowercase

from textual import constants, events, messages
from textual.keys import KEY_NAME_REPLACEMENTS
from textual.message import Message

from engine.patterns import lazy_pattern

_CONTROL_KEYS = {chr(code): f"ctrl+{letter}" for code, letter in enumerate(ascii_lowercase, 1)} | {
    "\x00": "ctrl+@",
    "\x08": "backspace",
    "\t": "tab",
    "\r": "enter",
    "\x1b": "escape",
    "\x1c": "ctrl+backslash",
    "\x1d": "ctrl+right_square_bracket",
    "\x1e": "ctrl+circumflex_accent",
    "\x1f": "ctrl+underscore",
    "\x7f": "backspace",
    "\x9b": "shift+escape",
}

# Every table and pattern below leaves out the Escape with which a sequence begins.

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_KEYS_BY_LETTER = _ARROWS | {"F": "end", "H": "home", "P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_FUNCTION_KEY_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34)
_KEYS_BY_NUMBER = {
    **dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1)),
    **{number: f"f{place}" for place, number in enumerate(_FUNCTION_KEY_NUMBERS, 1)},
}
_IRREGULAR_KEYS = {
    "[Z": "shift+tab",
    "OM": "enter",
    # Terminals on a Mac send these for Option with an arrow or with Backspace.
    "b": "ctrl+left",
    "f": "ctrl+right",
    "\x7f": "ctrl+w",
    # The Linux console.
    "\t": "shift+tab",
    "[~": "shift+tab",
    **{f"[[{letter}": f"f{place}" for place, letter in enumerate("ABCDE", 1)},
    # rxvt, and old releases of tmux.
    **{f"[{letter.lower()}": f"shift+{arrow}" for letter, arrow in _ARROWS.items()},
    **{f"O{letter.lower()}": f"ctrl+{arrow}" for letter, arrow in _ARROWS.items()},
    **{f"[5{letter}": f"ctrl+{arrow}" for letter, arrow in _ARROWS.items()},
}
_TYPED_CHARACTERS = {
    # The keypad.
    **{f"O{letter}": sign for letter, sign in zip("jkmnopqrstuvwxy", "*+-./0123456789", strict=True)},
    # Option with a key of a Mac's top row, where the terminal sends Option as Alt.
    **dict(zip("§1234567890-=", "§¡™£¢∞§¶•ªº–≠", strict=True)),
}
_RXVT_MODIFIERS = {"$": {"shift"}, "^": {"ctrl"}, "@": {"ctrl", "shift"}}
_MODIFIER_BITS = {"shift": 1, "alt": 2, "ctrl": 4, "super": 8, "hyper": 16, "meta": 32}

_KITTY_KEYPAD_START = 57399
_KITTY_KEYPAD = (
    *"0123456789./*-+\r=,",
    *("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete"),
)

_LETTER_KEY = lazy_pattern(r"(?:O|\[|\[1;(\d+))([A-Z])")
_NUMBER_KEY = lazy_pattern(r"\[(\d+)(?:;(\d+))?([~$^@])")
_KITTY_KEY = lazy_pattern(r"\[(\d+)(?:;(\d*)(?:;(\d+(?::\d+)*))?)?u")
_MOUSE = lazy_pattern(r"\[<(\d+);(\d+);(\d+)([Mm])")
_MODE = lazy_pattern(r"\[\?(\d+);(\d)\$y")
_SIZE = lazy_pattern(r"\[48;(\d+)[\d:]*;(\d+)[\d:]*;(\d+)[\d:]*;(\d+)[\d:]*t")

_WHEEL_EVENTS = (
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.MouseScrollLeft,
    events.MouseScrollRight,
)
_SYNCHRONIZED_OUTPUT = 2026
_SIZE_REPORTS = 2048


def character_key(character: str) -> events.Key:
    """Make the event for one typed character, under the name that Textual's bindings know it by."""
    if character in _CONTROL_KEYS:
        return events.Key(_CONTROL_KEYS[character], character)
    if character.isalnum():
        return events.Key(character, character)
    name = unicodedata.name(character, character).lower().replace("-", "_").replace(" ", "_")
    return events.Key(KEY_NAME_REPLACEMENTS.get(name, name), character)


class SequenceDecoder:
    """Decodes one terminal's sequences. It remembers where the mouse was, and how large a cell is."""

    def __init__(self) -> None:
        self._mouse_x = 0.0
        self._mouse_y = 0.0
        self._cell_size = (1.0, 1.0)
        """A cell's width and height in the units of mouse reports, which may be pixels."""

    def decode(self, sequence: str) -> list[Message]:
        """Return the events that a whole sequence stands for. One that is not known stands for none."""
        code = sequence[1:]
        if code == "[I":
            return [events.AppFocus()]
        if code == "[O":
            return [events.AppBlur()]
        if found := _MOUSE.fullmatch(code):
            return self._mouse(int(found[1]), int(found[2]), int(found[3]), is_release=found[4] == "m")
        if found := _SIZE.fullmatch(code):
            return self._resize(*map(int, found.groups()))
        if found := _MODE.fullmatch(code):
            return _mode_report(int(found[1]), int(found[2]))
        return [*_keys(code)]

    def _resize(self, rows: int, columns: int, pixel_height: int, pixel_width: int) -> list[Message]:
        if rows and columns and pixel_height and pixel_width:
            self._cell_size = (pixel_width / columns, pixel_height / rows)
        return [events.Resize.from_dimensions((columns, rows), (pixel_width, pixel_height))]

    def _mouse(self, flags: int, column: int, row: int, is_release: bool) -> list[Message]:
        if not column or not row:
            return []
        cell_width, cell_height = self._cell_size
        x = (column - 1) / cell_width
        y = (row - 1) / cell_height
        # The low two bits count the buttons from 0, with 3 for none. Textual counts from 1, with 0 for none.
        button = (flags + 1) & 3
        event_type: type[events.MouseEvent]
        if flags & 64:
            event_type = _WHEEL_EVENTS[flags & 3]
            button = 0
        elif flags & 32 or not button:
            event_type = events.MouseMove
        else:
            event_type = events.MouseUp if is_release else events.MouseDown
        event = event_type(
            None,
            x,
            y,
            delta_x=int(x) - int(self._mouse_x),
            delta_y=int(y) - int(self._mouse_y),
            button=button,
            shift=bool(flags & 4),
            meta=bool(flags & 8),
            ctrl=bool(flags & 16),
        )
        self._mouse_x = x
        self._mouse_y = y
        return [event]


def _mode_report(mode: int, setting: int) -> list[Message]:
    """Read a terminal's answer to Textual's question of whether it has a mode."""
    if mode == _SYNCHRONIZED_OUTPUT and setting:
        return [messages.TerminalSupportsSynchronizedOutput()]
    # iTerm says that it reports sizes, but Textual has found that it gets them wrong.
    is_iterm = os.environ.get("LC_TERMINAL") == "iTerm2" or os.environ.get("TERM_PROGRAM") == "iTerm.app"
    if mode == _SIZE_REPORTS and constants.SMOOTH_SCROLL and not is_iterm:
        return [messages.InBandWindowResize.from_setting_parameter(setting)]
    return []


def _keys(code: str) -> list[events.Key]:
    if code in _IRREGULAR_KEYS:
        return [events.Key(_IRREGULAR_KEYS[code], None)]
    if code in _TYPED_CHARACTERS:
        return [character_key(_TYPED_CHARACTERS[code])]
    if (found := _LETTER_KEY.fullmatch(code)) and found[2] in _KEYS_BY_LETTER:
        return _modified(_KEYS_BY_LETTER[found[2]], _modifiers(found[1]))
    if (found := _NUMBER_KEY.fullmatch(code)) and int(found[1]) in _KEYS_BY_NUMBER:
        return _modified(
            _KEYS_BY_NUMBER[int(found[1])], _RXVT_MODIFIERS.get(found[3]) or _modifiers(found[2])
        )
    if (found := _KITTY_KEY.fullmatch(code)) and not constants.DISABLE_KITTY_KEY:
        return _kitty_keys(int(found[1]), _modifiers(found[2]), found[3])
    return []


def _modifiers(parameter: str | None) -> set[str]:
    """Name the keys that were held. The parameter is one more than the sum of their bits."""
    bits = int(parameter) - 1 if parameter else 0
    return {name for name, bit in _MODIFIER_BITS.items() if bits & bit}


def _modified(name: str, modifiers: set[str]) -> list[events.Key]:
    return [events.Key("+".join([*sorted(modifiers), name]), None)]


def _kitty_keys(number: int, modifiers: set[str], text: str | None) -> list[events.Key]:
    """Read a key of the kitty protocol. `text` holds the code points that it typed, with colons between."""
    if text:
        code_points = [int(part) for part in text.split(":")]
        return [character_key(chr(point)) for point in code_points if _is_key_character(point)]
    if 0 <= number - _KITTY_KEYPAD_START < len(_KITTY_KEYPAD):
        key = _KITTY_KEYPAD[number - _KITTY_KEYPAD_START]
    elif _is_key_character(number):
        key = chr(number)
    else:
        return []
    if len(key) > 1:
        return _modified(key, modifiers)
    return _modified(character_key(key).key, modifiers) if modifiers else [character_key(key)]


def _is_key_character(code_point: int) -> bool:
    """Rule out what is no character, and the private ones by which kitty names keys such as Shift."""
    return 0 < code_point <= sys.maxunicode and unicodedata.category(chr(code_point)) not in ("Co", "Cs")
