"""Rank over time, and the winning chance over a duel, as hills of block characters."""

from collections.abc import Sequence
from itertools import groupby

from textual.color import Color
from textual.content import Content

from tui.art.colors import Rgb, mix, rgb
from tui.art.look import Look
from tui.art.parts import ACT_HERE, RULE, SUM
from tui.themes import DARK, LIGHT
from tui.widgets.paint import text

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_CHANCE_MARGIN = 5


def hill(shares: Sequence[float], height: int) -> list[str]:
    """Draw a column for each share of the height, as rows from the top."""
    rows = []
    for level in reversed(range(height)):
        eighths = (round((share * height - level) * 8) for share in shares)
        rows.append("".join(_EIGHTHS[max(0, min(filled, 8))] for filled in eighths))
    return rows


def hill_shade(color: Rgb, row: int, height: int, look: Look) -> str:
    """Return a hill's colour in one row. It fades into the page towards the foot."""
    page = rgb(str((DARK if look.dark else LIGHT).background))
    fade = 0.65 * row / height if look.pixels else 0
    return Color(*mix(color, page, fade)).hex


def rank_graph(ranks: Sequence[int], width: int, height: int, color: Rgb, look: Look) -> list[Content]:
    """Graph as many of the latest Ranks as fit."""
    margin = len(str(max(ranks))) + 1
    room = max(width - margin, 2)
    ranks = ranks[-room:]
    low = min(ranks)
    high = max(ranks)
    stretch = room // len(ranks)
    # The lowest Rank fills the bottom row, so that its label stands beside it.
    levels = [1 + (height - 1) * (rank - low) / max(1, high - low) for rank in ranks]
    shares = [level / height for level in levels for _ in range(stretch)]
    labels = {height - round(level): rank for level, rank in zip(levels, ranks, strict=True)}
    labels[height - 1] = low
    if high > low:
        labels[0] = high
    return [
        text((f"{labels.get(row, '')} ".rjust(margin), SUM), (blocks, hill_shade(color, row, height, look)))
        for row, blocks in enumerate(hill(shares, height))
    ]


def chance_graph(
    chances: Sequence[float], turns: range, marked: int, width: int, height: int, color: Rgb, look: Look
) -> list[Content]:
    """Graph the chance before each turn and after the last, with the turn at index `marked` picked out.

    If they do not all fit, those around the mark are shown. A row of turn numbers follows the `height`.
    """
    room = max(width - _CHANCE_MARGIN, 2)
    first = max(0, min(marked - room // 2, len(turns) - room))
    shown = min(len(turns), room)
    stretch = room // shown
    shares = []
    for index in range(first, first + shown):
        change = chances[index + 1] - chances[index]
        shares += [chances[index] + change * step / max(1, stretch - 1) for step in range(stretch)]
    start = (marked - first) * stretch
    end = start + stretch
    labels = {0: "100%", height // 2: "50%", height - 1: "0%"}
    rows = []
    for row, blocks in enumerate(hill(shares, height)):
        shade = hill_shade(color, row, height, look)
        gold = hill_shade(look.color("accent"), row, height, look)
        runs = [(blocks[:start], shade), (blocks[start:end], gold), (blocks[end:], shade)]
        parts = _with_rule(runs) if row == height // 2 else runs
        rows.append(text((f"{labels.get(row, '')} ".rjust(_CHANCE_MARGIN), SUM), *parts))
    return [*rows, _turn_numbers(turns[first : first + shown], turns[marked], stretch)]


def _with_rule(runs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Draw a hairline through the gaps of a row."""
    ruled = []
    for blocks, style in runs:
        for is_gap, run in groupby(blocks, key=str.isspace):
            glyphs = "".join(run)
            ruled.append(("─" * len(glyphs), RULE) if is_gap else (glyphs, style))
    return ruled


def _turn_numbers(turns: range, marked: int, stretch: int) -> Content:
    """Number every turn, or if they are narrow, every second, fifth or tenth. The marked one always is."""
    width = len(turns) * stretch
    room = len(str(turns[-1])) + 1
    every = next((step for step in (1, 2, 5) if step * stretch >= room), 10)

    def middle(turn: int) -> int:
        return (turn - turns[0]) * stretch + (stretch - 1) // 2

    mark = f"▲{marked}"
    mark_start = middle(marked)
    if mark_start + len(mark) > width:
        mark = f"{marked}▲"
        mark_start = max(0, mark_start + 1 - len(mark))
    mark_end = mark_start + len(mark)
    axis = ""
    for turn in turns:
        start = min(middle(turn), width - len(str(turn)))
        is_clear_of_mark = start + len(str(turn)) < mark_start or start > mark_end
        if turn % every == 0 and is_clear_of_mark and (not axis or start > len(axis)):
            axis = axis.ljust(start) + str(turn)
    before = axis[:mark_start].ljust(mark_start)
    return text((f"turn {before}", SUM), (mark, f"bold {ACT_HERE}"), (axis[mark_end:], SUM))
