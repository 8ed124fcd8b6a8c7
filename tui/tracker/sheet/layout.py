"""Where each line of a sheet goes. Nothing is drawn until it is in view, so a long sheet costs little."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region, Size

from engine.tracker.views.sheet_line import Place, SheetLine
from tui.art.letters import Font, fitting_font
from tui.art.look import Look, Role
from tui.art.parts import LABEL, beside, heading
from tui.art.portraits import Likeness, portrait
from tui.tracker.sheet import parts
from tui.tracker.sheet.parts import GUTTER, SELECTED
from tui.widgets.paint import short, text

_PORTRAIT_WIDTH = 14
_PORTRAIT_ROWS = 6
_HEADLINE_WIDTH = 13
_GAUGE_WIDTH = 3
"""The extra room of a main number that has a bar."""
_LEAST_NAME_WIDTH = 24
_MOST_NAME_WIDTH = 60
_LEAST_COLUMN_WIDTH = 38
_WIDE_COLUMN = 48
_MINOR_WIDTH = 21
_LEAST_SPARE_ROWS = 6
_LEAST_ODDS_WIDTH = 22
_GRAND = Size(130, 52)
"""From this size on, the portrait and the name are twice as large."""
_TOP = "top"
_TILES = "tiles"


class Subject(NamedTuple):
    """Whom a sheet is about, and all its lines."""

    name: str
    likeness: Likeness
    lines: Sequence[SheetLine]


class Block(NamedTuple):
    """A part of the sheet. One that has a `line` can be selected, and `paint` is told whether it is."""

    region: Region
    paint: Callable[[bool], list[Content]]
    line: SheetLine | None = None
    group: str = ""
    """What Tab moves between."""


class Layout:
    """The blocks of a sheet, in reading order.

    A `roomy` one has the portrait and the large figures. An `unfolded` one has chances under its lines.
    """

    def __init__(
        self,
        subject: Subject,
        width: int,
        look: Look,
        roomy: bool,
        *,
        grand: bool = False,
        unfolded: bool = False,
    ) -> None:
        self._subject = subject
        self._width = width
        self._look = look
        self._roomy = roomy
        self._unfolded = unfolded
        self.blocks: list[Block] = []
        if grand:
            self._add_grand_top()
        elif roomy:
            self._add_large_top()
        else:
            self._add_small_top()
        self._add_tiles()
        self._add_sections()

    @property
    def height(self) -> int:
        return max((block.region.bottom for block in self.blocks), default=0)

    @property
    def _next_row(self) -> int:
        """The row at which the next part starts, after a blank one if there is room."""
        return self.height + 1 if self._roomy else self.height

    def _lines_at(self, *places: Place) -> list[SheetLine]:
        return [line for line in self._subject.lines if line.place in places]

    def _add_grand_top(self) -> None:
        """Put the portrait at the left, and beside it the name above the main numbers."""
        (title,) = self._lines_at("title")
        name_x = 2 * _PORTRAIT_WIDTH + GUTTER + 1
        room = self._width - name_x - GUTTER
        name_rows = Font.HUGE.rows

        def paint(selected: bool) -> list[Content]:
            name = self._look.large_words(self._subject.name, room, _name_color(selected), Font.HUGE)
            words = [*[text()] * (name_rows - len(name)), *name, text(), text((title.caption, "bold"))]
            return _titled(portrait(self._subject.likeness, 2), 2 * _PORTRAIT_WIDTH, words, room, selected)

        self.blocks.append(Block(Region(0, 1, self._width, 2 * _PORTRAIT_ROWS), paint, title, _TOP))
        for line in self._lines_at("progress"):
            region = Region(name_x + room // 2, 2 + name_rows, room // 2, 1)
            self.blocks.append(Block(region, partial(parts.progress, line, region.width), line, _TOP))
        self._add_headlines(name_x, 4 + name_rows, 5, parts.headline)

    def _add_large_top(self) -> None:
        headlines = self._lines_at("headline")
        name_x = GUTTER + _PORTRAIT_WIDTH + 1
        name_width = self._width - name_x - sum(map(_headline_width, headlines))
        name_width = min(name_width, _MOST_NAME_WIDTH)
        whole_width = self._width - name_x
        # The main numbers move down if only that lets the name have big letters.
        gains_by_room = self._name_is_large(whole_width) and not self._name_is_large(name_width)
        in_one_row = name_width >= _LEAST_NAME_WIDTH and not gains_by_room
        if not in_one_row:
            name_width = whole_width

        (title,) = self._lines_at("title")
        region = Region(0, 1, name_x + name_width, _PORTRAIT_ROWS)
        self.blocks.append(Block(region, partial(self._paint_title, title, name_width), title, _TOP))
        for line in self._lines_at("progress"):
            region = Region(name_x, _PORTRAIT_ROWS, name_width, 1)
            self.blocks.append(Block(region, partial(parts.progress, line, name_width), line, _TOP))

        if in_one_row:
            self._add_headlines(name_x + name_width, 1, 5, parts.headline)
        else:
            self._add_headlines(0, self._next_row, 5, parts.headline)

    def _name_is_large(self, width: int) -> bool:
        return self._look.pixels and fitting_font(self._subject.name, width - GUTTER - 1) is not None

    def _paint_title(self, line: SheetLine, name_width: int, selected: bool) -> list[Content]:
        room = name_width - GUTTER - 1
        name = self._look.large_words(self._subject.name, room, _name_color(selected))
        words = [*[text()] * (4 - len(name)), *name, text((line.caption, "bold"))]
        return _titled(self._look.portrait(self._subject.likeness), _PORTRAIT_WIDTH, words, room, selected)

    def _add_small_top(self) -> None:
        (title,) = self._lines_at("title")
        width = self._width * 2 // 3

        def paint(selected: bool) -> list[Content]:
            name = (short(self._subject.name, 30), SELECTED if selected else "bold $secondary")
            return [text(parts.cursor(selected), name, "  ", (title.caption, LABEL))]

        self.blocks.append(Block(Region(0, 0, width, 1), paint, title, _TOP))
        for line in self._lines_at("progress"):
            region = Region(width, 0, self._width - width, 1)
            self.blocks.append(Block(region, partial(parts.progress, line, region.width), line, _TOP))
        self._add_headlines(0, 1, 2, parts.small_headline)

    def _add_headlines(
        self, x: int, y: int, rows: int, paint: Callable[[SheetLine, int, bool], list[Content]]
    ) -> None:
        headlines = self._lines_at("headline")
        spare = (self._width - x - sum(map(_headline_width, headlines))) // len(headlines)
        for line in headlines:
            width = _headline_width(line) + spare
            self.blocks.append(Block(Region(x, y, width, rows), partial(paint, line, width), line, _TOP))
            x += width

    def _add_tiles(self) -> None:
        tiles = self._lines_at("tile")
        feet = self._lines_at("tile foot")
        y = self._next_row
        gap = 1 if self._width // len(tiles) > 16 else 0
        edges = [1 + index * (self._width - 1 + gap) // len(tiles) for index in range(len(tiles) + 1)]
        widths = [right - left - gap for left, right in pairwise(edges)]
        remarks = min(2, max(len(line.remarks) for line in tiles))
        belows = [
            self._under_tile(line, width - 4, remarks) for line, width in zip(tiles, widths, strict=True)
        ]
        most_below = max(map(len, belows))
        rows = 6 + most_below if self._roomy else 4
        for index, line in enumerate(tiles):
            x = edges[index]
            width = widths[index]
            if self._roomy:
                below = belows[index] + [text()] * (most_below - len(belows[index]))
                paint = partial(parts.large_tile, line, width, below, self._look)
            else:
                paint = partial(parts.small_tile, line, width)
            if index < len(feet):
                self.blocks.append(Block(Region(x, y, width, rows - 1), paint, line, _TILES))
                region = Region(x, y + rows - 1, width, 3 if self._roomy else 2)
                paint_foot = partial(parts.tile_foot, feet[index], width, self._roomy)
                self.blocks.append(Block(region, paint_foot, feet[index], _TILES))
            else:
                self.blocks.append(Block(Region(x, y, width, rows), paint, line, _TILES))

    def _under_tile(self, line: SheetLine, width: int, remarks: int) -> list[Content]:
        rows = parts.tile_remarks(line, width, remarks)
        if self._unfolded and width >= _LEAST_ODDS_WIDTH:
            for odds in line.odds()[-1:]:
                rows += [text(), *parts.odds_rows(odds, width)]
        return rows

    def _add_sections(self) -> None:
        by_section: dict[str, list[SheetLine]] = {}
        for line in self._lines_at("list", "minor"):
            by_section.setdefault(line.section, []).append(line)
        count = max(self._width // _WIDE_COLUMN, min(2, self._width // _LEAST_COLUMN_WIDTH), 1)
        step = self._width // count
        sections = [self._section(title, lines, step - 1) for title, lines in by_section.items()]
        heights = [section[-1].region.bottom + 1 for section in sections]

        top = self._next_row
        bottoms = [top] * count
        for section, height, column in zip(sections, heights, _columns_for(heights, count), strict=True):
            offset = (column * step, bottoms[column])
            self.blocks += [block._replace(region=block.region.translate(offset)) for block in section]
            bottoms[column] += height

    def _section(self, title: str, lines: list[SheetLine], width: int) -> list[Block]:
        """Lay out one section from the top left corner. Minor lines come last, and side by side."""
        legend = next((line.legend for line in lines if line.legend), "")
        head = [text("  ", heading(title.upper(), width - GUTTER, legend))]
        blocks = [Block(Region(0, 0, width, 1), lambda _: head)]
        for line in lines:
            if line.place == "list":
                blocks.append(self._listed(line, blocks[-1].region.bottom, width))

        minor = [line for line in lines if line.place == "minor"]
        across = max(1, width // _MINOR_WIDTH)
        minor_width = width // across
        rows = -(-len(minor) // across)
        top = blocks[-1].region.bottom
        for index, line in enumerate(minor):
            column, down = divmod(index, rows)
            region = Region(column * minor_width, top + down, minor_width, 1)
            blocks.append(Block(region, partial(_paint_minor, line, minor_width), line, title))
        # An empty block marks the foot, since the last minor line may stand higher.
        return [*blocks, Block(Region(0, top + rows, 0, 0), lambda _: [])]

    def _listed(self, line: SheetLine, y: int, width: int) -> Block:
        below = []
        if self._roomy:
            below = parts.remark_rows(line, width)
            if parts.slots_fit(line, width - 1):
                below += [text(" ", row) for row in parts.slot_boxes(line)]
        if self._unfolded and not line.remarks:
            for odds in line.odds()[:1]:
                below += [text("    ", row) for row in parts.odds_rows(odds, width - 4)]

        def paint(selected: bool) -> list[Content]:
            return [parts.row(line, width, selected), *below]

        return Block(Region(0, y, width, 1 + len(below)), paint, line, line.section)


def fitting_layout(subject: Subject, size: Size, look: Look, roomy: bool) -> Layout:
    """Lay a sheet out for the room there is. One with room to spare shows its chances in place."""
    grand = look.pixels and size.width >= _GRAND.width and size.height >= _GRAND.height
    layout = Layout(subject, size.width, look, roomy, grand=grand)
    if roomy and layout.height + _LEAST_SPARE_ROWS <= size.height:
        unfolded = Layout(subject, size.width, look, roomy, grand=grand, unfolded=True)
        if unfolded.height <= size.height:
            return unfolded
    return layout


def _name_color(selected: bool) -> Role:
    return "accent" if selected else "secondary"


def _titled(
    face: Sequence[Content], face_width: int, words: Sequence[Content], width: int, selected: bool
) -> list[Content]:
    """Set a face and the words about it side by side, after the cursor."""
    marks = [text(), text(), parts.cursor(selected)]
    return beside((marks, GUTTER), (face, face_width + 1 + GUTTER), (words, width), gap=0)


def _paint_minor(line: SheetLine, width: int, selected: bool) -> list[Content]:
    return [parts.minor_row(line, width, selected)]


def _headline_width(line: SheetLine) -> int:
    return _HEADLINE_WIDTH + _GAUGE_WIDTH if line.gauge else _HEADLINE_WIDTH


def _columns_for(heights: list[int], count: int) -> list[int]:
    """Give each section a column, keeping their order, so that the tallest column is as short as can be."""
    most = max(heights, default=0)
    while True:
        columns = []
        column = 0
        used = 0
        for height in heights:
            if used + height > most:
                column += 1
                used = 0
            columns.append(column)
            used += height
        if column < count:
            return columns
        most += 1
