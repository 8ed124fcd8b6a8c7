"""What the screen for play shows, who is selected on it, and which of its keys work."""

from typing import Generic, Self

from textual.app import ComposeResult

from engine.core.events import NoteChanged
from engine.tracker.adventure.events import PassageRead
from engine.tracker.events import TableNote
from engine.tracker.game import GameTable
from engine.tracker.hooks import GameCombatant
from engine.tracker.memory.events import EveningEnded
from engine.tracker.scene import ContentT, Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.durations import ROUND
from engine.words import listed
from saves.session import Reply, Session
from tui.tracker import keys
from tui.tracker.board import room, what_next
from tui.tracker.board.board import Board
from tui.tracker.board.hints import HintLine
from tui.tracker.reminders import reminder
from tui.tracker.story_page import StoryPage
from tui.widgets.paint import short

_LONG_REPORT = 240
"""A report of more characters than this does not fit in the log of a short screen."""
_FEW_EVENTS = 4
_SPARE_IF_SMALL = ("add_foes", "mark", "sheet", "send('end')", "all_attacks", "manoeuvres", "adventure")
"""Without these the key bar of a fight takes one row, which leaves a small screen one more for play."""
_SPARE_IN_AN_ADVENTURE = ("add_foes", "add_hero", "create", "encounters", "mark")
"""An adventure brings its own foes, so its keys take the place of these."""


class BoardPage(StoryPage[GameTable, ContentT], Generic[GameTable, GameCombatant, ContentT]):
    """The board and the hint line, kept in step with the table."""

    ACTIONS_ON_SOMEONE = keys.ACTIONS_ON_SOMEONE
    WAYS_TO_A_HERO: tuple[what_next.Step, ...] = what_next.ADD_HERO

    def __init__(self, session: Session[GameTable, ContentT], selected_id: str = "") -> None:
        super().__init__(session)
        self.add_class("wide")
        self.board: Board[GameCombatant] = Board(session, [*self.WAYS_TO_A_HERO, *what_next.FILL_TABLE])
        self._hints = HintLine(self)
        if selected_id:
            self.board.select_next(selected_id)
        elif self.table.actor:
            self.board.select_next(self.table.actor.id)

    def reopened(self, selected_id: str = "") -> Self:
        """Make this page anew, for another page to come back to."""
        page = type(self)(self.session, selected_id)
        page.after_dialogs = self.after_dialogs
        return page

    # What is shown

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
        self.board.show()
        super().show()

    def played(self, reply: Reply, before: GameTable) -> None:
        self.board.forget_digits()
        self.board.select_next(self._worth_selecting(before))
        if reply.step or any(isinstance(event, TableNote | NoteChanged) for event in reply.events):
            self.board.side_panel.forget_notes()
        if reply.step:
            self.show_notice(reply.text.replace("\n", " "))
            self.show()
            return
        if before.characters != self.table.characters:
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
        if time_passed and not self.tall and len(reply.text) > _LONG_REPORT and not is_brief_halt:
            from tui.dialogs.reader import PlainText

            self.ask(PlainText("While time passed", reply.text, from_end=bool(reply.remarks)))

    def followed(self, before: GameTable) -> None:
        self.board.side_panel.forget_notes()
        self.show()

    def _worth_selecting(self, before: GmTable) -> str:
        """Give the id of whoever a command has brought to the fore, or "" to leave the cursor be."""
        actor = self.table.actor
        if actor and (before.actor is None or actor.id != before.actor.id):
            return actor.id
        arrived = self.table.characters.keys() - before.characters.keys()
        for who in before.characters.values():
            if who.waits_at and who.id in self.table.characters and self.table.characters[who.id].is_here:
                arrived.add(who.id)
        if arrived:
            return min(arrived, key=int)
        party = self.table.present("party")
        if before.fight and not self.table.fight and party:
            return party[0].id
        return ""

    def _scene(self) -> Scene:
        return Scene(self.table, self.session.context())

    def _is_down(self, who: Combatant) -> bool:
        return self._scene().game.health.is_down(who)

    # Which keys work, and on whom

    @property
    def spare_keys(self) -> tuple[str, ...]:
        """The actions to leave out of the key bar, which a fight needs for other things."""
        if not self.table.fight:
            if not self.table.adventure:
                return ("adventure",)
            return _SPARE_IN_AN_ADVENTURE if self.table.present("party") else ()
        spare: tuple[str, ...] = ("add_hero", "encounters", "wait", "read_aloud", "hook", "go")
        spare += _SPARE_IN_AN_ADVENTURE if self.table.adventure else ("adventure",)
        is_small = not self.tall and self.app.size.width < room.SIDE_PANEL_FROM
        if is_small and not all(self._is_down(foe) for foe in self.table.present("foes")):
            return (*spare, *_SPARE_IF_SMALL)
        return spare

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        fighting = self.table.fight is not None
        anyone_here = bool(self.board.characters)
        if action == "hint":
            return bool(self._hints.offers)
        if action in keys.ACTIONS_IN_AN_ADVENTURE:
            return self.table.adventure is not None
        if action in self.ACTIONS_ON_SOMEONE:
            return anyone_here
        if action in keys.ACTIONS_ON_TURNS:
            return anyone_here and fighting
        if parameters in (("next",), ("end",)):
            return fighting
        if parameters == ("fight",):
            return not fighting and (anyone_here or bool(self.table.encounters))
        return super().check_action(action, parameters)

    def selected_names(self) -> tuple[str, list[str]]:
        if not self.board.characters:
            return "", []
        return self.board.selected.name, self.board.target_names

    @property
    def targets_in_words(self) -> str:
        return listed([short(name) for name in self.board.target_names], most=3)

    def action_digit(self, digit: int) -> None:
        self.board.type_digit(digit)

    def action_mark(self) -> None:
        self.board.toggle_marks({self.board.selected.id})

    def action_mark_side(self) -> None:
        self.board.toggle_side()
