"""A page's help: its keys under headings, and then what it is for."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from textual.content import Content

from tui.art.parts import beside, heading
from tui.dialogs.books.topics import by_topic, topic_of
from tui.dialogs.reader import Reader
from tui.widgets.keybar import Key
from tui.widgets.paint import KEY, MUTED, cell, hanging, lines, text, wrapped

_PROSE_WIDTH = 72
_NARROWEST_COLUMN = 48
_GAP = 4


class Help(Reader):
    def __init__(self, introduction: str, keys: Sequence[Key]) -> None:
        super().__init__("Help", partial(_paint_help, introduction, keys))


def _paint_help(introduction: str, keys: Sequence[Key], width: int) -> Content:
    count = 2 if width >= 2 * _NARROWEST_COLUMN + _GAP else 1
    column = (width - _GAP * (count - 1)) // count
    topics = by_topic(keys, lambda entry: topic_of(entry.action))
    sections = [_section(topic, entries, column) for topic, entries in topics.items()]
    if introduction:
        prose = wrapped(text(introduction), min(column, _PROSE_WIDTH))
        sections.append([heading("HOW IT WORKS", column), *prose, text()])
    rows = list(chain(*sections)) if count == 1 else _in_two_columns(sections, column)
    return lines([*rows, ("ctrl+p searches these and more. The mouse works too.", MUTED)])


def _section(topic: str, keys: Sequence[Key], width: int) -> list[Content]:
    rows = [heading(topic.upper(), width)]
    for entry in keys:
        shown = text((entry.shown, KEY))
        rows += hanging(text(cell(shown, max(6, shown.cell_length), right=True), "  "), entry.about, width)
    return [*rows, text()]


def _in_two_columns(sections: list[list[Content]], width: int) -> list[Content]:
    def height_if_split_at(place: int) -> int:
        return max(sum(map(len, sections[:place])), sum(map(len, sections[place:])))

    split = min(range(len(sections) + 1), key=height_if_split_at)
    left = list(chain(*sections[:split]))
    right = list(chain(*sections[split:]))
    return beside((left, width), (right, width), gap=_GAP)
