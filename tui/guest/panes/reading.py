"""The tabs that are only looked at: the log, the story and the map."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from engine.core.seat_view import Map, SeatView
from engine.tracker.maps.atlas import Chart
from engine.tracker.maps.shapes import MapView, RoomView
from tui.art.look import look_of
from tui.art.parts import LABEL, STORY, heading
from tui.guest.panes.pane import Drawing, Pane, Reading
from tui.guest.parts import log_lines
from tui.tracker.maps.painter import map_lines
from tui.widgets.paint import text, wrapped

_WIDEST_PROSE = 72
_KINDS = {"passage": "read aloud", "handout": "handout", "thread": "still open"}


class LogPane(Pane):
    TITLE = "Log"
    SHOWS_OUTCOMES = True

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        self._reading = Reading(self._paint, follows=True)

    def compose(self) -> ComposeResult:
        yield self._reading

    def has_news(self, before: SeatView) -> bool:
        spoken = [
            row for row in self.view.log if row.tone in ("talk", "whisper") and row.by != self.view.seat
        ]
        return bool(spoken) and spoken[-1] not in before.log

    def move(self, by: int) -> None:
        self._reading.move(by)

    def _paint(self, width: int) -> list[Content]:
        return log_lines(self.view.log, width) or [text(("Nothing has happened yet.", LABEL))]


class StoryPane(Pane):
    TITLE = "Story"

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        self._reading = Reading(self._paint)

    def compose(self) -> ComposeResult:
        yield self._reading

    def has_news(self, before: SeatView) -> bool:
        return any(paper not in before.papers for paper in self.view.papers)

    def move(self, by: int) -> None:
        self._reading.move(by)

    def _paint(self, width: int) -> list[Content]:
        width = min(width, _WIDEST_PROSE)
        rows = []
        for paper in self.view.papers:
            rows.append(heading(text((paper.title, "bold")), width, _KINDS[paper.kind]))
            style = "$foreground" if paper.kind == "thread" else STORY
            rows += [*wrapped(text((paper.text, style)), width), text()]
        return rows or [text(("What the GM reads aloud or hands out will be here.", LABEL))]


def chart_of(seen: Map) -> Chart:
    rooms = [
        RoomView(
            name=f"{place} {room.title}",
            number="",
            title=room.title,
            x=room.x,
            y=room.y,
            width=room.width,
            visited=True,
            here=room.here,
        )
        for place, room in enumerate(seen.rooms)
    ]
    return Chart(MapView(rows=list(seen.rows), rooms=rooms))


class MapPane(Pane):
    TITLE = "Map"

    def compose(self) -> ComposeResult:
        yield Drawing(self._paint, "map")

    def is_offered(self) -> bool:
        return self.view.map is not None

    def has_news(self, before: SeatView) -> bool:
        return self.view.map != before.map

    def heading(self) -> str:
        return self.view.place or self.view.heading

    def _paint(self, size: Size) -> list[Content]:
        seen = self.view.map
        return map_lines(chart_of(seen), size, look_of(self), may_grow=True) if seen else []
