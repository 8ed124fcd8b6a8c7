"""The players' view. It paints the data of `show players` and never touches the table."""

from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engine.core.reuse import Reuse
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.views import players
from engine.tracker.views.shapes import PlayerView
from engine.words import on_one_line
from saves.session import Session
from tui.art.look import Look, look_of
from tui.art.parts import STORY
from tui.screens.watch import WatchPage
from tui.tracker.maps.players_map import PlayersMap, rows_wanted
from tui.tracker.players.handout import Handout
from tui.tracker.players.layout import board_lines
from tui.tracker.players.passage import PassageBand, passage_lines
from tui.widgets.boxes import Across
from tui.widgets.paint import MUTED, hanging, text
from tui.widgets.scroller import Scroller

_FRAME_ROWS = 2
"""The rows of the page's heading and of the key bar."""
_PROSE_WIDTH = 72
_LEAST_BOARD_ROWS = 5
_BOARD_ROWS_WITH_MAP = 7
_LEAST_MAP_ROWS = 4
_MAP_BESIDE_LOG_FROM = 76

_NOTHING_SEEN = PlayerView(
    clock=0,
    time="",
    round=0,
    turn=None,
    order=[],
    characters=[],
    timers=[],
    log=[],
    next=None,
    last_roll=None,
    place=None,
    passage=None,
    map=None,
    handout=None,
    threads=[],
)


def _rows_above_log(height: int) -> int:
    return height - _FRAME_ROWS - max(2, height // 8)


class _Board(Scroller):
    """The turn, the party, the foes and the last roll. It scrolls only if its plainest form does not fit."""

    DEFAULT_CSS = "_Board { height: auto; }"

    view = _NOTHING_SEEN
    rows_taken = 0
    """The rows that the passage and the map take from it."""
    _laid_out: tuple[tuple[PlayerView, Size, Look], list[Content]] | None = None

    @property
    def _most_rows(self) -> int:
        return max(1, _rows_above_log(self.app.size.height) - self.rows_taken)

    def _lines(self, width: int) -> list[Content]:
        """Lay the board out once for both measuring and drawing."""
        # The board draws no log, so talk and notes leave it as it is.
        view: PlayerView = {**self.view, "log": []}
        wanted = (view, Size(width, self._most_rows), look_of(self))
        if self._laid_out is None or self._laid_out[0] != wanted:
            self._laid_out = (wanted, board_lines(*wanted))
        return self._laid_out[1]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if self.covered or not width:
            return 0
        return min(len(self._lines(width)), self._most_rows)

    def draw(self, size: Size) -> list[Content]:
        lines = self._lines(size.width)
        self.count = len(lines)
        self.scroll_lines(self.first)
        return self.with_bar(lines[self.first : self.first + size.height], size)


class _Story(Scroller):
    """The latest public lines, with the newest at the foot."""

    DEFAULT_CSS = "_Story { width: 1fr; height: 1fr; padding: 0 0 0 2; background: $surface; }"

    def __init__(self) -> None:
        super().__init__()
        self._log: list[str] = []
        self._rows: list[Content] = []

    def show(self, log: list[str]) -> None:
        if log != self._log:
            self._log = log
            self.resized()
            self.repaint()

    def resized(self) -> None:
        width = min(self.size.width - 2, _PROSE_WIDTH)
        margin = " " * ((self.size.width - 2 - width) // 2)
        self._rows = []
        for number, logged in enumerate(self._log, 1):
            style = STORY if logged.startswith(("Note: ", "Note on ")) else "$foreground"
            # The GM's note is the story's own voice, and its style says so.
            line = logged.removeprefix("Note: ")
            if number == len(self._log):
                rows = hanging(("› ", "bold $accent"), (line, f"bold {style}"), width)
            else:
                rows = hanging("  ", (line, STORY if style == STORY else MUTED), width)
            self._rows += [text(margin, row) for row in rows]
        self.count = len(self._rows)
        self.scroll_lines(self.count)

    def draw(self, size: Size) -> list[Content]:
        if not self._rows:
            return [text(("Nothing has happened yet.", MUTED))]
        return self.with_bar(self._rows[self.first : self.first + size.height], size)


class PlayersPage(WatchPage[GmTable, TrackerContent]):
    SMALLEST_WINDOW = Size(36, 12)
    BINDINGS = [
        Binding("up", "scroll_board(-1)", show=False),
        Binding("down", "scroll_board(1)", show=False),
        Binding("pageup", "scroll_board(-10)", show=False),
        Binding("pagedown", "scroll_board(10)", show=False),
        Binding("home", "scroll_board(-1000000)", show=False),
        Binding("end", "scroll_board(1000000)", show=False),
    ]

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        super().__init__(session)
        self.add_class("wide")
        self._board = _Board()
        self._passage = PassageBand()
        self._map = PlayersMap()
        self._handout = Handout()
        self._story = _Story()
        self._foot = Across(self._map, self._story)
        self._look: Look | None = None
        self._reuse = Reuse()

    def place(self) -> str:
        view = self._board.view
        if view["round"]:
            return f"{view['time']} · round {view['round']}"
        return view["time"]

    def body(self) -> ComposeResult:
        yield self._board
        yield self._passage
        yield self._handout
        yield self._foot

    def show(self) -> None:
        view = players.view(Scene(self.session.table, replace(self.session.context(), reuse=self._reuse)))
        look = look_of(self)
        # Not even a scroll or a repaint may tell of a secret.
        if view == self._board.view and look == self._look:
            return
        self._look = look
        self._board.view = view
        self._fit_to_height()
        super().show()

    @on(events.Resize)
    def _fit_to_height(self) -> None:
        # The board depends on the window's height, and a widget is measured again only for a new width.
        view = self._board.view
        handout = view["handout"]
        passage = "" if handout else view["passage"] or ""
        width, height = self.app.size
        rows = _rows_above_log(height)
        self._handout.show(handout, Size(width, rows // 2 if view["round"] else rows - _LEAST_BOARD_ROWS))
        self._passage.show(passage, self._room_for_passage(passage))
        self._board.rows_taken = self._passage.rows + self._handout.rows + self._place_map()
        self._board.forget()
        log = view["log"]
        if passage and self._passage.is_whole:
            log = [line for line in log if line != " ".join(passage.split())]
        if handout:
            log = [line for line in log if line != f"Note: {on_one_line(handout['title'], handout['text'])}"]
        self._story.show(log)

    def _place_map(self) -> int:
        """Between fights, set the map beside the log or above it. Return the rows that the board loses."""
        view = self._board.view
        width, height = self.app.size
        is_beside = width >= _MAP_BESIDE_LOG_FROM
        log_rows = height - _FRAME_ROWS - _rows_above_log(height)
        shared = log_rows if is_beside else 0
        spare = _rows_above_log(height) - self._passage.rows - max(_BOARD_ROWS_WITH_MAP, height // 3)
        spare -= self._handout.rows
        most = Size(width * 3 // 5 if is_beside else width, height * 2 // 5)
        wanted = rows_wanted(view["map"], most) if view["map"] and not view["round"] else 0
        rows = min(wanted, spare + shared)
        is_shown = rows >= _LEAST_MAP_ROWS
        self._map.show(view["map"] if is_shown else None)
        self._foot.styles.layout = "horizontal" if is_beside else "vertical"
        self._map.styles.width = most.width
        self._map.styles.height = "100%" if is_beside else rows
        return max(0, rows - shared) if is_shown else 0

    def _room_for_passage(self, passage: str) -> Size:
        """A passage gives way to a fight. At other times the board gives way to a long passage."""
        width, height = self.app.size
        rows = _rows_above_log(height)
        if self._board.view["round"]:
            usual = Size(width, rows // 5)
            return usual if len(passage_lines(passage, usual)) <= usual.height else Size(width, 0)
        usual = Size(width, rows * 2 // 5)
        needed = len(passage_lines(passage, usual))
        if needed <= usual.height:
            return usual
        return Size(width, max(1, min(needed + 2, rows - _LEAST_BOARD_ROWS)))

    def action_scroll_board(self, by: int) -> None:
        for part in (self._board, self._passage, self._handout):
            part.scroll_lines(part.first + by)
            part.repaint()
