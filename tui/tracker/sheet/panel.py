"""The panel that explains one line of a sheet: where it comes from, what it does, and what can be done."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Size

from engine.core.check import total
from engine.tracker.views.sheet_line import SheetLine, Working
from engine.tracker.views.sheet_paper import working_in_words
from tui.art.look import Look, look_of
from tui.art.parts import ACT_HERE, LABEL, SUM, beside, heading, key_cap, signed, whole_percent
from tui.screen import TALL
from tui.tracker.sheet.parts import odds_rows
from tui.widgets.canvas import Canvas
from tui.widgets.paint import KEY, cell, clickable, hanging, short, text, wrapped

_MOST_PROSE = 72
_WIDTH_FOR_COLUMNS = 70
_MORE = clickable(text(("… ", SUM), ("space", KEY), (" for more", SUM)), "screen.explain")


class SheetPanel(Canvas):
    """Explains the selected line, in one column beside the sheet or in up to three under it."""

    def __init__(self, selected: Callable[[], SheetLine]) -> None:
        super().__init__()
        self._selected = selected

    def draw(self, size: Size) -> list[Content]:
        line = self._selected()
        if size.width >= _WIDTH_FOR_COLUMNS:
            return _across(line, size)
        return _down(line, size, look_of(self), roomy=self.app.size.height >= TALL)


def whole_explanation(line: SheetLine, width: int) -> list[Content]:
    """Explain a line at whatever length it takes."""
    return _stacked(_title(line, width), _origin(line, width), _effect(line, width), _offers(line, width))


def _down(line: SheetLine, size: Size, look: Look, roomy: bool) -> list[Content]:
    width = size.width
    middle = _stacked(_origin(line, width), _effect(line, width))
    offers = _cut(_offers(line, width), max(size.height // 3, size.height - len(middle) - 4))
    title = _title(line, width)
    if roomy:
        large = [text(), *_large_title(line, width, look)]
        has_room = len(_stacked(large, middle, offers)) <= size.height
        title = large if has_room else [text(), *title]
    room = size.height - len(_stacked(title, offers)) - 1
    return _stacked(title, _cut(middle, room), offers)


def _across(line: SheetLine, size: Size) -> list[Content]:
    side_width = size.width * 2 // 7
    origin = _origin(line, side_width, brief=True)
    offers = _offers(line, side_width)
    sides = [rows for rows in (origin, offers) if rows]
    middle_width = size.width - len(sides) * (side_width + 2)
    columns = [(origin, side_width), (_brief_effect(line, middle_width), middle_width), (offers, side_width)]
    filled = [(_cut(rows, size.height - 1), width) for rows, width in columns if rows]
    return [*_title(line, size.width)[:1], *beside(*filled)]


def _cut(rows: list[Content], most: int) -> list[Content]:
    if len(rows) > most:
        rows = [row for row in rows if row.plain]
    return rows if len(rows) <= most else [*rows[: max(0, most - 1)], _MORE]


def _stacked(*sections: list[Content]) -> list[Content]:
    """Put sections one under another, with a blank row between those that have anything."""
    rows: list[Content] = []
    for section in sections:
        if rows and section:
            rows.append(text())
        rows += section
    return rows


def _name(line: SheetLine) -> Content:
    # A note's label is all of its text, which follows as it was written.
    return text((short(line.label, 50).upper(), f"bold {ACT_HERE}"))


def _title(line: SheetLine, width: int) -> list[Content]:
    return wrapped(text(_name(line), "  ", (line.value, "bold")), width)


def _large_title(line: SheetLine, width: int, look: Look) -> list[Content]:
    figure = look.large_words(line.figure, width * 2 // 3, "accent")
    if len(figure) == 1:
        return _title(line, width)
    figure_width = figure[0].cell_length
    room = width - figure_width - 3
    words = [text(), *wrapped(text((_beside_figure(line), LABEL)), room)[:3]]
    return [_name(line), text(), *beside((figure, figure_width), (words, room), gap=3)]


def _beside_figure(line: SheetLine) -> str:
    if line.place in ("headline", "tile") and line.caption:
        return line.caption
    if line.legend and line.chance is not None:
        return f"{whole_percent(line.chance)}\n{line.legend}"
    return "" if line.value == line.figure else line.value


def _prose(words: str, width: int) -> list[Content]:
    return wrapped(text(words.strip()), min(width, _MOST_PROSE)) if words.strip() else []


def _origin(line: SheetLine, width: int, brief: bool = False) -> list[Content]:
    rows = _prose(line.origin, width)
    for working in line.workings:
        if brief and working.dice:
            rows += _prose(working_in_words(working), width)
        else:
            rows = _stacked(rows, _working(working, width))
    if not rows and line.workings and line.figure:
        rows = [text(("Nothing adds to it.", LABEL))]
    return [heading("WHERE IT COMES FROM", width), *rows] if rows else []


def _working(working: Working, width: int) -> list[Content]:
    """Set out a sum in a column, with its total if it has several terms and no dice."""
    terms = list(working.terms)
    if working.dice:
        entries = [(working.dice, "")]
    elif terms:
        base = terms.pop(0)
        entries = [(str(base.value).replace("-", "−"), base.name)]
    else:
        return []
    entries += [(signed(term.value), term.name) for term in terms if term.value]
    margin = min(max(3, *(len(number) for number, _ in entries)), width // 2)

    rows = wrapped(text((working.title, LABEL)), width) if working.title else []
    for number, name in entries:
        rows += hanging(text(cell((number, "bold"), margin, right=True), "  "), name, width)
    if len(entries) > 1 and not working.dice:
        result = str(total(working.terms)).replace("-", "−")
        rows.append(
            text(
                cell((result, f"bold {ACT_HERE}"), max(margin, len(result)), right=True), ("  in all", LABEL)
            )
        )
    return rows


def _effect(line: SheetLine, width: int) -> list[Content]:
    rows = _stacked(_prose(line.about, width), *(odds_rows(odds, width) for odds in line.odds()))
    return [heading("WHAT IT DOES", width), *rows] if rows else []


def _brief_effect(line: SheetLine, width: int) -> list[Content]:
    """Say what a line does in few rows, with its chances run together."""
    rows = _prose(line.about, width)
    for odds in line.odds():
        chances = [text(f"{name} ", (whole_percent(chance), "bold")) for name, chance in odds.chances]
        rows += wrapped(text((f"{odds.title} ", LABEL), Content(", ").join(chances)), width)
    return [heading("WHAT IT DOES", width), *rows] if rows else []


def _offers(line: SheetLine, width: int) -> list[Content]:
    if not line.offers:
        return []
    rows = [heading("DO", width, key_cap("enter"))]
    for index, offer in enumerate(line.offers):
        rows += [clickable(row, f"screen.offer({index})") for row in hanging(("› ", KEY), offer.title, width)]
    return rows
