"""A terminal for the app to write to, which keeps the text that it would show."""

import re

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.drivers.headless_driver import HeadlessDriver
from textual.strip import Strip

STYLE_CODE = re.compile(r"\x1b\[[\d;]*m")
MOVE_AND_TEXT = re.compile(r"\x1b\[(\d+);(\d+)H([^\x1b\n]+)")


class Terminal(HeadlessDriver):
    """After a lost update, its text is not what the widgets hold. Each write adds to the app's `frames`."""

    is_headless = False

    def __init__(self, app, **options):
        super().__init__(app, **options)
        self.app = app
        self.rows = {}

    def write(self, data):
        pieces = MOVE_AND_TEXT.findall(STYLE_CODE.sub("", data))
        if not pieces:
            return
        width, height = self.app.size
        for row, column, words in pieces:
            y = int(row) - 1
            self.rows[y] = _overwritten(self.rows.get(y, ""), int(column) - 1, words, width)
        shown = [set_cell_size(self.rows[y], width) for y in range(height) if y in self.rows]
        self.app.frames.append("\n".join(shown))


def _overwritten(row, x, words, width):
    row += " " * (width - cell_len(row))
    end = x + cell_len(words)
    if cell_len(row) == len(row):
        return row[:x] + words + row[end:]
    old = Strip([Segment(row)])
    return old.crop(0, x).text + words + old.crop(end).text
