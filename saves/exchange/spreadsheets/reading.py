"""Reads a CSV file as people and spreadsheets save one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from engine.core.table import MAX_CHARACTERS
from engine.core.text import folded
from engine.refusal import Malformed

MOST_LINES = 20_000
"""Empty lines count too."""

MOST_COLUMNS = 200

NO_HEADING = ""
_SEPARATORS = ",;\t|"

Cells: TypeAlias = dict[str, str]
"""The cells of a row that hold something, by their column's key."""


class Row(NamedTuple):
    line: int
    cells: Cells
    trailing: bool = False
    """It lies below the last row that has several cells, where people write remarks."""
    set_apart: bool = False
    """An empty row lies between that last row and this one."""


class Sheet(NamedTuple):
    """The `headings` as they are written, by a key that no two columns share, and the rows below them."""

    headings: dict[str, str]
    rows: list[Row]


class NoHeader(Malformed):
    """The text has no row that could head a spreadsheet."""


def key_for(heading: str) -> str:
    return re.sub(r"[\s_]+", "-", folded(heading))


class _RawRow(NamedTuple):
    """A row before the header is known. `line` is where it starts, since a quoted cell may span several."""

    line: int
    cells: list[str]
    open_quote: bool
    """A quote in it is never closed, and has taken in whatever follows."""

    def as_headings(self) -> list[str]:
        return [key_for(cell) for cell in self.cells]


class _Candidate(NamedTuple):
    """A row that may be the header, among the `rows` that one separator gives."""

    width: int
    position: int
    rows: list[_RawRow]


def read_sheet(text: str, file: str, names: Collection[str] = ()) -> Sheet:
    """Read the header, and the rows that hold something. `names` are other keys for the column of names."""
    if text.count("\n") > MOST_LINES:
        raise Malformed(f"{file} has more than {MOST_LINES:,} lines, and may have {MAX_CHARACTERS:,} rows.")
    header, *below = _from_header_on(text, file, names)
    for row in (header, *below):
        if row.open_quote:
            raise Malformed(f"{file}, line {row.line}: a double quote is not closed. Nothing was imported.")
    if sum(map(bool, header.cells)) > MOST_COLUMNS:
        raise Malformed(f"{file} has more than {MOST_COLUMNS} columns.")
    repeated = header.as_headings()
    rows = [row for row in below if _holds_data(row, repeated)]
    if len(rows) > MAX_CHARACTERS:
        raise Malformed(f"{file} has {len(rows):,} rows, and the most is {MAX_CHARACTERS:,}.")
    headings = _by_key(header.cells)
    labelled = [_label(row, list(headings)) for row in rows]
    empty_lines = [row.line for row in below if not any(row.cells)]
    return Sheet(headings, _with_trailing_marked(labelled, empty_lines))


def _by_key(cells: list[str]) -> dict[str, str]:
    """Key a column with no heading by its place, and a repeated heading by its turn, as in attack#2."""
    headings = {}
    times: Counter[str] = Counter()
    last = max(place for place, cell in enumerate(cells, 1) if cell)
    for place, cell in enumerate(cells[: min(last, 2 * MOST_COLUMNS)], 1):
        key = key_for(cell) or f"#{place}"
        times[key] += 1
        unique = key if times[key] == 1 else f"{key}#{times[key]}"
        headings[f"#{place}#" if unique in headings else unique] = cell
    return headings


def _with_trailing_marked(rows: list[Row], empty_lines: list[int]) -> list[Row]:
    full_lines = [row.line for row in rows if len(row.cells) > 1]
    if not full_lines:
        return rows
    last_full = full_lines[-1]
    gap = min((line for line in empty_lines if line > last_full), default=rows[-1].line)
    return [row._replace(trailing=row.line > last_full, set_apart=row.line > gap) for row in rows]


def _from_header_on(text: str, file: str, names: Collection[str]) -> list[_RawRow]:
    """Find the header, which is the widest row with a `name` cell, by whichever separator makes it so.

    Failing that, it is the widest with one of the other `names`, or else the first of several cells.
    """
    try:
        readings = [_split(text, separator) for separator in _SEPARATORS]
    except csv.Error as error:
        raise Malformed(f"{file} cannot be read as CSV: {error}.") from None
    candidates = _rows_with({"name"}, readings) or _rows_with(set(names), readings) or _first_rows(readings)
    if not candidates:
        raise NoHeader(f"{file} has no header row with a column called name.")
    best = min(candidates, key=lambda candidate: (-candidate.width, candidate.position))
    return best.rows[best.position :]


def _rows_with(keys: set[str], readings: list[list[_RawRow]]) -> list[_Candidate]:
    return [
        _Candidate(sum(map(bool, row.cells)), position, rows)
        for rows in readings
        for position, row in enumerate(rows)
        if not keys.isdisjoint(row.as_headings())
    ]


def _first_rows(readings: list[list[_RawRow]]) -> list[_Candidate]:
    candidates = []
    for rows in readings:
        widths = [sum(map(bool, row.cells)) for row in rows]
        position = next((position for position, width in enumerate(widths) if width > 1), None)
        if position is not None and not rows[position].open_quote:
            candidates.append(_Candidate(widths[position], position, rows))
    return candidates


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
