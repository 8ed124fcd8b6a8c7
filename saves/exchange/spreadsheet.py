"""Reads a CSV file as people and spreadsheets save one."""

import csv
import io
import re
from itertools import zip_longest
from typing import NamedTuple

from engine.core.table import MAX_CHARACTERS
from engine.core.text import folded
from engine.refusal import Malformed
from engine.words import cited

MOST_LINES = 20_000
"""Empty ones too."""


class Row(NamedTuple):
    """`cells` are those that hold something, by their column's heading, which may be empty."""

    line: int
    cells: dict[str, str]


def heading(cell: str) -> str:
    return re.sub(r"[\s_]+", "-", folded(cell))


def _lines(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader, found, start = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), [], 1
    for cells in reader:
        found.append((start, [" ".join(cell.split()) for cell in cells]))
        start = reader.line_num + 1
    return found


def rows_of(text: str, file: str) -> list[Row]:
    """The header is the widest row with a `name` cell, by whichever separator makes it so."""
    if text.count("\n") > MOST_LINES:
        raise Malformed(f"{file} has more than {MOST_LINES:,} lines, and may have {MAX_CHARACTERS:,} rows.")
    try:
        readings = [_lines(text, separator) for separator in ",;\t|"]
    except csv.Error as error:
        raise Malformed(f"{file} cannot be read as CSV: {error}.") from None
    headers = [
        (sum(map(bool, cells)), -place, -nth)
        for nth, lines in enumerate(readings)
        for place, (_, cells) in enumerate(lines)
        if "name" in map(heading, cells)
    ]
    if not headers:
        raise Malformed(f"{file} has no header row with a column called name.")
    _, place, nth = max(headers)
    (_, header), *lines = readings[-nth][-place:]
    columns = list(map(heading, header))
    if twice := next((one for one in columns if one and columns.count(one) > 1), None):
        raise Malformed(f"{file} has two columns called {cited(twice)}.")
    lines = [
        (line, cells)
        for line, cells in lines
        if any(cells) and cells[0] != "```" and list(map(heading, cells)) != columns
    ]
    if len(lines) > MAX_CHARACTERS:
        raise Malformed(f"{file} has {len(lines):,} rows, and the most is {MAX_CHARACTERS:,}.")
    return [
        Row(line, {column: cell for column, cell in zip_longest(columns, cells, fillvalue="") if cell})
        for line, cells in lines
    ]
