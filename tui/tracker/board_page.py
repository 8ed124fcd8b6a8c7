"""What the GM's page shows, and how it follows each change to the table."""

from typing import TYPE_CHECKING, Generic

from textual.app import ComposeResult

from engine.core.events import NoteChanged
from engine.tracker.adventure.events import PassageRead
from engine.tracker.events import TableNote
from engine.tracker.game import GameTable
from engine.tracker.hooks import GameCombatant
from engine.tracker.memory.events import EveningEnded
from engine.tracker.scene import ContentT, Scene
from engine.tracker.time.durations import ROUND
from engine.words import listed
from saves.session import Reply, Session
from tui.tracker.board import what_next
from tui.tracker.board.board import Board
from tui.tracker.board.hints import HintLine
from tui.tracker.board.selecting import computer_has_moved, worth_selecting
from tui.tracker.reminders import reminder
from tui.tracker.story_page import StoryPage
from tui.widgets.paint import short

if TYPE_CHECKING:
    from tui.tracker.computer import ComputerAid

_LONG_REPORT = 240
"""A report of more characters than this is shown in full, if the log of a short screen cannot hold it."""
_FEW_EVENTS = 4


class BoardPage(StoryPage[GameTable, ContentT], Generic[GameTable, GameCombatant, ContentT]):
    """The board and the hint line. `PlayPage` adds the keys."""

    WAYS_TO_A_HERO: tuple[what_next.KeyTip, ...] = what_next.ADD_HERO

    def __init__(self, session: Session[GameTable, ContentT], selected_id: str = "") -> None:
        super().__init__(session)
        self.add_class("wide")
        self.board: Board[GameCombatant] = Board(session, [*self.WAYS_TO_A_HERO, *what_next.FILL_TABLE])
        self._hints = HintLine(self)
        self._computer: ComputerAid[GameTable] | None = None
        if selected_id:
            self.board.select_next(selected_id)
        elif self.table.actor:
            self.board.select_next(self.table.actor.id)

    def place(self) -> str:
        words = self.table.time
        if self.table.fight:
            words += f" · round {self.table.fight.round}"
        if self.table.progress.place:
            words += f" · {short(self.table.progress.place, 30)}"
        return words

    def body(self) -> ComposeResult:
        yield self.board
        yield self._hints

    def show(self) -> None:
        self._hints.show()
        if self._computer:
            self._computer.show()
        elif self.table.fight:
            # The first frame does without the computer.
            self.call_after_refresh(self._wake_computer)
        self.board.show()
        super().show()

    def _wake_computer(self) -> None:
        if self._computer is None and self.is_attached:
            self.computer.show()
            super().show()

    @property
    def computer(self) -> "ComputerAid[GameTable]":
        from tui.tracker.computer import ComputerAid

        self._computer = self._computer or ComputerAid(self, self._hints)
        return self._computer

    def on_screen_resume(self) -> None:
        if self._computer and self._computer.has_turn:
            self.show()

    def played(self, reply: Reply, before: GameTable) -> None:
        self.board.forget_digits()
        by_computer = not reply.step and computer_has_moved(self.session.past)
        self.board.select_next(worth_selecting(before, self.table, by_computer))
        if reply.step or any(isinstance(event, TableNote | NoteChanged) for event in reply.events):
            self.board.side_panel.forget_notes()
        if reply.step:
            self.show_notice(reply.text.replace("\n", " "))
            self.show()
            return
        if before.characters != self.table.characters and not by_computer:
            self.board.marked_ids.clear()
        notices = [*reply.remarks, reminder(self._scene(), before, reply.events)]
        if any(isinstance(event, EveningEnded) for event in reply.events):
            notices.append("The recap is kept, and will open with the table. Press < to read it now.")
        self.show_notice(" ".join(notices).strip())
        self.show()
        self.show_table_rolled(reply, before)
        for event in reply.events:
            if isinstance(event, PassageRead) and not self.board.shows_passage():
                self.moves.show_passage(event.text)
        time_passed = self.table.clock > before.clock + ROUND
        # A report must not stand between the GM and the hook that has stopped time.
        is_brief_halt = self.table.halt is not None and len(reply.events) <= _FEW_EVENTS
        is_long = time_passed and not self.tall and len(reply.text) > _LONG_REPORT
        if is_long and not is_brief_halt and not self.board.shows_all_of_newest_entry():
            from tui.dialogs.reader import PlainText

            self.ask(PlainText("While time passed", reply.text, from_end=bool(reply.remarks)))

    def followed(self, before: GameTable) -> None:
        if computer_has_moved(self.session.past) and not self.as_seen.open_questions:
            self.board.select_next(worth_selecting(before, self.table, by_computer=True))
        self.board.side_panel.forget_notes()
        self.show()

    def _scene(self) -> Scene:
        return Scene(self.table, self.session.context())

    def selected_names(self) -> tuple[str, list[str]]:
        if not self.board.characters:
            return "", []
        return self.board.selected.name, self.board.target_names

    @property
    def targets_in_words(self) -> str:
        return listed([short(name) for name in self.board.target_names], most=3)
