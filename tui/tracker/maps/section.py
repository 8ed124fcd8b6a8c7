"""The GM's map as a titled section, for the side panel and the adventure's page."""

from textual.content import Content
from textual.geometry import Size

from engine.tracker.maps import shapes
from engine.tracker.maps.atlas import Chart, gm_map
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.art.look import Look
from tui.art.parts import SUM
from tui.tracker.board.section import Section
from tui.tracker.maps.painter import map_lines
from tui.tracker.maps.window import PARTY, largest_scale, size_of
from tui.widgets.paint import cell, text


class MapSection:
    """Paints the GM's map, and keeps the picture until something that it shows has changed."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        self._session = session
        self._last: tuple[tuple[Chart, Size, Look, str, bool], Section] | None = None

    def within(self, most: Size, look: Look, chosen: str = "", may_grow: bool = False) -> Section | None:
        """Fit the map and its key into `most`, around the `chosen` place. There may be no map."""
        chart = gm_map(self._session.table, self._session.game, chosen)
        if chart is None:
            return None
        wanted = (chart, most, look, chosen, may_grow)
        if self._last is None or self._last[0] != wanted:
            self._last = (wanted, _section(*wanted))
        return self._last[1]


def _section(chart: Chart, most: Size, look: Look, chosen: str, may_grow: bool) -> Section:
    room = Size(most.width, most.height - 1)
    whole = size_of(chart, largest_scale(chart, room) if may_grow else 1)
    size = Size(room.width, min(room.height, whole.height))
    rooms = chart.view["rooms"]
    seen = f"{sum(room['visited'] for room in rooms)} of {len(rooms)} seen"
    return Section(
        "MAP", seen, [*map_lines(chart, size, look, chosen, may_grow), cell(_key(chart), most.width)]
    )


def _key(chart: Chart) -> Content:
    """Explain the signs that this map uses."""
    floor = "".join(chart.view["rows"])
    signs = (
        (PARTY, "party", shapes.PRESENT in floor),
        ("╌╌", "unseen", shapes.UNSEEN in floor),
        (shapes.DOOR, "door", shapes.DOOR in floor),
        (shapes.SECRET_DOOR, "secret", shapes.SECRET_DOOR in floor),
        ("›", "leads to", any(note.text.startswith("›") for note in chart.notes)),
    )
    return text("  ").join(
        text((sign, "bold"), (f" {meaning}", SUM)) for sign, meaning, used in signs if used
    )
