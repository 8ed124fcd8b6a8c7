"""The container that lays out the panels of the GM's table."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, DockArrangeResult, Layout, WidgetPlacement
from textual.strip import Strip
from textual.widget import Widget

from tui.tracker.board.room import Places
from tui.widgets.boxes import Unscrolled, blank_lines


class PanelWidgets(NamedTuple):
    """A widget for each of `Places`, in the same order."""

    order: Widget
    card: Widget
    log: Widget
    target_card: Widget
    due_line: Widget
    side: Widget


class _Placing(Layout):
    """No layout of Textual's can move the log from below the card to a column of its own."""

    name = "placing"

    def __init__(self, place: Callable[[Size], Places]) -> None:
        self._place = place
        self.size = Size()
        self.places: Places | None = None

    def place_in(self, size: Size) -> Places:
        self.size = size
        self.places = self._place(size)
        return self.places

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, child)
            for region, child in zip(self.place_in(size), children, strict=False)
            if region.area
        ]

    @property
    def is_outdated(self) -> bool:
        return self.places is not None and self.places != self._place(self.size)


class Panels(Unscrolled):
    DEFAULT_CSS = "Panels { height: 1fr; }"
    BLANK = True

    def __init__(self, widgets: PanelWidgets, place: Callable[[Size], Places]) -> None:
        self._placing = _Placing(place)
        self._widgets = widgets
        super().__init__(*widgets)

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop)

    @property
    def layout(self) -> Layout:
        return self._placing

    def arrange(self, size: Size, optimal: bool = False) -> DockArrangeResult:
        arranged = super().arrange(size, optimal)
        if size != self._placing.size:
            # Textual has reused what it kept from an earlier time at this size, without asking the layout.
            self._placing.place_in(size)
            self._arrange_afresh()
        return arranged

    def _arrange_afresh(self) -> None:
        # Textual arranges a container afresh only when one of its children asks.
        self._widgets.card.refresh(layout=True)

    def is_placed(self, panel: Widget) -> bool:
        """Whether a panel has a place. Asking one without for its size has Textual map the whole screen."""
        places = self._placing.places
        return places is not None and bool(places[self._widgets.index(panel)].area)

    def rearrange(self) -> bool:
        """Lay the panels out again, but only if any has to move. Say whether one had to."""
        if not self._placing.is_outdated:
            return False
        self._arrange_afresh()
        return True
