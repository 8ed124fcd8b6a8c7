"""A whole place to scroll through: its text, then its hooks and exits."""

import re

from textual.content import Content
from textual.geometry import Size

from engine.tracker.adventure.parsed import Adventure, Place
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, LABEL, SUM, beside, heading
from tui.tracker.adventure import panel
from tui.tracker.adventure.choices import choice_lines
from tui.tracker.adventure.prose import MOST_PROSE, next_passage, prose
from tui.tracker.maps.section import MapSection
from tui.widgets.paint import text
from tui.widgets.scroller import Scroller

_MOST_HOOK_ROWS = 60
_LEAST_FOR_LISTS = 30
_GAP = 4
_LEAST_MAP_ROWS = 7
_TALL_PAGE = 34


class PlaceText(Scroller):
    DEFAULT_CSS = "PlaceText { width: 1fr; height: 100%; padding: 0 0 0 2; }"

    def __init__(self, session: Session[GmTable, TrackerContent], adventure: Adventure, place: Place) -> None:
        super().__init__()
        self._session = session
        self._outlooks = panel.Outlooks(session)
        self._adventure = adventure
        self._place = place
        self._sought = ""
        self._block_to_show: int | None = None
        self._map = MapSection(session)
        self.map_only = False
        self.fixed = 1

    def show(self, adventure: Adventure, place: Place) -> None:
        if place.name != self._place.name:
            self.first = 0
            self._sought = ""
        self._adventure = adventure
        self._place = place
        self.repaint()

    def show_block(self, index: int | None, sought: str = "") -> None:
        """Bring a block into view, and light up the words that were `sought`."""
        self.map_only = False
        self._block_to_show = index
        self._sought = sought
        self.repaint()

    def scroll_by(self, lines: int) -> None:
        self.scroll_lines(self.first + lines)
        self.repaint()

    def draw(self, size: Size) -> list[Content]:
        if self.map_only and (whole := self._map_lines(Size(size.width - 2, size.height - 1))):
            return [self._title(size.width - 2), *whole]
        place = self._place
        progress = self._session.table.progress
        visit = progress.at(place.name)
        is_here = place.name == progress.place
        width = min(MOST_PROSE, size.width - 2)
        to_read = next_passage(place, visit) if is_here else 0
        drawn, extents = prose(place.blocks, visit, width, brief=False, to_read=to_read)
        beside_width = min(MOST_PROSE, size.width - 2 - width - _GAP)
        is_wide = beside_width >= _LEAST_FOR_LISTS
        lists = self._lists(beside_width if is_wide else width)
        lines = [text(), *(drawn or [text(("The text has nothing here.", SUM))])]
        if not is_wide:
            lines += lists
        self.count = max(len(lines), len(lists))
        foot = self._map_at_foot(size)
        self.footer = len(foot)
        self._scroll_to_block(extents)
        shown = [self._lit(line) for line in lines[self.first : self.first + self.room]]
        if is_wide:
            # The lists stay in view as the text scrolls, unless they too are longer than the page.
            top = min(self.first, max(0, len(lists) - self.room))
            shown = beside((shown, width), (lists[top : top + self.room], beside_width), gap=_GAP)
        title_width = width + _GAP + beside_width if is_wide else width
        page = [self._title(title_width), *shown, *[text()] * self.room][: 1 + self.room]
        return self.with_bar([*page, *foot], size)

    def _map_at_foot(self, size: Size) -> list[Content]:
        """The map has the rows that the text leaves, and on a tall page it has some in any case."""
        rows = size.height - self.count - 2
        if size.height >= _TALL_PAGE:
            rows = max(rows, size.height * 2 // 5)
        lines = self._map_lines(Size(size.width - 2, rows)) if rows >= _LEAST_MAP_ROWS else []
        return [text(), *lines] if lines else []

    def _map_lines(self, most: Size) -> list[Content]:
        below_heading = Size(most.width, most.height - 1)
        section = self._map.within(below_heading, look_of(self), self._place.name, may_grow=True)
        return [heading(section.title, most.width, section.aside), *section.lines] if section else []

    def _scroll_to_block(self, extents: list[range]) -> None:
        first = self.first
        if self._block_to_show is not None and self._block_to_show < len(extents):
            extent = extents[self._block_to_show]
            if extent.start < first or extent.stop + 1 > first + self.room:
                first = extent.start
        self._block_to_show = None
        self.scroll_lines(first)

    def _title(self, width: int) -> Content:
        progress = self._session.table.progress
        if not self._place.name:
            state = text()
        elif self._place.name == progress.place:
            state = text(("@ the party is here", ACT_HERE))
        elif self._place.name in progress.visits:
            state = text(("✓ visited", LABEL))
        else:
            state = text(("not yet visited", SUM))
        title = panel.title_of(self._adventure, self._place)
        return heading(title.truncate(width - state.cell_length - 4, ellipsis=True), width, state)

    def _lists(self, width: int) -> list[Content]:
        place = self._place
        progress = self._session.table.progress
        lines = []
        if place.name == progress.place and (choices := choice_lines(self._session, width, _MOST_HOOK_ROWS)):
            lines += [text(), heading("CHOICES", width), *choices]
        if place.hooks:
            hooks = panel.hook_lines(
                place, progress.at(place.name), self._outlooks.of, width, _MOST_HOOK_ROWS
            )
            lines += [text(), heading("HOOKS", width), *hooks]
        if place.exits:
            lines += [text(), heading("EXITS", width), *panel.exit_marks(place, progress)]
        return lines

    def _lit(self, line: Content) -> Content:
        for word in self._sought.split():
            for found in re.finditer(re.escape(word), line.plain, re.IGNORECASE):
                line = line.stylize(f"reverse {ACT_HERE}", found.start(), found.end())
        return line
