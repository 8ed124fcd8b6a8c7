"""How each line of a sheet is drawn: as a main number, a tile or a row."""

import math
from collections.abc import Sequence

from textual.content import Content

from engine.tracker.views.sheet_line import Gauge, Odds, SheetLine
from tui.art.letters import Font, draw_letters, thin_numerals
from tui.art.look import Look
from tui.art.parts import (
    ACT_HERE,
    IDLE,
    LABEL,
    SUM,
    bar,
    beside,
    health_color,
    key_cap,
    meter,
    pips,
    tile,
    whole_percent,
)
from tui.art.picture import Picture
from tui.widgets.paint import Part, cell, left_and_right, short, text, wrapped

GUTTER = 2
"""The columns at the left of a row, where the cursor stands."""
SELECTED = f"bold reverse {ACT_HERE}"
SLOT_WIDTH = 12
_MOST_PIPS = 12
_METER_WIDTH = 15
_LONGEST_THIN_FIGURE = 4


def cursor(selected: bool) -> Content:
    return text(("▶ ", f"bold {ACT_HERE}") if selected else "  ")


def gauge_bar(gauge: Gauge, width: int) -> Content:
    """Draw a gauge in at most `width` columns, with a cell for each point if there is room."""
    cells = min(width, gauge.most)
    match gauge.kind:
        case "health":
            return bar(gauge.value, gauge.most, cells, health_color(gauge.value, gauge.most))
        case "magic":
            return bar(gauge.value, gauge.most, cells, "$primary")
        case "score":
            return _score_bar(gauge, cells)
        case _ if gauge.most > min(width, _MOST_PIPS):
            return bar(gauge.value, gauge.most, min(cells, _MOST_PIPS), LABEL)
        case "level":
            dots = pips(gauge.value, gauge.most)
            if 2 * gauge.most > width:
                return dots
            return Content(" ").join(dots[index] for index in range(gauge.most))
        case "slots":
            full = min(gauge.value, gauge.most)
            return text(("◆" * full, "$primary"), ("◇" * (gauge.most - full), IDLE))


def _score_bar(gauge: Gauge, cells: int) -> Content:
    """Draw what is left of a score, then its fatigue as hollow squares and its damage as crosses."""

    def share(points: int) -> int:
        return max(0, math.ceil(points * cells / max(gauge.most, 1)))

    damage = min(share(gauge.damage), cells)
    fatigue = min(share(gauge.fatigue), cells - damage)
    full = min(share(gauge.value), cells - damage - fatigue)
    gone = cells - full - fatigue - damage
    return text(
        ("■" * full, LABEL), ("□" * fatigue, "$secondary"), ("×" * damage, "$error"), ("·" * gone, IDLE)
    )


def chance_meter(line: SheetLine, width: int) -> Content:
    """Draw a line's chance as a meter and a percentage, in exactly `width` columns."""
    return text(meter(line.chance or 0, width - 5, LABEL), cell(whole_percent(line.chance), 5, right=True))


def odds_rows(odds: Odds, width: int) -> list[Content]:
    width = min(width, 48)
    names_width = min(max((text(name).cell_length for name, _ in odds.chances), default=0), width - 10)
    meter_width = width - names_width - 6
    rows = wrapped(text((odds.title, LABEL)), width)
    for name, chance in odds.chances:
        figure = cell((whole_percent(chance), "bold"), 5, right=True)
        rows.append(text(cell(name, names_width), " ", meter(chance or 0, meter_width, "$primary"), figure))
    return rows


def _label(line: SheetLine, style: str, selected: bool) -> Content:
    return text((line.label.upper(), SELECTED if selected else style))


# The top of the sheet.


def headline(line: SheetLine, width: int, selected: bool) -> list[Content]:
    """Draw a main number in five rows: its label, thin numerals with any bar, and its caption."""
    style = ACT_HERE if selected else ""
    if 0 < len(line.figure) <= _LONGEST_THIN_FIGURE:
        numerals = thin_numerals(line.figure, style)
    else:
        numerals = [text(), text((line.figure or line.value, f"bold {style}")), text()]
    room = width - GUTTER - numerals[1].cell_length - 1
    if line.gauge and room > 1:
        numerals[1] = text(numerals[1], " ", gauge_bar(line.gauge, room))
    rest: list[Part] = [*numerals, (line.caption, LABEL)]
    return [text(cursor(selected), _label(line, LABEL, selected)), *(text("  ", row) for row in rest)]


def small_headline(line: SheetLine, width: int, selected: bool) -> list[Content]:
    """Draw a main number in two rows."""
    value = text("  ", (line.value, "bold"), " ")
    if line.gauge:
        value += gauge_bar(line.gauge, max(0, width - value.cell_length))
    elif line.figure:
        value += text((line.caption, LABEL))
    return [text(cursor(selected), _label(line, LABEL, selected)), value]


def progress(line: SheetLine, width: int, selected: bool) -> list[Content]:
    words = text(cursor(selected), (line.caption, SELECTED if selected else LABEL), " ", line.value, " ")
    room = min(width - words.cell_length, 14)
    if line.gauge and room > 2:
        words += meter(min(1, line.gauge.value / max(line.gauge.most, 1)), room, LABEL)
    return [words]


# Tiles.


def large_tile(
    line: SheetLine, width: int, below: Sequence[Content], look: Look, selected: bool
) -> list[Content]:
    """Draw a tile with a large figure, a bar, and more rows under that."""
    inner = width - 4
    body = [*_large_figure(line, inner, look, selected), _tile_bar(line, inner), *below]
    return _framed(line, body, width, selected)


def small_tile(line: SheetLine, width: int, selected: bool) -> list[Content]:
    inner = width - 4
    figure = text((line.figure, "bold"))
    if line.gauge and line.gauge.kind == "score":
        figure += text((f"/{line.gauge.most}", LABEL))
    aside = key_cap(line.badge) if line.badge else text((_usual_case(line), LABEL))
    return _framed(line, [left_and_right(figure, aside, inner), _tile_bar(line, inner)], width, selected)


def _usual_case(line: SheetLine) -> str:
    """Word a tile's chance, unless its bar shows that."""
    if line.gauge and line.chance is not None:
        return f"{whole_percent(line.chance)} {line.remarks[0]}"
    return ""


def _framed(line: SheetLine, body: Sequence[Part], width: int, selected: bool) -> list[Content]:
    return tile(body, width, title=_label(line, "bold", selected), border=ACT_HERE if selected else IDLE)


def _large_figure(line: SheetLine, width: int, look: Look, selected: bool) -> list[Content]:
    badge = key_cap(line.badge) if line.badge else text()
    room = width - badge.cell_length
    pixels_wide = Font.SMALL.width_of(line.figure)
    if look.pixels and pixels_wide and pixels_wide <= room:
        picture = Picture(pixels_wide, Font.SMALL.rows)
        # One pixel down, it stands clear of the tile's title.
        draw_letters(
            picture, 0, 1, line.figure, Font.SMALL, look.shading("accent" if selected else "foreground")
        )
        top, middle, bottom = picture.lines()
    elif line.figure.lstrip("+-").isdecimal() and 3 * len(line.figure) <= room:
        top, middle, bottom = thin_numerals(line.figure)
    else:
        top, middle, bottom = text(), text((line.figure, "bold")), text()
    if line.gauge and line.gauge.kind == "score":
        bottom = text(bottom, (f" /{line.gauge.most}", LABEL))
    return [top, text(cell(middle, room), badge), bottom]


def _tile_bar(line: SheetLine, width: int) -> Content:
    if line.gauge:
        return gauge_bar(line.gauge, width)
    return text() if line.chance is None else chance_meter(line, width)


def tile_remarks(line: SheetLine, width: int, rows: int) -> list[Content]:
    remarks = list(line.remarks)
    if len(remarks) > rows:
        remarks[rows - 1 :] = [", ".join(remarks[rows - 1 :])]
    drawn = [text((remark, LABEL)) for remark in remarks]
    if line.gauge and (line.gauge.damage or line.gauge.fatigue):
        drawn[0] = text((remarks[0], "$error" if line.gauge.damage else "$secondary"))
    if line.gauge and line.chance is not None:
        drawn[0] = text((f"{remarks[0]} ", LABEL), chance_meter(line, max(6, width - len(remarks[0]) - 1)))
    return drawn + [text()] * (rows - len(drawn))


def tile_foot(line: SheetLine, width: int, ruled: bool, selected: bool) -> list[Content]:
    """Draw the lower part of a tile, which takes the place of its bottom edge."""
    value = line.value if line.chance is None else whole_percent(line.chance)
    row = left_and_right((line.caption, SELECTED if selected else LABEL), (value, "bold"), width - 4)
    border = ACT_HERE if selected else IDLE
    _, middle, bottom = tile([row], width, border=border)
    rule = text((f"├{'─' * (width - 2)}┤", border))
    return [rule, middle, bottom] if ruled else [middle, bottom]


# Rows.


def row(line: SheetLine, width: int, selected: bool) -> Content:
    """Draw a listed line: its label and caption, and at the right its value, gauge and chance."""
    room = width - GUTTER
    end = _row_end(line, room)
    style = "bold" if line.chance is not None or line.remarks else ""
    start = text((line.label, SELECTED if selected else style))
    spare = room - start.cell_length - end.cell_length - 3
    if line.caption and spare >= min(len(line.caption), 10):
        start = text(start, "  ", (short(line.caption, spare), SUM))
    return _with_cursor(left_and_right(start, end, room), selected)


def minor_row(line: SheetLine, width: int, selected: bool) -> Content:
    label = (line.label, SELECTED if selected else LABEL)
    if line.chance is not None:
        return _with_cursor(
            left_and_right(label, (whole_percent(line.chance), SUM), width - GUTTER), selected
        )
    return _with_cursor(cell(text(label, " ", (line.value, "bold")), width - GUTTER), selected)


def _with_cursor(content: Content, selected: bool) -> Content:
    if selected:
        content = content.stylize_before("on $panel")
    return text(cursor(selected), content)


def _row_end(line: SheetLine, room: int) -> Content:
    value = line.value if line.brief is None else line.brief
    parts = [text((short(value, room // 2), "bold" if line.figure else ""))] if value else []
    if line.gauge:
        parts.append(gauge_bar(line.gauge, _MOST_PIPS))
    # A name comes before a meter.
    has_room = room >= 44 and text(line.label, *parts).cell_length + _METER_WIDTH + 3 <= room
    if line.chance is not None and (line.gauge or not has_room):
        parts.append(cell(whole_percent(line.chance), 4, right=True))
    elif line.chance is not None:
        parts.append(chance_meter(line, _METER_WIDTH))
    return Content("  ").join(parts)


def remark_rows(line: SheetLine, width: int) -> list[Content]:
    """Draw the first two rows of what a listed line does."""
    words = " ".join(" ".join(line.remarks).split())
    if not words:
        return []
    room = min(width - GUTTER - 2, 72)
    rows = wrapped(text((words, SUM)), room)
    if len(rows) > 2:
        rows = [rows[0], cell(text(rows[1].rstrip(), ("…", SUM)), room)]
    return [text("    ", row) for row in rows]


def slots_fit(line: SheetLine, width: int) -> bool:
    return bool(line.slots and line.gauge and line.gauge.most * SLOT_WIDTH <= width)


def slot_boxes(line: SheetLine) -> list[Content]:
    """Draw a box for each slot, with the name of what it holds."""
    assert line.gauge
    boxes = []
    for name in line.slots:
        rows = wrapped(text((name, "bold")), SLOT_WIDTH - 4)
        body = [*rows, text()][:2]
        boxes.append(tile(body, SLOT_WIDTH, title=("◆", "$primary"), border="$primary"))
    free = tile([("free", SUM), ""], SLOT_WIDTH, title=("◇", SUM))
    boxes += [free] * (line.gauge.most - len(boxes))
    return beside(*((box, SLOT_WIDTH) for box in boxes), gap=0)
