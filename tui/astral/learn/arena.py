"""The arena of a lesson or a puzzle: the duel's own stage and actions, with a guide in place of the tale."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import entries_of
from engine.astral.state import Ladder
from saves.session import Reply
from tui.astral.duel.action_list import choices
from tui.astral.duel.action_tiles import action_tiles, has_full_tiles, small_print
from tui.astral.learn.course import LearnPages
from tui.astral.learn.guide import Speech, guide, room_beside
from tui.astral.page import MOVE_KEYS
from tui.astral.stage.view import DuelView
from tui.astral.thinking import ThinkingPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import Part, lines

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Worth


class GuidedArena(ThinkingPage):
    BINDINGS = [
        *MOVE_KEYS,
        key("x", "flee"),
        key("right", "point(1)", "choose", "Point at the next action", shown="→"),
        key("left", "point(-1)", about="Point at the action before", shown="←"),
        key("p", "play_out", "play it out", "Play this position against the computer, with fair dice"),
        key("r", "retry", "again", "Start this one again"),
        key("escape", "back", "lessons", "Go to the list of lessons and puzzles"),
    ]

    def __init__(self, pages: LearnPages) -> None:
        super().__init__(pages)
        self.learn = pages
        self.start = self.table.live_duel()
        self.offered = choices(self.table)
        """The actions on the tiles."""
        self.worths: Sequence[Worth] = ()
        self.pointed_at: int | None = None
        self.add_class("wide")
        self._view = DuelView(self.session)
        self._guide = Painted(self._paint_guide, classes="line")
        self._actions = Painted(self._paint_actions, classes="line")
        self._view.followers += [self._guide, self._actions]
        self._has_news = False

    # What a lesson or a puzzle fills in.

    @property
    def awaits_move(self) -> bool:
        """Whether the pupil is to choose a move."""
        raise NotImplementedError

    @property
    def keeps_tiles(self) -> bool:
        """Whether the tiles stay those of the last move, and do not pass to the next mover."""
        return False

    def speech(self) -> Speech:
        raise NotImplementedError

    def beside_speech(self, width: int) -> list[Part]:
        """Up to five lines, for a wide screen."""
        raise NotImplementedError

    # The page.

    @property
    def has_landed(self) -> bool:
        """Whether the last move's outcome may be told."""
        return self._view.stage.moment.has_landed

    def body(self) -> ComposeResult:
        yield self._view.stage
        yield self._guide
        yield self._view.panels
        yield self._actions

    def show(self) -> None:
        entries = entries_of(self.start, self.session.past)
        ended = next(iter(entries[-1].of_kind(DuelEnded)), None)
        if not (ended or self.keeps_tiles):
            self.offered = choices(self.table)
        duel = ended.duel if ended else self.table.live_duel()
        self._view.show(duel, entries, ended, is_news=self._has_news)
        self._has_news = False
        super().show()

    def _paint_guide(self, width: int) -> Content:
        room = room_beside(width)
        if not self.has_landed:
            return lines(guide(Speech("…", ""), width, boxed=self.tall))
        more: list[Part] = []
        if self.tall and room:
            more = self.beside_speech(room)
        elif self.awaits_move:
            more = [(small_print(self.offered), "$warning")]
        return lines(guide(self.speech(), width, boxed=self.tall, more=more))

    def _paint_actions(self, width: int) -> Content:
        full = has_full_tiles(self.app.size)
        worths = self.worths if self.has_landed else ()
        rows = action_tiles(
            self.offered, width, full=full, live=self.awaits_move, chosen=self.pointed_at, worths=worths
        )
        return lines(rows)

    def played(self, reply: Reply, before: Ladder) -> None:
        self._has_news = True
        self.pointed_at = None
        self.show_notice("")
        self.show()

    def on_key(self) -> None:
        self._view.stage.skip()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "dice" or parameters in (("undo",), ("redo",)):
            return False
        if action in ("send", "transform", "flee", "point"):
            return self.awaits_move
        if action == "play":
            return self.awaits_move and self.pointed_at is not None
        return super().check_action(action, parameters)

    def action_point(self, by: int) -> None:
        self.pointed_at = 0 if self.pointed_at is None else (self.pointed_at + by) % len(self.offered)
        self.repaint_all()

    async def action_play(self) -> None:
        assert self.pointed_at is not None
        await self.run_action(self.offered[self.pointed_at].action)

    def action_transform(self) -> None:
        from tui.astral.duel.transform import TransformDialog

        self.ask(TransformDialog(self.table, self.session.content), self.accept_offer)

    def action_flee(self) -> None:
        self.show_notice("There is no Rank to save by fleeing here. Escape goes back to the list.")

    def action_play_out(self) -> None:
        self.switch_to(self.learn.play_out(self.start))
