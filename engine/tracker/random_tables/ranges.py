"""Reads the first cell of a row: the totals that give its result."""

import re
import unicodedata

from engine.refusal import Malformed
from engine.tracker.random_tables.table import Span
from engine.words import cited, plain_minus

MAX_LENGTH = 80

_NUMBER = r"(-?[0-9]{1,12})"
_SINGLE = re.compile(rf"{_NUMBER}(?:\.0*|\))?")
_BETWEEN = re.compile(rf"{_NUMBER} ?(?:-{{1,3}}?|~|―|\.{{2,3}}|to|through) ?{_NUMBER}")
_AT_LEAST = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|greater|above|over|up))|(?:≥|>=) ?{_NUMBER}"
)
_AT_MOST = re.compile(
    rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|fewer|below|under))|(?:≤|<=|up to) ?{_NUMBER}"
)
_ABOVE = re.compile(rf"(?:>|over|above) ?{_NUMBER}")
_BELOW = re.compile(rf"(?:<|under|below) ?{_NUMBER}")
_LIST = re.compile(r" ?(?:,|;|&| or | and ) ?(?=[0-9])")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"[0-9]+[-/. ]*{_MONTH}.*|{_MONTH}[-/. ]*[0-9].*|[0-9]+([-/.])[0-9]+\1[0-9]+\b.*|[0-9]+/[0-9]+"
)


def bare(cell: str) -> str:
    """Strip a short cell of emphasis, odd spaces and the marks that make a spreadsheet keep it as text."""
    text = unicodedata.normalize("NFKC", cell).replace("&ndash;", "-").replace("&mdash;", "-")
    text = re.sub(r"[*_`\\'\"\u200b\u2060\ufeff]", "", text)
    return " ".join(plain_minus(text).lower().split()).removeprefix("=")


def turned_into_date(cell: str) -> Malformed:
    return Malformed(
        f"{cited(cell)} looks like a date, which is what a spreadsheet makes of a range such as 1-4. "
        'Format that column as text and type the range again, or write it as "1 to 4".'
    )


def read_spans(cell: str) -> tuple[Span, ...]:
    """Read totals such as 3, 1-4, 12+ or 1, 3, 5. The ends are left as written, so 96-00 runs down."""
    if len(cell) > MAX_LENGTH:
        raise _unreadable(cell)
    text = bare(cell)
    if not text:
        raise Malformed("This row has no number in its first column.")
    if _DATE.fullmatch(text):
        raise turned_into_date(cell)
    return tuple(_span(part, cell) for part in _LIST.split(text))


def _span(text: str, cell: str) -> Span:
    if found := _SINGLE.fullmatch(text):
        return Span(int(found[1]), int(found[1]))
    if found := _BETWEEN.fullmatch(text):
        first = int(found[1])
        last = int(found[2])
        # Two hyphens stand for a dash, unless the range begins below zero.
        return Span(first, abs(last) if first >= 0 else last)
    if found := _AT_LEAST.fullmatch(text):
        return Span(int(found[1] or found[2]), None)
    if found := _AT_MOST.fullmatch(text):
        return Span(None, int(found[1] or found[2]))
    if found := _ABOVE.fullmatch(text):
        return Span(int(found[1]) + 1, None)
    if found := _BELOW.fullmatch(text):
        return Span(None, int(found[1]) - 1)
    raise _unreadable(cell)


def _unreadable(cell: str) -> Malformed:
    return Malformed(f"Cannot read {cited(cell)} as a row's totals. Try 3, 1-4, 12+ or 2 or less.")
