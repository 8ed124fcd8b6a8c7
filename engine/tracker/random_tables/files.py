"""Reads the random tables in a Markdown or CSV file."""

import csv
import re
from functools import lru_cache

from msgspec.structs import replace

from engine.core.table_files import TableFile
from engine.refusal import Malformed
from engine.tracker.adventure.markdown.source import cleaned
from engine.tracker.random_tables.reading import dice_of, make_table
from engine.tracker.random_tables.table import HOUSE, RandomTable

SPREADSHEETS = (".csv", ".tsv")
_SEPARATORS = ",;\t|"
_ENOUGH_TO_TELL = 10_000
_LINES_TO_TELL = 20

_Line = tuple[int, list[str]]
"""The cells of a row, with the line on which it starts."""


@lru_cache(maxsize=2_048)
def tables_in(file: TableFile) -> tuple[RandomTable, ...]:
    """Read a file's tables. Refuse a file that cannot be read at all, but not one with faulty rows."""
    if file.fault:
        raise Malformed(file.fault)
    stem = file.name.rpartition("/")[2].rpartition(".")[0]
    name = " ".join(re.sub(r"[-_]", " ", stem).split())
    name = name[:1].upper() + name[1:]
    if file.name.lower().endswith(SPREADSHEETS):
        title = "Your library"
        tables = _from_spreadsheet(cleaned(file.text), name)
    else:
        # The Markdown parser is slow to import, and most tables never need it.
        from engine.tracker.adventure.markdown.parser import parse

        document = parse(file.text, frozenset(), name)
        title = document.title
        tables = [table for section in document.sections() for table in section.tables]
    source = HOUSE if file.house else file.name
    return tuple(replace(table, source=source, heading=title) for table in tables)


def is_table_spreadsheet(text: str) -> bool:
    """Say whether a CSV file is a random table: its first row of several cells starts with dice."""
    top = "\n".join(text[:_ENOUGH_TO_TELL].split("\n")[:_LINES_TO_TELL])
    for separator in _SEPARATORS:
        lines = _split(top, separator)
        start = _header_place(lines)
        # A list of monsters may have their hit dice first, under a header of its own.
        if start is not None and all(sum(map(bool, cells)) <= 1 for _, cells in lines[:start]):
            return True
    return False


def _from_spreadsheet(text: str, name: str) -> list[RandomTable]:
    for separator in _SEPARATORS:
        lines = _split(text, separator)
        start = _header_place(lines)
        if start is not None:
            _refuse_open_quote(text, separator)
            return [_table(name, lines[start], lines[start + 1 :], separator)]
    raise Malformed("It has no header row that starts with dice, such as d6,Result.")


def _split(text: str, separator: str) -> list[_Line]:
    reader = csv.reader(
        (f"{line}\n" for line in text.split("\n")), delimiter=separator, skipinitialspace=True
    )
    lines = []
    line = 1
    try:
        for cells in reader:
            lines.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Malformed(f"Line {line:,} cannot be read as CSV: {error}.") from None
    return lines


def _refuse_open_quote(text: str, separator: str) -> None:
    """Refuse a quote that is never closed, which would swallow the rows below it."""
    tight = (re.sub('" +', '"', f"{line}\n") for line in text.split("\n"))
    reader = csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error:
        raise Malformed(
            f"Line {line:,}: a cell that starts with a double quote must end with one. "
            "A quote within it is written twice."
        ) from None


def _header_place(lines: list[_Line]) -> int | None:
    """Find the first row that starts with dice and goes on to another column."""
    for place, (_, cells) in enumerate(lines):
        filled = [cell for cell in cells if cell.strip()]
        if len(cells) > 1 and filled and dice_of(filled[0]):
            return place
    return None


def _table(name: str, top: _Line, below: list[_Line], separator: str) -> RandomTable:
    header_line, header = top
    margin = next(column for column, cell in enumerate(header) if cell.strip())
    width = len(header)
    rows = []
    for line, cells in below:
        if cells == header or not any(cell.strip() for cell in cells):
            continue
        # Someone who types a CSV file seldom quotes a result that has a comma in it.
        last = f"{separator} ".join(cell for cell in cells[width - 1 :] if cell.strip())
        rows.append((line, [*cells[margin : width - 1], last]))
    while rows and _is_remark(rows[-1][1]):
        rows.pop()
    table = make_table(name, header[margin:], rows, header_line)
    assert table
    return table


def _is_remark(cells: list[str]) -> bool:
    """Say whether a row at the foot is only words in the first column, such as a source."""
    return not any(cell.strip() for cell in cells[1:]) and not re.match(r"\W*[0-9]", cells[0])
