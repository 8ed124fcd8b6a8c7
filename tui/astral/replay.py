"""A past duel, move by move."""

from collections.abc import Callable

from textual.app import ComposeResult

from engine.astral.events import DuelEnded
from engine.astral.ladder.chronicle import entries_of, positions
from engine.astral.state import Ladder
from saves.session import Session
from tui.astral.page import AstralPage
from tui.astral.panels import DuelPanels, ending_roles, turn_mark
from tui.widgets.keybar import key
from tui.widgets.log import Log


class ReplayPage(AstralPage):
    HELP = "Step through a finished duel. Looking changes nothing."
    BINDINGS = [
        key("right,space,down,enter", "step(1)", "next move", "Next move", shown="→"),
        key("left,up", "step(-1)", "previous", "Previous move", shown="←"),
        key("home", "step(-1000000)", "first", "Go to the start"),
        key("end", "step(1000000)", "last", "Go to the end"),
        key("v", "review", "review", "Review: the winning chance, and luck told from skill"),
        key("s", "share", "share", "Share: this duel as text, to copy or save"),
        key("h", "how_to_play", about="How to play Astral Warriors"),
    ]

    def __init__(self, session: Session[Ladder], last: int, came_from: Callable[[], AstralPage]) -> None:
        super().__init__(session)
        (self._ended,) = session.past.entry(last).of_kind(DuelEnded)
        self._entries = entries_of(self._ended.duel, session.past, last)
        self._frames, self._frame, self._came_from = positions(self._entries), 0, came_from
        self._panels, self._log = DuelPanels(), Log(turn_mark)
        self._forward = False

    def place(self) -> str:
        where = f"move {self._frame} of {len(self._frames) - 1}" if self._frame else "the start"
        return f"replay of duel {self._ended.number}, {self._ended.duel.day} · {where}"

    def body(self) -> ComposeResult:
        yield from (self._panels, self._log)

    def show(self) -> None:
        duel, count = self._frames[self._frame]
        over = self._frame == len(self._frames) - 1
        roles = ending_roles(self._ended) if over else {duel.mover.id: "▶ to move"}
        before = self._frames[self._frame - 1][0] if self._frame else None
        self._panels.show(duel, before, roles, self._forward and self.runetable.settings.motion)
        self._forward = False
        self._log.show(self._entries[:count])
        super().show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Here, undo would be taken for a step back in the replay.
        return action != "send" and super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        frame = max(0, min(self._frame + by, len(self._frames) - 1))
        self._frame, self._forward = frame, frame > self._frame
        self.show()

    def action_review(self) -> None:
        self.review(self._entries[-1].number, self._came_from)

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)

    def action_back(self) -> None:
        self.go(self._came_from())
