"""Rank over time, and the winning chance over a duel, as lines of box characters."""

from collections.abc import Sequence

from textual.content import Content

from tui.widgets.paint import MUTED, lines, text


def _draw_line(levels: Sequence[int], top: int, stretch: int) -> list[list[str]]:
    """Draw a stepped line, `stretch` cells to a level, as rows of characters from level 0 up to `top`."""
    grid = [[" "] * (len(levels) * stretch + 1) for _ in range(top + 1)]
    previous = levels[0]
    for place, level in enumerate(levels):
        x = place * stretch
        grid[level][x : x + stretch] = "─" * stretch
        for between in range(min(previous, level) + 1, max(previous, level)):
            grid[between][x] = "│"
        if level > previous:
            grid[previous][x] = "╯"
            grid[level][x] = "╭"
        elif level < previous:
            grid[previous][x] = "╮"
            grid[level][x] = "╰"
        previous = level
    return grid


def _with_axis(grid: list[list[str]], labels: dict[int, str]) -> Content:
    margin = max(len(label) for label in labels.values())
    rows = []
    for level, row in enumerate(grid):
        label = labels.get(level, "").rjust(margin)
        rows.append(text((f"{label} ┤", MUTED), ("".join(row), "$primary")))
    return lines(reversed(rows))


def rank_graph(ranks: Sequence[int], width: int, height: int) -> Content:
    """Graph as many of the latest Ranks as fit."""
    room = max(width - len(str(max(ranks))) - 3, 2)
    ranks = ranks[-room:]
    low = min(ranks)
    high = max(ranks)
    span = max(1, high - low)
    # A whole number of rows to a Rank, where they fit, keeps the steps even.
    rows_per_rank = max(1, (height - 1) // span)
    top = max(1, min(height - 1, (high - low) * rows_per_rank))
    levels = [round((rank - low) * top / span) for rank in ranks]
    grid = _draw_line(levels, top, stretch=min(12, room // len(ranks)))
    grid[levels[-1]][-1] = "●"
    labels = {level: str(rank) for level, rank in zip(levels, ranks, strict=True)}
    labels[0] = str(low)
    labels[max(levels)] = str(high)
    return _with_axis(grid, labels)


def chance_graph(chances: Sequence[float], marked: int, width: int, height: int) -> Content:
    """Graph a duel's winning chances with one marked. If they do not all fit, show those around the mark."""
    room = max(width - 7, 2)
    top = height - 1
    half = top // 2
    first = max(0, min(marked - room // 2, len(chances) - room))
    levels = [round(chance * top) for chance in chances[first : first + room]]
    stretch = room // len(levels)
    grid = _draw_line(levels, top, stretch)
    grid[half] = ["┄" if character == " " else character for character in grid[half]]
    mark = marked - first
    grid[levels[mark]][mark * stretch + stretch // 2] = "●"
    return _with_axis(grid, {0: "0%", half: "50%", top: "100%"})
