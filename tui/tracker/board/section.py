"""One titled part of the side panel."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content

from tui.widgets.paint import Part


class Section(NamedTuple):
    title: Part
    aside: Part
    lines: list[Content]


def rows_of(sections: Iterable[Section]) -> int:
    """Count the rows that sections take, each with its heading and a blank row after it."""
    return sum(len(section.lines) + 2 for section in sections)
