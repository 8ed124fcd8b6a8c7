"""The panel in which a lesson or a puzzle speaks."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from tui.art.parts import ACT_HERE, LABEL, beside, heading, tile
from tui.widgets.paint import KEY, Part, cell, clickable, text, wrapped

_PROSE_WIDTH = 72
_LEAST_BESIDE = 44


class Speech(NamedTuple):
    """`aside` stands at the far end of the title. `color` is the title's, and goes with a mark in it."""

    title: str
    words: Part
    aside: Part = ""
    color: str = ACT_HERE


def with_keys(words: str) -> Content:
    """Colour the keys of a lesson's words, which stand in backticks."""
    return text(*((piece, KEY) if index % 2 else piece for index, piece in enumerate(words.split("`"))))


def prompt(key: str, words: str, action: str) -> Content:
    return clickable(text((key, KEY), (f" {words}", LABEL)), f"screen.{action}")


def room_beside(width: int) -> int:
    """Return the columns that a boxed guide has to the right of its words, or 0 if they are too few."""
    room = width - 4 - _PROSE_WIDTH - 4
    return room if room >= _LEAST_BESIDE else 0


def guide(speech: Speech, width: int, *, boxed: bool, more: Sequence[Part] = ()) -> list[Content]:
    """Draw the panel. It keeps its height from one speech to the next, so that the stage stays still.

    `more` stands beside the words in a box, and otherwise under them, in any rows that they leave.
    """
    title = text((speech.title, f"bold {speech.color}"))
    if not boxed:
        rows = wrapped(text(speech.words), width)
        rows += [cell(line, width) for line in more[: max(0, 3 - len(rows))]]
        return [heading(title, width, speech.aside), *rows, *[text()] * (3 - len(rows))]
    rows = wrapped(text(speech.words), _PROSE_WIDTH)
    if len(rows) <= 3:
        rows.insert(0, text())
    rows += [text()] * (5 - len(rows))
    if room := room_beside(width):
        rows = beside((rows, _PROSE_WIDTH), (more, room), gap=4)
    return tile(rows, width, title=title, aside=speech.aside, border=speech.color)
