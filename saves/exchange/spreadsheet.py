"""Reads a CSV file as people and spreadsheets save one."""

import csv
import io
import re
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from engine.core.table import MAX_CHARACTERS
from engine.core.text import folded
from engine.refusal import Malformed
from engine.words import cited

MOST_LINES = 20_000
"""Empty lines count too."""

NO_HEADING = ""
_SEPARATORS = ",;\t|"

Cells: TypeAlias = dict[str, str]
"""The cells of a row that hold something, by their column's heading."""


class Row(NamedTuple):
    line: int
    cells: Cells


class _RawRow(NamedTuple):
    """A row before the header is known. `line` is where it starts, since a quoted cell may span several."""

    line: int
    cells: list[str]

    def as_headings(self) -> list[str]:
        return [re.sub(r"[\s_]+", "-", folded(cell)) for cell in self.cells]


class _Candidate(NamedTuple):
    """A row that may be the header, among the `rows` that one separator gives."""

    width: int
    position: int
    rows: list[_RawRow]


def read_rows(text: str, file: str) -> list[Row]:
    """Return the rows below the header that hold something."""
    if text.count("\n") > MOST_LINES:
        raise Malformed(f"{file} has more than {MOST_LINES:,} lines, and may have {MAX_CHARACTERS:,} rows.")
    header, *below = _from_header_on(text, file)
    columns = header.as_headings()
    for column in columns:
        if column != NO_HEADING and columns.count(column) > 1:
            raise Malformed(f"{file} has two columns called {cited(column)}.")
    rows = [row for row in below if _holds_data(row, columns)]
    if len(rows) > MAX_CHARACTERS:
        raise Malformed(f"{file} has {len(rows):,} rows, and the most is {MAX_CHARACTERS:,}.")
    return [_label(row, columns) for row in rows]


def _from_header_on(text: str, file: str) -> list[_RawRow]:
    """Find the header, which is the widest row with a `name` cell, by whichever separator makes it so."""
    try:
        readings = [_split(text, separator) for separator in _SEPARATORS]
    except csv.Error as error:
        raise Malformed(f"{file} cannot be read as CSV: {error}.") from None
    candidates = []
    for rows in readings:
        for position, row in enumerate(rows):
            if "name" in row.as_headings():
                width = len([cell for cell in row.cells if cell])
                candidates.append(_Candidate(width, position, rows))
    if not candidates:
        raise Malformed(f"{file} has no header row with a column called name.")
    best = min(candidates, key=lambda candidate: (-candidate.width, candidate.position))
    return best.rows[best.position :]


def _split(text: str, separator: str) -> list[_RawRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    line = 1
    for cells in reader:
        rows.append(_RawRow(line, [" ".join(cell.split()) for cell in cells]))
        line = reader.line_num + 1
    return rows


def _holds_data(row: _RawRow, columns: list[str]) -> bool:
    """Say no for an empty row, the fence that ends a Markdown code block, or the header over again."""
    return any(row.cells) and row.cells[0] != "```" and row.as_headings() != columns


def _label(row: _RawRow, columns: list[str]) -> Row:
    pairs = zip_longest(columns, row.cells, fillvalue="")
    return Row(row.line, {column: cell for column, cell in pairs if cell})
