"""The map on the players' screen. It is painted from the data of `show players` alone."""

from textual.content import Content
from textual.geometry import Size

from engine.tracker.maps.shapes import MapView
from tui.art.look import look_of
from tui.widgets.canvas import Canvas

_LEAST_FLOOR_ROWS = 3


def rows_wanted(view: MapView, most: Size) -> int:
    """Return the rows of the whole map with its walls, at double size if that fits in `most`."""
    rows, columns = len(view["rows"]), len(view["rows"][0])
    if 2 * rows + 2 <= most.height and 2 * columns + 2 <= most.width:
        return 2 * rows + 2
    return max(rows, _LEAST_FLOOR_ROWS) + 2


class PlayersMap(Canvas):
    """The widget for the players' map, which takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self._view: MapView | None = None
        self.display = False

    def show(self, view: MapView | None) -> None:
        self._view = view
        self.display = view is not None
        self.refresh()

    def draw(self, size: Size) -> list[Content]:
        if self._view is None:
            return []
        # Most tables have no map, and open sooner without these.
        from engine.tracker.maps.atlas import Chart
        from tui.tracker.maps.painter import map_lines

        return map_lines(Chart(self._view), size, look_of(self), may_grow=True)
