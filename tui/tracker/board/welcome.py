"""What an empty table shows a newcomer."""

from collections.abc import Sequence

from textual.content import Content

from tui.art.letters import Font
from tui.art.look import Look
from tui.art.parts import LABEL, beside, centered, key_cap
from tui.art.portraits import Likeness
from tui.tracker.board.what_next import KeyTip
from tui.widgets.paint import cell, text

_COMPANY = (
    Likeness("helm", "red", "brown", "tan"),
    Likeness("hat", "violet", "red", "pale"),
    Likeness("hood", "green", "black", "dark"),
    Likeness("drake", "amber", "white", "pale"),
)


def welcome(steps: Sequence[KeyTip], look: Look, width: int, tall: bool) -> list[Content]:
    lines = [text()]
    if tall:
        lines += [*look.large_words("Gather round", width, "accent", Font.SMALL), text()]
    if look.pixels:
        lines += [*beside(*((look.portrait(likeness), 14) for likeness in _COMPANY)), text()]
    lines += [text(("Nobody is here yet.", "bold")), text()]
    lines += [cell(text(key_cap(step.key), "  ", (step.does, LABEL)), 44) for step in steps]
    return [centered(line, width) for line in lines]
