"""Setting a number by arrows or digits."""

from textual.binding import Binding

from engine.core.commands.kinds import MAX_NUMBER
from tui.widgets.keybar import key

BACKSPACE = -1
"""Stands for the backspace key where a digit is expected."""

NUMBER_KEYS = [
    key("right", "nudge(1)", "±1", "Add or take one point; or type a number", shown="←→"),
    key("pageup,shift+right", "nudge(10)", "±10", "Add or take ten points; also pgup and pgdn", shown="⇧←→"),
    Binding("left", "nudge(-1)", show=False),
    Binding("pagedown,shift+left", "nudge(-10)", show=False),
    Binding("backspace", f"digit({BACKSPACE})", show=False),
    *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
]


def with_digit(number: int, digit: int, typing: bool) -> int:
    """Return the number after a key. The first digit replaces it, and while `typing` more extend it."""
    if digit == BACKSPACE:
        return number // 10
    return min(number * 10 + digit, MAX_NUMBER) if typing else digit
