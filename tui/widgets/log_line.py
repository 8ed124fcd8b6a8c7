"""Paints a row of the log in its columns: mark, outcome, remainder, cause and dim sums."""

from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from engine.log.rows import Kind, Row
from tui.art.parts import LABEL, SUM, heading
from tui.widgets.paint import cell, hanging, text, wrapped

_WIDEST = 116
"""Beyond this the sums would lie too far from their outcomes."""
_LEFT_WIDTH = 8
_LEAST_CAUSE_WIDTH = 18
_NOTE_WIDTH = 75
_NOTE_LINES = 4
_SHORTEST_NAME = 8
_SECRET = ("GM only · ", "bold italic $primary")
_SECRET_ALONE = ("GM only", "bold italic $primary")


class _Look(NamedTuple):
    mark: str
    color: str
    loud: bool = False
    """Whether the whole outcome is bold, and not only its gist."""


_LOOKS: dict[Kind, _Look] = {
    "plain": _Look("·", ""),
    "note": _Look("·", ""),
    "round": _Look(" ", LABEL),
    "turn": _Look("▸", SUM),
    "initiative": _Look("·", ""),
    "hit": _Look("●", "$error"),
    "critical": _Look("★", "$accent", loud=True),
    "miss": _Look("○", SUM),
    "spell": _Look("◆", "$secondary"),
    "condition": _Look("▼", "$warning"),
    "relief": _Look("△", "$secondary"),
    "healing": _Look("+", "$success"),
    "fall": _Look("↓", "$error", loud=True),
    "death": _Look("†", "$error", loud=True),
    "success": _Look("✓", "$success"),
    "failure": _Look("×", "$warning"),
    "due": _Look("!", "$warning", loud=True),
    "amendment": _Look("↺", "$primary"),
    "victory": _Look("★", "$accent", loud=True),
}


class _Columns(NamedTuple):
    outcome: int
    dice: int
    """The width of the last column, or 0 where there is no room for sums."""
    labels: bool = False


def _columns(width: int) -> _Columns:
    if width >= 100:
        return _Columns(30, 15, labels=True)
    if width >= 84:
        return _Columns(23, 13, labels=True)
    if width >= 72:
        return _Columns(21, 9)
    return _Columns(20, 0)


@lru_cache(maxsize=512)
def paint_row(row: Row, width: int, outdated: bool = False) -> Content:
    """Return a row as one line of at most `width` columns. An `outdated` one has since been amended."""
    if row.kind == "round":
        return heading(row.lead.upper(), width)
    if outdated:
        words = text((row.outcome, "strike"), "  since amended" if row.gist else "")
        return text("~ ", words).stylize(SUM).truncate(width, ellipsis=True)
    if not row.gist:
        return text(_mark(row), _sentence(row)).truncate(width, ellipsis=True)

    width = min(width, _WIDEST)
    columns = _columns(width)
    words = _words(row, columns.outcome + _LEFT_WIDTH, width)
    sums = _sums(row, columns)
    room = width - len(sums) - 1
    # The end of a long cause may give way to the sums, but not its start, which names who did it.
    spare = max(0, Content(row.cause).cell_length - _LEAST_CAUSE_WIDTH)
    if sums and words.cell_length - spare <= room:
        return text(cell(words, room), " ", (sums, SUM))
    # Before the sums go, the cause may take some of the blank after the outcome.
    closer = _words(row, columns.outcome + _LEFT_WIDTH - (words.cell_length - spare - room), width)
    if sums and closer.cell_length - spare <= room:
        return text(cell(closer, room), " ", (sums, SUM))
    return words.truncate(width, ellipsis=True)


@lru_cache(maxsize=512)
def paint_lines(row: Row, width: int, outdated: bool = False) -> list[Content]:
    """Return a row as the log shows it: one line, or a few for a long note."""
    if row.kind not in ("note", "due") or outdated:
        return [paint_row(row, width, outdated)]
    width = min(width, _NOTE_WIDTH)
    lines = hanging(_mark(row), _sentence(row), width)
    if len(lines) > _NOTE_LINES:
        last = text(lines[_NOTE_LINES - 1].truncate(width - 2), " …")
        return [*lines[: _NOTE_LINES - 1], last]
    return lines


@lru_cache(maxsize=512)
def paint_in_full(row: Row, width: int, outdated: bool = False) -> list[Content]:
    """Return a row with nothing cut from its sentence or its cause, which go on in further lines."""
    if outdated or row.kind in ("round", "note", "due"):
        return paint_lines(row, width, outdated)
    if not row.gist:
        return hanging(_mark(row), _sentence(row), width)
    line = paint_row(row, width)
    if row.cause in line.plain:
        return [line]
    width = min(width, _WIDEST)
    columns = _columns(width)
    indent = _words(row.but(cause=""), columns.outcome + _LEFT_WIDTH, width).cell_length
    room = width - indent - len(_sums(row, columns)) - 1
    if room < _SHORTEST_NAME:
        return [line]
    first, rest = _first_line(row.cause, room)
    lines = [paint_row(row.but(cause=first), width)]
    while rest:
        part, rest = _first_line(rest, width - indent)
        lines.append(text(" " * indent, (part, LABEL)))
    return lines


def _first_line(cause: str, width: int) -> tuple[str, str]:
    """Split off what fits in `width`, in whole clauses if it can, so that a number stays with its Stat."""
    line = wrapped(text(cause), width)[0].plain.rstrip()
    if line != cause and not line.endswith((",", ";")):
        clauses_end = max(line.rfind(", "), line.rfind("; ")) + 1
        line = line[:clauses_end] or line
    return line, cause[len(line) :].strip()


def _color(row: Row) -> str:
    # Red is for harm to the party.
    if row.foe and row.kind in ("hit", "fall", "death"):
        return ""
    return _LOOKS[row.kind].color


def _mark(row: Row) -> Content:
    look = _LOOKS[row.kind]
    color = SUM if look.mark == "·" else _color(row)
    return text((look.mark, f"bold {color}" if look.loud else color), " ")


def _sentence(row: Row) -> Content:
    look = _LOOKS[row.kind]
    style = f"bold {look.color}" if look.loud else look.color
    if row.kind == "plain":
        style = LABEL
    return text(_SECRET if row.secret else "", (row.lead, style))


def _words(row: Row, left_ends: int, width: int) -> Content:
    """Paint all but the sums, with the remainder ending at column `left_ends`.

    A long outcome pushes the rest along, and a very long name is cut.
    """
    color = _color(row)
    if row.kind == "miss":
        lead_style = gist_style = SUM
    else:
        gist_style = f"bold {color}"
        lead_style = gist_style if _LOOKS[row.kind].loud else ""
    gist = text((row.gist, gist_style))
    lead_room = max(_SHORTEST_NAME, min(width // 3, width - gist.cell_length - len(row.left) - 5))
    lead = text((row.lead, lead_style)).truncate(lead_room, ellipsis=True)
    words = text(_mark(row), lead, " ", gist)

    gap = max(left_ends - words.cell_length - len(row.left), 2 if row.left else 0)
    secret = _SECRET if row.cause else _SECRET_ALONE
    return text(words, " " * gap, (row.left, LABEL), "  ", secret if row.secret else "", (row.cause, LABEL))


def _sums(row: Row, columns: _Columns) -> str:
    """Write the end of a line: the check, which ends at a fixed column, and then the amount's dice."""
    if not columns.dice or not (row.check or row.dice):
        return ""
    room = columns.dice - 2
    dice = row.dice
    if len(dice) > room or not columns.labels:
        dice = dice.partition(" ")[2]
    if len(dice) > room:
        dice = ""
    return f"{row.check}  {dice:<{room}}"
