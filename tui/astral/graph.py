"""Rank over time, as a line of box characters."""

from collections.abc import Sequence

from textual.content import Content

from tui.widgets.paint import MUTED, lines, text


def rank_graph(ranks: Sequence[int], width: int, height: int) -> Content:
    margin = len(str(max(ranks)))
    room = max(width - margin - 3, 2)
    ranks = ranks[-room:]
    low, high = min(ranks), max(ranks)
    top = max(1, min(height - 1, (high - low) * max(1, (height - 1) // max(1, high - low))))
    levels = [round((rank - low) * top / max(1, high - low)) for rank in ranks]
    stretch = min(12, room // len(ranks))
    grid = [[" "] * (len(ranks) * stretch + 1) for _ in range(top + 1)]
    for place, (was, level) in enumerate(zip([levels[0], *levels], levels, strict=False)):
        x = place * stretch
        grid[level][x : x + stretch] = "─" * stretch
        for between in range(min(was, level) + 1, max(was, level)):
            grid[between][x] = "│"
        if was != level:
            grid[was][x], grid[level][x] = ("╯", "╭") if level > was else ("╮", "╰")
    grid[levels[-1]][-1] = "●"
    labels = dict(zip(levels, ranks, strict=True)) | {0: low, levels[ranks.index(high)]: high}
    return lines(
        text((f"{labels.get(level, ''):>{margin}} ┤", MUTED), ("".join(grid[level]), "$primary"))
        for level in reversed(range(top + 1))
    )
