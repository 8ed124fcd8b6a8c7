"""Every finished duel, newest first."""

from functools import partial
from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded, Moved
from engine.astral.ladder.past_duels import FinishedDuel, finished_duels
from engine.astral.state import Duelist
from engine.astral.tale import Beat, Teller, called
from engine.refusal import Refusal
from tui.art.parts import LABEL, STORY, SUM, heading, signed
from tui.astral.page import AstralPage, Pages
from tui.astral.stage.scene import duel_scene
from tui.astral.stage.widget import Stage
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, cell, hanging, lines, text
from tui.widgets.rows import Rows

_PROSE_WIDTH = 76
_ENDING_STYLES = {"wiped out": "$error", "fled": "$warning", "draw": LABEL}


class PastDuelsPage(AstralPage):
    DEFAULT_CSS = """
    PastDuelsPage #past-list { width: 2.7fr; }
    PastDuelsPage Rows { margin: 0 2 0 0; }
    PastDuelsPage.-roomy Stage { max-height: 49vh; }
    PastDuelsPage.-tall Across { margin-top: 1; }
    """
    HELP = "Every duel finished at this table, newest first. A c after the Ranks marks one that was coached."
    BINDINGS = [
        key("enter,p", "replay", "replay", "Replay the selected duel"),
        key("v", "review", "review", "Review: the winning chance, and luck told from skill"),
        key("s", "share", "as text", "Show the selected duel as text, to copy or save"),
    ]

    def __init__(self, pages: Pages, cursor: int) -> None:
        super().__init__(pages)
        self._unread = finished_duels(self.session.past)
        self._read: list[FinishedDuel] = []
        self._fault = ""
        self._tales: dict[int, list[Beat]] = {}
        self.add_class("wide")
        self._stage = Stage(on_frame=self.repaint_all)
        self.rows = Rows(self._row, _header, "  No duel has been finished here yet. Go back and fight one.")
        self.rows.cursor = cursor

    def place(self) -> str:
        return "past duels"

    def body(self) -> ComposeResult:
        yield self._stage
        with Across():
            with Down(id="past-list"):
                yield Painted(lambda width: heading("PAST DUELS", width, "newest first"), classes="margins")
                yield self.rows
            yield Painted(self._paint_tale, classes="aside")

    def show(self) -> None:
        self.rows.show(self.table.duels_fought)
        finished = self._duel(self.rows.cursor)
        self._stage.display = finished is not None
        if finished:
            ended = finished.ended
            move = next(iter(self.session.past.entry(finished.last_entry).of_kind(Moved)), None)
            self._stage.show(duel_scene(ended.duel, move, ended, self.table, self.session.content, None))
        super().show()

    def on_rows_moved(self) -> None:
        self.show()

    def _tale_of(self, finished: FinishedDuel) -> list[Beat]:
        if finished.last_entry not in self._tales:
            past = self.session.past
            teller = Teller(finished.ended.duel, self.table, self.session.content, past)
            self._tales[finished.last_entry] = teller.tell(finished.entries(past), self.table)
        return self._tales[finished.last_entry]

    def _paint_tale(self, width: int) -> Content:
        finished = self._duel(self.rows.cursor)
        if finished is None:
            return text()
        rows = [heading("THE TALE", width, "s shows all of it")]
        width = min(width, _PROSE_WIDTH)
        for beat in self._tale_of(finished):
            rows += hanging((f"{beat.turn or '':>2}  ", SUM), (beat.line, STORY), width)
            for speech in beat.speeches:
                rows += hanging("      ", (str(speech), LABEL), width)
        return lines(rows)

    def _duel(self, index: int) -> FinishedDuel | None:
        """Return the duel in a row. History is read only as far as the list is scrolled."""
        missing = max(0, index + 1 - len(self._read))
        try:
            self._read.extend(islice(self._unread, missing))
        except Refusal as refusal:
            self._fault = str(refusal)
        return self._read[index] if index < len(self._read) else None

    def _fitting_name(self, duelist: Duelist, room: int) -> str:
        """Give a rival the name that the tale uses, if their whole name would be cut short."""
        if len(duelist.name) <= room:
            return duelist.name
        return called(duelist, self.table, self.session.content)

    def _row(self, index: int, width: int) -> Content:
        finished = self._duel(index)
        if finished is None:
            return text((f"✗ {self._fault}", "$error"))
        ended = finished.ended
        first, second = ended.duel.duelists
        if second.id == ended.winner:
            first, second = second, first
        room = _name_room(width)
        return text(
            cell((str(ended.number), MUTED), 5),
            cell((str(ended.duel.day), LABEL), 12),
            cell((self._fitting_name(first, room), "bold" if ended.winner else ""), room),
            (" beat " if ended.winner else " drew ", MUTED),
            cell(self._fitting_name(second, room), room),
            " ",
            cell((ended.ending, _ENDING_STYLES[ended.ending]), 10),
            cell(str(ended.duel.turn), 5, right=True),
            "  ",
            _rank_changes(ended),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("replay", "review", "share"):
            return self.table.duels_fought > 0
        return super().check_action(action, parameters)

    def on_rows_chosen(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        finished = self._duel(self.rows.cursor)
        if finished:
            self.open_replay(finished.last_entry, partial(self.pages.past_duels, self.rows.cursor))

    def action_review(self) -> None:
        finished = self._duel(self.rows.cursor)
        if finished:
            self.open_review(finished.last_entry, partial(self.pages.past_duels, self.rows.cursor))

    def action_share(self) -> None:
        self.show_transcript(self.table.duels_fought - self.rows.cursor)


def _rank_changes(ended: DuelEnded) -> Content:
    if not ended.duel.ranked:
        return text(("unranked", MUTED))
    parts: list[Part] = []
    for change in ended.changes:
        gain = change.after - change.before
        parts.append((f"{signed(gain)} ", "$error" if gain < 0 else "$success"))
    return text(*parts, "c" if ended.is_marked_coached else "")


def _name_room(width: int) -> int:
    return min(30, (width - 49) // 2)


def _header(width: int) -> Content:
    result = "Result".ljust(2 * _name_room(width) + 7)
    return text("#".ljust(5), "Date".ljust(12), result, "Ending".ljust(10), "Turns  Ranks")
