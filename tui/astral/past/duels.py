"""Every finished duel, newest first."""

from functools import partial
from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import FinishedDuel, finished_duels
from engine.refusal import Refusal
from tui.astral.page import AstralPage, Pages
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, text
from tui.widgets.rows import Rows


class PastDuelsPage(AstralPage):
    HELP = "Every duel finished at this table, newest first. A c after the Ranks marks one that was coached."
    BINDINGS = [
        key("enter,p", "replay", "replay", "Replay the selected duel"),
        key("v", "review", "review", "Review: the winning chance, and luck told from skill"),
        key("s", "share", "share", "Share: the selected duel as text, to copy or save"),
    ]

    def __init__(self, pages: Pages, cursor: int) -> None:
        super().__init__(pages)
        self._unread = finished_duels(self.session.past)
        self._read: list[FinishedDuel] = []
        self._fault = ""
        self.rows = Rows(
            self._row, _header, "No duel has been finished here yet. Go back and fight one.", "Past duels"
        )
        self.rows.cursor = cursor

    def place(self) -> str:
        return "past duels"

    def body(self) -> ComposeResult:
        yield self.rows

    def show(self) -> None:
        self.rows.show(self.table.duels_fought)
        super().show()

    def _duel(self, index: int) -> FinishedDuel | None:
        """Return the duel in a row. History is read only as far as the list is scrolled."""
        missing = max(0, index + 1 - len(self._read))
        try:
            self._read.extend(islice(self._unread, missing))
        except Refusal as refusal:
            self._fault = str(refusal)
        return self._read[index] if index < len(self._read) else None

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
            cell(str(ended.duel.day), 12),
            cell((first.name, "bold" if ended.winner else ""), room),
            (" beat " if ended.winner else " drew ", MUTED),
            cell(second.name, room),
            " ",
            cell(ended.ending, 10),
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


def _rank_changes(ended: DuelEnded) -> str:
    if not ended.duel.ranked:
        return "unranked"
    changes = " ".join(f"{change.after - change.before:+}" for change in ended.changes)
    return f"{changes} c" if ended.is_marked_coached else changes


def _name_room(width: int) -> int:
    return min(30, (width - 49) // 2)


def _header(width: int) -> Content:
    result = "Result".ljust(2 * _name_room(width) + 7)
    return text("#".ljust(5), "Date".ljust(12), result, "Ending".ljust(10), "Turns  Ranks")
