"""The sheet that grows beside the steps. It gives up art, and then chances, to keep all that was chosen."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from tui.art.letters import thin_numerals
from tui.art.look import Look
from tui.art.parts import ACT_HERE, LABEL, SUM, beside, heading, meter, whole_percent
from tui.tracker.choosing.odds import becoming
from tui.tracker.choosing.plan import Figure, Sheet
from tui.widgets.canvas import Canvas
from tui.widgets.paint import Part, cell, left_and_right, text, wrapped

_PORTRAIT_WIDTH = 14
_ROOMY = 28
"""From this width on, there is room for a portrait and large numbers."""
_WIDEST_BESIDE_A_CHANGE = 6
_CHANCE_WORDS = 26
"""The columns that a chance takes besides its meter."""


class SidePanel(Canvas):
    DEFAULT_CSS = """
    SidePanel { width: 28%; min-width: 28; max-width: 50; height: 100%; padding: 0 1; background: $surface; }
    .-tall SidePanel { padding: 1 1 0 1; }
    """
    SCOPED_CSS = False

    def __init__(self, paint: Callable[[Size], list[Content]]) -> None:
        super().__init__()
        self._paint = paint

    def draw(self, size: Size) -> list[Content]:
        return self._paint(size)


class _Layout(NamedTuple):
    portrait: bool
    large_figures: bool
    chances: bool
    gaps: bool


_LAYOUTS = (
    _Layout(portrait=True, large_figures=True, chances=True, gaps=True),
    _Layout(portrait=True, large_figures=False, chances=True, gaps=True),
    _Layout(portrait=False, large_figures=False, chances=True, gaps=True),
    _Layout(portrait=False, large_figures=False, chances=True, gaps=False),
    _Layout(portrait=False, large_figures=False, chances=False, gaps=False),
)
"""From the fullest to the leanest."""


class PanelState(NamedTuple):
    sheet: Sheet
    preview: Sheet | None
    """What choosing the option called `tried` would make of the sheet."""
    tried: str
    faults: Sequence[str]
    """Those of the steps that have been left behind."""
    is_legal: bool


def paint_panel(state: PanelState, size: Size, look: Look) -> list[Content]:
    """Paint a sheet in the fullest layout that fits."""
    sheet, preview, tried, faults, is_legal = state
    width = size.width
    after = {change.label: change.after for change in sheet.changes_to(preview)} if preview else {}
    legend = text(("→", ACT_HERE), (f" with {tried}", LABEL)) if after else text()
    wrong = [row for fault in faults for row in wrapped(text((f"✗ {fault}", "$error")), width)]
    scores = _pairs(sheet.scores, {}, width)
    small_figures = _pairs({label: figure.value for label, figure in sheet.figures.items()}, after, width)
    chances = _chances(sheet, after, width)
    lists = _lists(sheet.lists, width)
    to_choose = _to_choose(sheet.to_choose, is_legal, width)
    rows: list[Content] = []
    for layout in _LAYOUTS:
        if layout.portrait and width < _ROOMY:
            continue
        numbers = _pairs(sheet.numbers, after, width)
        # The legend's line is kept free where it can be, so that what follows keeps still.
        if after or layout.chances:
            numbers.append(cell(legend, width))
        sections = [
            _identity(sheet, width, look) if layout.portrait else _name_line(sheet, width),
            scores,
            _large_figures(sheet, after, width) if layout.large_figures else small_figures,
            numbers,
            wrong,
            chances if layout.chances else [],
            lists,
            to_choose,
        ]
        rows = _stacked(sections, layout.gaps)
        if len(rows) <= size.height:
            return rows
    # Even the leanest is too long, so the lists are cut, and what is still to do stays in view.
    return [*rows[: max(0, size.height - len(to_choose) - 1)], text(("…", LABEL)), *to_choose]


def _stacked(sections: Sequence[list[Content]], gaps: bool) -> list[Content]:
    rows: list[Content] = []
    for section in sections:
        if gaps and section and rows and rows[-1].plain.strip():
            rows.append(text())
        rows += section
    return rows


def _name_line(sheet: Sheet, width: int) -> list[Content]:
    line = text((sheet.name, "bold"), (f", {sheet.kind}", LABEL))
    if line.cell_length <= width:
        return [line]
    return [cell((sheet.name, "bold"), width), *wrapped(text((sheet.kind, LABEL)), width)]


def _identity(sheet: Sheet, width: int, look: Look) -> list[Content]:
    room = width - _PORTRAIT_WIDTH - 2
    words = [
        text(),
        *wrapped(text((sheet.name, "bold")), room)[:2],
        *wrapped(text((sheet.kind, LABEL)), room),
    ]
    face = look.portrait(sheet.likeness) if sheet.likeness else []
    return beside((face, _PORTRAIT_WIDTH), (words, room))


def _pairs(values: Mapping[str, str], after: Mapping[str, str], width: int) -> list[Content]:
    """Run labelled values along lines, without breaking any."""
    rows: list[Content] = []
    for label, value in values.items():
        pair = text((f"{label} ", LABEL), becoming((value, "bold"), after.get(label)))
        if rows and rows[-1].cell_length + 2 + pair.cell_length <= width:
            rows[-1] = text(rows[-1], "  ", pair)
        else:
            rows.append(pair)
    return rows


def _large_figures(sheet: Sheet, after: Mapping[str, str], width: int) -> list[Content]:
    half = (width - 1) // 2
    blocks = [_large_figure(label, figure, after.get(label), half) for label, figure in sheet.figures.items()]
    pairs = [blocks[first : first + 2] for first in range(0, len(blocks), 2)]
    return _stacked([beside(*((block, half) for block in pair), gap=1) for pair in pairs], gaps=True)


def _large_figure(label: str, figure: Figure, after: str | None, width: int) -> list[Part]:
    if re.fullmatch(r"[+−-]?[0-9]{1,3}|d[0-9]([+−-][0-9])?", figure.value):
        top, middle, bottom = thin_numerals(figure.value)
    else:
        # A longer sum of dice would not fit.
        top, middle, bottom = text(), text((figure.value, "bold")), text()
    if after and middle.cell_length > _WIDEST_BESIDE_A_CHANGE:
        return [(label.upper(), LABEL), top, middle, bottom, becoming("", after, "→ ")]
    return [
        (label.upper(), LABEL),
        top,
        becoming(middle, after),
        bottom,
        *wrapped(text((figure.why, SUM)), width),
    ]


def _chances(sheet: Sheet, after: Mapping[str, str], width: int) -> list[Content]:
    rows = [heading("IN PLAY", width)]
    for label, chance in sheet.chances.items():
        number = becoming(whole_percent(chance), after.get(label))
        if label not in after and width >= _CHANCE_WORDS + 4:
            number = text(meter(chance, width - _CHANCE_WORDS, LABEL), cell(number, 5, right=True))
        rows.append(left_and_right(label, number, width))
    return rows


def _lists(lists: Mapping[str, Sequence[str]], width: int) -> list[Content]:
    rows = []
    for label, names in lists.items():
        if names:
            rows += wrapped(text((f"{label}: ", LABEL), ", ".join(names)), width)
    return rows


def _to_choose(left: Mapping[str, str], is_legal: bool, width: int) -> list[Content]:
    if not left:
        return [text(("✓ Ready to play", "$success"))] if is_legal else []
    rows = [left_and_right((f"○ {label}", LABEL), amount, width) for label, amount in left.items()]
    return [heading("STILL TO CHOOSE", width), *rows]
