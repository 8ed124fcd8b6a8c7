"""Rank over time, and the winning chance over a duel, as lines of box characters."""

from collections.abc import Sequence

from textual.content import Content

from tui.widgets.paint import MUTED, lines, text


def _line(levels: Sequence[int], top: int, stretch: int) -> list[list[str]]:
    """Its rows, from level 0 up."""
    grid = [[" "] * (len(levels) * stretch + 1) for _ in range(top + 1)]
    for place, (was, level) in enumerate(zip([levels[0], *levels], levels, strict=False)):
        x = place * stretch
        grid[level][x : x + stretch] = "─" * stretch
        for between in range(min(was, level) + 1, max(was, level)):
            grid[between][x] = "│"
        if was != level:
            grid[was][x], grid[level][x] = ("╯", "╭") if level > was else ("╮", "╰")
    return grid


def _on_axis(grid: list[list[str]], labels: dict[int, str]) -> Content:
    margin = max(map(len, labels.values()))
    return lines(
        text((f"{labels.get(level, ''):>{margin}} ┤", MUTED), ("".join(grid[level]), "$primary"))
        for level in reversed(range(len(grid)))
    )


def rank_graph(ranks: Sequence[int], width: int, height: int) -> Content:
    room = max(width - len(str(max(ranks))) - 3, 2)
    ranks = ranks[-room:]
    low, high = min(ranks), max(ranks)
    top = max(1, min(height - 1, (high - low) * max(1, (height - 1) // max(1, high - low))))
    levels = [round((rank - low) * top / max(1, high - low)) for rank in ranks]
    grid = _line(levels, top, min(12, room // len(ranks)))
    grid[levels[-1]][-1] = "●"
    labels = dict(zip(levels, ranks, strict=True)) | {0: low, levels[ranks.index(high)]: high}
    return _on_axis(grid, {level: str(rank) for level, rank in labels.items()})


def chance_graph(chances: Sequence[float], marked: int, width: int, height: int) -> Content:
    """A duel too long for the width shows the part around the mark."""
    room, top = max(width - 7, 2), height - 1
    first = max(0, min(marked - room // 2, len(chances) - room))
    levels = [round(chance * top) for chance in chances[first : first + room]]
    stretch = room // len(levels)
    grid = _line(levels, top, stretch)
    grid[top // 2] = ["┄" if one == " " else one for one in grid[top // 2]]
    grid[levels[marked - first]][(marked - first) * stretch + stretch // 2] = "●"
    return _on_axis(grid, {0: "0%", top // 2: "50%", top: "100%"})
