"""A list under headings, which the cursor passes over."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content

from tui.art.parts import heading
from tui.widgets.rows import Rows


class Sections(Rows):
    """Its `cursor` and `count` are of lines, headings included. `selected` is the index of an entry."""

    def __init__(
        self, entry: Callable[[int, int], Content], empty: str = "", one_click: bool = False
    ) -> None:
        """`entry` paints from an entry's index and a width."""
        super().__init__(entry, empty=empty, one_click=one_click)
        self._lines: list[int | str] = []
        """For each line, an entry's index or a heading."""

    def show_entries(self, kinds: Sequence[str]) -> None:
        """Lists one entry for each of `kinds`, and selects the first. Each run of a kind gets a heading."""
        self._lines = []
        for index, kind in enumerate(kinds):
            if kind and (index == 0 or kind != kinds[index - 1]):
                self._lines.append(kind)
            self._lines.append(index)
        self.first = 0
        self.select(0)

    @property
    def selected(self) -> int:
        """The index of the entry under the cursor. The list must not be empty."""
        index = self._lines[self.cursor]
        assert isinstance(index, int)
        return index

    def select(self, index: int) -> None:
        self.show(len(self._lines), self._lines.index(index) if self._lines else 0)

    def _is_heading(self, line: int) -> bool:
        return 0 <= line < len(self._lines) and isinstance(self._lines[line], str)

    def action_move(self, by: int) -> None:
        line = max(0, min(self.cursor + by, self.count - 1))
        if self._is_heading(line):
            line += -1 if by < 0 and line > 0 else 1
        super().action_move(line - self.cursor)

    def _scroll_to_cursor(self, ahead: bool) -> None:
        super()._scroll_to_cursor(ahead)
        if self.first == self.cursor and self.room > 1 and self._is_heading(self.cursor - 1):
            self.scroll_lines(self.cursor - 1)

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place and self._is_heading(place.y + self.first):
            event.prevent_default()

    def _draw_row(self, index: int, width: int) -> Content:
        line = self._lines[index]
        if isinstance(line, str):
            return heading(line.upper(), width)
        return self._with_cursor(self._row(line, width - 2), index, width)
