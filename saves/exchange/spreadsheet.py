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
    trailing: bool = False
    """It lies below the last row that has several cells, where people write remarks."""
    set_apart: bool = False
    """An empty row lies between that last row and this one."""


class _RawRow(NamedTuple):
    """A row before the header is known. `line` is where it starts, since a quoted cell may span several."""

    line: int
    cells: list[str]
    open_quote: bool
    """A quote in it is never closed, and has taken in whatever follows."""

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
    for row in (header, *below):
        if row.open_quote:
            raise Malformed(f"{file}, line {row.line}: a double quote is not closed. Nothing was imported.")
    columns = header.as_headings()
    for column in columns:
        if column != NO_HEADING and columns.count(column) > 1:
            raise Malformed(f"{file} has two columns called {cited(column)}.")
    rows = [row for row in below if _holds_data(row, columns)]
    if len(rows) > MAX_CHARACTERS:
        raise Malformed(f"{file} has {len(rows):,} rows, and the most is {MAX_CHARACTERS:,}.")
    labelled = [_label(row, columns) for row in rows]
    empty_lines = [row.line for row in below if not any(row.cells)]
    return _with_trailing_marked(labelled, empty_lines)


def _with_trailing_marked(rows: list[Row], empty_lines: list[int]) -> list[Row]:
    full_lines = [row.line for row in rows if len(row.cells) > 1]
    if not full_lines:
        return rows
    last_full = full_lines[-1]
    gap = min((line for line in empty_lines if line > last_full), default=rows[-1].line)
    return [row._replace(trailing=row.line > last_full, set_apart=row.line > gap) for row in rows]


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
    # With a final line break, a quote left open always has one in its cell.
    lines = io.StringIO(text + "\n").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = []
    line = 1
    for cells in reader:
        spans_lines = any("\n" in cell for cell in cells)
        open_quote = spans_lines and not _quotes_pair_up(lines[line - 1 : reader.line_num], separator)
        rows.append(_RawRow(line, [" ".join(cell.split()) for cell in cells], open_quote))
        line = reader.line_num + 1
    return rows


def _quotes_pair_up(lines: list[str], separator: str) -> bool:
    """Say whether each quoted cell of a row is closed at its end, spaces aside."""
    tight = [re.sub('" +', '"', line) for line in lines]
    try:
        list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _holds_data(row: _RawRow, columns: list[str]) -> bool:
    """Say no for an empty row, the fence that ends a Markdown code block, or the header over again."""
    return any(row.cells) and row.cells[0] != "```" and row.as_headings() != columns


def _label(row: _RawRow, columns: list[str]) -> Row:
    pairs = zip_longest(columns, row.cells, fillvalue="")
    return Row(row.line, {column: cell for column, cell in pairs if cell})
