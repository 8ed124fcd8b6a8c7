"""Every finished duel, newest first."""

from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded
from engine.astral.ladder.chronicle import past_duels
from engine.astral.state import Ladder
from engine.refusal import Refusal
from saves.session import Session
from tui.astral.page import AstralPage
from tui.astral.replay import ReplayPage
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

    def __init__(self, session: Session[Ladder], cursor: int = 0) -> None:
        super().__init__(session)
        self._unread, self._read = past_duels(session.past), list[tuple[int, DuelEnded]]()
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

    def _duel(self, index: int) -> tuple[int, DuelEnded] | None:
        """History is read only as far as the list is scrolled."""
        try:
            self._read.extend(islice(self._unread, max(0, index + 1 - len(self._read))))
        except Refusal as refusal:
            self._fault = str(refusal)
        return self._read[index] if index < len(self._read) else None

    def _row(self, index: int, width: int) -> Content:
        if not (found := self._duel(index)):
            return text((f"✗ {self._fault}", "$error"))
        ended = found[1]
        first, second = sorted(ended.duel.duelists, key=lambda one: one.id != ended.winner)
        room = _name_room(width)
        ranks = " ".join(f"{one.after - one.before:+}" for one in ended.changes) or (
            "" if ended.duel.ranked else "unranked"
        )
        ranks += " c" * (ended.duel.coached and ended.duel.ranked)
        return text(
            cell((str(ended.number), MUTED), 5), cell(str(ended.duel.day), 12),
            cell((first.name, "bold" if ended.winner else ""), room),
            (" beat " if ended.winner else " drew ", MUTED), cell(second.name, room), " ",
            cell(ended.ending, 10), cell(str(ended.duel.turn), 5, right=True), "  ", ranks,
        )  # fmt: skip

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            bool(self.table.duels_fought)
            if action in ("replay", "review", "share")
            else super().check_action(action, parameters)
        )

    def action_replay(self) -> None:
        cursor = self.rows.cursor
        with self.refusals():
            if found := self._duel(cursor):
                self.go(ReplayPage(self.session, found[0], lambda: PastDuelsPage(self.session, cursor)))

    on_rows_chosen = action_replay

    def action_review(self) -> None:
        cursor = self.rows.cursor
        if found := self._duel(cursor):
            self.review(found[0], lambda: PastDuelsPage(self.session, cursor))

    def action_share(self) -> None:
        self.show_transcript(self.table.duels_fought - self.rows.cursor)


def _name_room(width: int) -> int:
    return min(30, (width - 49) // 2)


def _header(width: int) -> Content:
    room = _name_room(width) + 1
    return text(f"{'#':<5}{'Date':<12}{'Result':<{2 * room + 5}}{'Ending':<10}Turns  Ranks")
