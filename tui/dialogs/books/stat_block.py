"""A creature's numbers in the rule book, and its chances against the party."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content

from engine.tracker.views.card import Figure, Paragraph
from engine.tracker.views.matchup import Blow, Matchup
from tui.art.letters import thin_numerals
from tui.art.parts import LABEL, SUM, beside, heading, meter, signed, whole_percent
from tui.widgets.paint import Part, cell, hanging, text

_FIGURE_WIDTH = 12
_CHANCE_WIDTH = 6
_LEAST_FOR_METERS = 60


def paint_figures(matchup: Matchup, width: int) -> list[Content]:
    """Set hit points, defense and scores side by side as large numerals, as many as fit."""
    figures = [
        Figure("Hit points", "HP", matchup.creature.max_hp),
        Figure(matchup.defense_title, "", matchup.defense),
        *matchup.card.scores,
    ]
    blocks = []
    for figure in figures[: (width + 2) // (_FIGURE_WIDTH + 2)]:
        value = signed(figure.value) if figure.kind == "bonus" else str(figure.value)
        large: Sequence[Part] = thin_numerals(value) if len(value) <= 4 else ["", (value, "bold"), ""]
        blocks.append(([(figure.label.upper(), LABEL), *large], _FIGURE_WIDTH))
    return beside(*blocks)


def paint_block(block: Sequence[Paragraph], width: int) -> list[Content]:
    """Paint a stat block's paragraphs, with a blank row and a heading before each section."""
    rows = []
    for section, paragraphs in groupby(block, key=lambda paragraph: paragraph.section):
        rows += [text(), heading(section.upper(), width)]
        for paragraph in paragraphs:
            first, *rest = paragraph.text.splitlines() or [""]
            rows += hanging(("· ", LABEL), text((paragraph.name, "bold"), f"  {first}"), width)
            for line in filter(None, rest):
                rows += hanging("  ", (line, LABEL), width)
    return rows


def paint_blows(its: Sequence[Blow], theirs: Sequence[Blow], width: int) -> list[Content]:
    rows = []
    for title, blows, color in (("IT STRIKES", its, "$error"), ("THE PARTY STRIKES", theirs, "$success")):
        if blows:
            rows += [text(), heading(title, width, "lands fells")]
            rows += [_blow_row(blow, color, width) for blow in blows]
    return rows


def _blow_row(blow: Blow, color: str, width: int) -> Content:
    lands, fells = blow.odds
    room = width - 2 * _CHANCE_WIDTH
    column = room // 3 if width >= _LEAST_FOR_METERS else room // 2
    drawn = meter(lands or 0, room - 2 * column, color) if width >= _LEAST_FOR_METERS else ""
    return text(
        cell(text(cell(blow.hero, column - 1), " ", cell((blow.move, LABEL), column - 1), " ", drawn), room),
        cell((whole_percent(lands), "bold"), _CHANCE_WIDTH, right=True),
        cell((whole_percent(fells), "" if fells else SUM), _CHANCE_WIDTH, right=True),
    )
