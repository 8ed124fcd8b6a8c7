"""Makes a random table from the cells of a Markdown table or a spreadsheet."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice.expression import MAX_LENGTH, bounds, has_dice, parse
from engine.refusal import Malformed
from engine.tracker.random_tables.ranges import bare, read_spans, turned_into_date
from engine.tracker.random_tables.table import Fault, RandomTable, Row, Span, ends_of
from engine.words import cited

MAX_ROWS = 2_000

_POOL = r"[0-9]*d(?:[0-9]+|%|f)[0-9a-fhik-orsx!<>=]*"
_HEADER = re.compile(
    rf"(?:(?:roll|dice|die|result)\b[: ]*)?\(?({_POOL}(?: ?[-+] ?(?:{_POOL}|[0-9]+))*)\)?"
    r"(?: ?[-+] ?[a-z][a-z ]*| \(?(?:roll|result|total)\)?)?:?"
)
_DIGIT_DICE = re.compile(r"d([468])\1{1,2}")
_ZERO_IS_TOP = {"d10": 10, "d100": 100, "d1000": 1000}
_DATE_SERIALS = range(36_526, 73_051)
"""The numbers by which spreadsheets store the days of this century."""


def dice_of(header: str) -> str | None:
    """Find the dice that head a column, as in "d6", "**2D6**" or "Roll (d%)"."""
    found = _HEADER.fullmatch(bare(header)) if len(header) <= MAX_LENGTH else None
    try:
        dice = parse(re.sub(r"d00\b", "d100", found[1]) if found else bare(header))
    except Malformed:
        return None
    return str(dice) if has_dice(dice) else None


def make_table(
    name: str, header: Sequence[str], rows: Sequence[tuple[int, Sequence[str]]], line: int
) -> RandomTable | None:
    """Make a random table, or return None if the first column is not headed by dice.

    Cells are Markdown as it was written, backticks and all. Each row comes with its line in the file, and
    `line` is the header's. This never refuses: `faults.faults_of` lists what is wrong with the result.
    """
    dice = dice_of(header[0]) if header else None
    if dice is None:
        return None
    if len(rows) > MAX_ROWS:
        too_long = Fault(line, f"A random table may have at most {MAX_ROWS:,} rows.")
        return RandomTable(name, dice, dice, (), line, (too_long,))

    written: list[Row] = []
    unread: list[Fault] = []
    for start, end in _halves(header, dice):
        for row_line, cells in rows:
            own = [cell.strip() for cell in cells[start:end]]
            if not any(own):
                continue
            try:
                text = _result(header[start + 1 : end], own[1:])
                written.append(Row(bare(own[0]), read_spans(own[0]), text, row_line))
            except Malformed as refusal:
                unread.append(Fault(row_line, str(refusal)))

    formula = _formula(dice, written)
    top = _face_marked_zero(dice, written)
    settled: list[Row] = []
    for row in written:
        try:
            settled.append(_settled(row, formula, top))
        except Malformed as refusal:
            unread.append(Fault(row.line, str(refusal)))
    unread.sort(key=lambda fault: fault.line)
    return RandomTable(name, dice, formula, tuple(settled), line, tuple(unread))


def _halves(header: Sequence[str], dice: str) -> list[tuple[int, int | None]]:
    """Find the columns of each part of a long table that is printed in parts, side by side."""
    starts = [column for column, cell in enumerate(header) if dice_of(cell) == dice]
    return list(zip(starts, [*starts[1:], None], strict=True))


def _result(titles: Sequence[str], cells: Sequence[str]) -> str:
    """Join a row's cells into one result, in which each after the first has its column's title."""
    parts = []
    for column, cell in enumerate(cells):
        title = titles[column].strip(" *_") if 0 < column < len(titles) else ""
        if cell:
            parts.append(f"{title}: {cell}" if title else cell)
    return " ".join(" · ".join(parts).split())


def _formula(dice: str, rows: Sequence[Row]) -> str:
    """Spell out d66 and its like as a die for each digit, unless the rows count up from 1."""
    found = _DIGIT_DICE.fullmatch(dice)
    if found is None or 1 in ends_of(rows):
        return dice
    die = f"d{found[1]}"
    return f"{die}*10+{die}" if len(dice) == len("d66") else f"{die}*100+{die}*10+{die}"


def _face_marked_zero(dice: str, rows: Sequence[Row]) -> int | None:
    """Return what 0 or 00 stands for, on dice whose top face is marked so, if no row names that face."""
    top = _ZERO_IS_TOP.get(dice)
    return None if top in ends_of(rows) else top


def _settled(row: Row, formula: str, top: int | None) -> Row:
    """Give a row's zeros their meaning, and refuse totals that cannot be what was meant."""
    most = bounds(parse(formula))[1]
    spans = []
    for span in row.spans:
        if top is not None and span.low is not None and span.high == 0:
            span = Span(span.low or top, top)
        elif top is not None and span.low == 0 and span.high is not None:
            spans.append(Span(top, top))
            span = Span(1, span.high)
        if span.low is not None and span.high is not None:
            if span.low > span.high:
                raise Malformed(f"The range {cited(row.label)} runs backwards. Put the lower total first.")
            if span.low > most and span.low in _DATE_SERIALS:
                raise turned_into_date(row.label)
        spans.append(span)
    return replace(row, spans=tuple(spans))
