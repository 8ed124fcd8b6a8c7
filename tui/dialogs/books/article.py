"""One page of the rule book, painted."""

import re
from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size

from engine.core.chart import Cells, Chart
from engine.core.reference import Article
from tui.art.letters import Font, fitting_font
from tui.art.look import Look
from tui.art.parts import ACT_HERE, LABEL, SUM, beside, chip, heading
from tui.art.portraits import likeness_of_kind
from tui.screen import TALL
from tui.widgets.paint import cell, lines, text, wrapped

_PORTRAIT_WIDTH = 14
_NUMBER = r"(?<!\w)[+-]?(\d*d)?\d+!?([+/-]\d+)*"
"""A number, dice, or several of them, such as 2d6+1 or 3/4/0."""


def section_of(article: Article) -> str:
    """Name the heading that an article is listed under. All of a game's rulings share one."""
    return re.sub(r"(house )?ruling .*", "rulings", re.sub(r"\brule\b", "rules", article.kind))


def paint_article(
    article: Article, wanted: Sequence[str], look: Look, size: Size, figures: Sequence[Content]
) -> Content:
    """Paint an article with any `figures` and its numbers first, and underline the `wanted` words."""
    width = size.width
    has_portrait = "bestiary" in article.kind and size.height >= TALL
    rows = _monster_head(article, look, width) if has_portrait else _head(article, width)
    if figures:
        rows += [text(), *figures]
    if article.facts:
        numbers = text((article.facts, LABEL)).highlight_regex(_NUMBER, style="bold $foreground")
        rows += [text(), heading("AT A GLANCE", width), *wrapped(numbers, width)]
    words = article.text.removesuffix(article.facts)
    if article.chart:
        rows += [text(), *_paint_chart(article.chart, width)]
        words = article.chart.about
    prose = text(words.strip().replace("\n", "\n\n"))
    for word in wanted:
        prose = prose.highlight_regex(f"(?i){re.escape(word)}", style="bold underline")
    if prose:
        rows += [text(), *wrapped(prose, width)]
    return lines(rows)


def _paint_chart(chart: Chart, width: int) -> list[Content]:
    """Paint a grid with its numbers to the right. Where room is short, the last column wraps."""
    widths = chart.widths
    gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= width else 1
    widths[-1] = max(1, min(widths[-1], width - sum(widths[:-1]) - gap * (len(widths) - 1)))
    columns = zip(*chart.rows, strict=True)
    is_numeric = [all(re.fullmatch(r"[+-]?\d*", words) for words in column) for column in columns]

    def paint_row(cells: Cells, style: str) -> list[Content]:
        blocks = []
        for words, room, right in zip(cells, widths, is_numeric, strict=True):
            blocks.append(
                ([cell(line.rstrip(), room, right) for line in wrapped(text((words, style)), room)], room)
            )
        return beside(*blocks, gap=gap)

    rows = paint_row(chart.columns, f"bold {LABEL}")
    rows.append(text(("─" * rows[0].cell_length, SUM)))
    for cells in chart.rows:
        rows += paint_row(cells, "$foreground")
    return rows


def _head(article: Article, width: int) -> list[Content]:
    title = text((article.title, f"bold {ACT_HERE}"))
    return wrapped(text(title, "  ", chip(article.kind, "$primary")), width)


def _monster_head(article: Article, look: Look, width: int) -> list[Content]:
    room = width - _PORTRAIT_WIDTH - 2
    if room < _PORTRAIT_WIDTH:
        return _head(article, width)
    words = [text(), *_head(article, room)]
    if look.pixels and fitting_font(article.title, room, Font.SMALL):
        words = [*look.large_words(article.title, room, "accent", Font.SMALL), *words]
    return beside((look.portrait(likeness_of_kind(article.title)), _PORTRAIT_WIDTH), (words, room))
