"""The small parts that every screen is built from. None says its meaning by colour alone.

Styles are the theme's variables, so these work in both themes and with no colour at all.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

from textual.content import Content

from engine.words import whole_percent as whole_percent
from tui.widgets.paint import Part, cell, text

LABEL = "$text-muted"
SUM = "$text-sum"
STORY = "italic $text-story"
RULE = "$hairline"
IDLE = "$border-blurred"
ACT_HERE = "$accent"


def signed(number: int) -> str:
    """Give a number its sign, with a true minus."""
    return f"{number:+}".replace("-", "−")


def heading(title: Part, width: int, aside: Part = "") -> Content:
    """Return a section's title with a hairline after it, and a few dim words at the far end."""
    start = text((title, f"bold {LABEL}") if isinstance(title, str) else title, " ")
    end = text(" ", (aside, SUM) if isinstance(aside, str) else aside) if aside else text()
    if start.cell_length + end.cell_length > width:
        end = text()
    rule = "─" * (width - start.cell_length - end.cell_length)
    return cell(text(start, (rule, RULE), end), width)


def chip(words: str, color: str, *, solid: bool = False) -> Content:
    """Return a word on a tint of a theme colour, such as "$warning"."""
    style = f"bold reverse {color}" if solid else f"{color} on {color} 20%"
    return Content.styled(f" {words} ", style)


def key_cap(key: str, *, chosen: bool = False) -> Content:
    if chosen:
        return chip(key, ACT_HERE, solid=True)
    return Content.styled(f" {key} ", "bold $foreground on $panel")


def health_color(points: int, most: int) -> str:
    if 2 * points > most:
        return "$success"
    return "$warning" if 4 * points > most else "$error"


def bar(value: int, most: int, width: int, color: str, *, lost: int = 0, from_right: bool = False) -> Content:
    """Return a bar of squares. Anything above nothing shows, and points just `lost` are left hollow."""
    full = _cells_for(value, most, width)
    if value < most:
        # A bar is whole only when nothing is missing.
        full = min(full, max(width - 1, 1))
    hollow = _cells_for(value + lost, most, width) - full if lost else 0
    runs = [("■" * full, color), ("□" * hollow, "$error"), ("·" * (width - full - hollow), IDLE)]
    return text(*(reversed(runs) if from_right else runs))


def _cells_for(value: int, most: int, width: int) -> int:
    return max(0, min(width, math.ceil(value * width / max(most, 1))))


def meter(share: Fraction | float, width: int, color: str) -> Content:
    """Return a thin line that is heavy for `share` of its length, as for a chance."""
    whole, half = divmod(round(share * width * 2), 2)
    heavy = "━" * whole + "╸" * half
    return text((heavy, color), ("─" * (width - len(heavy)), IDLE))


def pips(count: int, most: int, color: str = "") -> Content:
    """Return a dot for each level, out of `most`."""
    shown = max(0, min(count, most))
    return text(("●" * shown, color), ("·" * (most - shown), IDLE))


def tile(
    body: Sequence[Part],
    width: int,
    *,
    title: Part = "",
    aside: Part = "",
    foot: Part = "",
    border: str = IDLE,
) -> list[Content]:
    """Draw a rounded box of exactly `width` columns around lines, which get four columns fewer."""
    side = ("│", border)
    rows = [text(side, " ", cell(line, width - 4), " ", side) for line in body]
    return [_edge("╭", "╮", title, aside, width, border), *rows, _edge("╰", "╯", foot, "", width, border)]


def _edge(left: str, right: str, title: Part, aside: Part, width: int, border: str) -> Content:
    room = width - 4
    start = text(" ", text(title).truncate(max(room - 2, 1), ellipsis=True), " ") if title else text()
    end = text(" ", aside, " ") if aside else text()
    if start.cell_length + end.cell_length > room:
        end = text()
    rule = "─" * (room - start.cell_length - end.cell_length)
    return text((f"{left}─", border), start, (rule, border), end, (f"─{right}", border))


def beside(*columns: tuple[Sequence[Part], int], gap: int = 2) -> list[Content]:
    """Set blocks of lines side by side. Each comes with its width, to which its lines are cut or padded."""
    widths = [width for _, width in columns]
    rows = zip_longest(*(lines for lines, _ in columns), fillvalue="")
    between = Content(" " * gap)
    return [between.join(cell(line, width) for line, width in zip(row, widths, strict=True)) for row in rows]


def centered(part: Part, width: int) -> Content:
    content = text(part)
    return cell(content.pad_left(max(0, width - content.cell_length) // 2), width)
