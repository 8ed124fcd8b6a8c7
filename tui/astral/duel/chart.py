"""A wizard's chance over a duel, as a filled chart with its turning points marked."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from textual.content import Content

from tui.art.colors import Rgb
from tui.art.look import Look
from tui.art.parts import LABEL, RULE, SUM, whole_percent
from tui.astral.graph import hill, hill_shade
from tui.widgets.paint import cell, text

if TYPE_CHECKING:
    from engine.astral.computer.course import TurnChance

_MARGIN = 5
_MARKED_FROM_ROWS = 6

Grid = list[list[tuple[str, str]]]
"""Each cell's character and style, by row from the top."""


def chance_chart(
    course: "Sequence[TurnChance]", width: int, height: int, color: Rgb, look: Look
) -> list[Content]:
    """Return `height` lines, of which the last numbers the turns."""
    columns = width - _MARGIN
    rows = height - 1
    levels = [_chance_at(course, column / (columns - 1)) for column in range(columns)]
    grid = [
        _cells(blocks, row, rows, hill_shade(color, row, rows, look))
        for row, blocks in enumerate(hill(levels, rows))
    ]
    if rows >= _MARKED_FROM_ROWS:
        for index, words in _turning_points(course):
            _mark(grid, _column_of(index, course, columns), whole_percent(course[index].chance), words)

    labels = {rows // 2: "50", rows - 1: "0", 0: "100"}
    drawn = []
    for row, cells in enumerate(grid):
        runs = [
            ("".join(glyph for glyph, _ in run), style) for style, run in groupby(cells, lambda cell: cell[1])
        ]
        drawn.append(text((f"{labels.get(row, ''):>{_MARGIN - 1}} ", SUM), *runs))
    return [*drawn, cell((_axis(course, columns), SUM), width)]


def _chance_at(course: "Sequence[TurnChance]", share: float) -> float:
    position = share * (len(course) - 1)
    index = int(position)
    following = course[min(index + 1, len(course) - 1)]
    step = position - index
    eased = (step + step * step * (3 - 2 * step)) / 2
    return course[index].chance + (following.chance - course[index].chance) * eased


def _column_of(index: int, course: "Sequence[TurnChance]", columns: int) -> int:
    return round(index * (columns - 1) / max(1, len(course) - 1))


def _cells(blocks: str, row: int, rows: int, style: str) -> list[tuple[str, str]]:
    """Style one row of the hill, and rule the even chance through its gaps."""
    gap = (" ", "")
    if row == (rows - 1) // 2:
        gap = ("─" if rows % 2 else "▁", RULE)
    return [gap if block == " " else (block, style) for block in blocks]


def _turning_points(course: "Sequence[TurnChance]") -> list[tuple[int, str]]:
    """Choose the places in the course that deserve a word."""
    lowest = min(range(len(course)), key=lambda index: course[index].chance)
    points = [(lowest, "the lowest")]
    gains = [after.chance - before.chance for before, after in pairwise(course)]
    if gains and max(gains) > 0.1:
        leap = gains.index(max(gains)) + 1
        points.append((leap, f"after turn {course[leap].turn}, the greatest leap"))
    return points


def _mark(grid: Grid, column: int, chance: str, words: str) -> None:
    """Label a column, from above if there is sky enough and else from the left. Nothing is drawn over."""
    label = [(glyph, "bold") for glyph in chance] + [(glyph, LABEL) for glyph in f" {words}"]
    columns = len(grid[0])
    summit = sum(1 for cells in grid if cells[column][1] in ("", RULE))

    def write(row: int, start: int, cells: list[tuple[str, str]]) -> bool:
        place = grid[row][max(0, start - 1) : start + len(cells)]
        if start < 0 or any(style not in ("", RULE) for _, style in place):
            return False
        grid[row][start : start + len(cells)] = cells
        return True

    centred = max(0, min(column - len(label) // 2, columns - len(label)))
    for row in range(summit - 3, -1, -1):
        if write(row, centred, label):
            for between in range(row + 1, summit - 1):
                grid[between][column] = ("│", SUM)
            grid[summit - 1][column] = ("▼", LABEL)
            return
    pointing = [*label, (" ", LABEL), ("▶", LABEL)]
    for gap in range(1, columns // 3):
        if write(min(summit, len(grid) - 1), column - gap - len(pointing), pointing):
            return


def _axis(course: "Sequence[TurnChance]", columns: int) -> str:
    axis = "turn"
    for index, point in enumerate(course):
        number = str(point.turn)
        start = _MARGIN + min(_column_of(index, course, columns), columns - len(number))
        if start > len(axis) + (2 if index else 0):
            axis = axis.ljust(start) + number
    return axis
