"""A past duel, move by move."""

from textual.app import ComposeResult

from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import entries_of, frames_of
from tui.astral.page import AstralPage, MakePage, Pages
from tui.astral.stage.view import DuelView
from tui.widgets.keybar import key


class ReplayPage(AstralPage):
    HELP = "Step through a finished duel. Looking changes nothing."
    DEFAULT_CSS = "ReplayPage PastTurns { margin-top: 1; }"
    BINDINGS = [
        key("right,space,down,enter", "step(1)", "next move", "Next move", shown="→"),
        key("left,up", "step(-1)", "previous", "Previous move", shown="←"),
        key("home", "step(-1000000)", "first", "Go to the start"),
        key("end", "step(1000000)", "last", "Go to the end"),
        key("v", "review", "review", "Review: the winning chance, and luck told from skill"),
        key("s", "share", "as text", "Show this duel as text, to copy or save"),
        key("h", "how_to_play", about="How to play Astral Warriors"),
    ]

    def __init__(self, pages: Pages, last_entry: int, back_to: MakePage) -> None:
        super().__init__(pages)
        past = self.session.past
        (self._ended,) = past.entry(last_entry).of_kind(DuelEnded)
        self._entries = entries_of(self._ended.duel, past, last_entry)
        self._frames = frames_of(self._entries)
        self._index = 0
        self._stepped_forward = False
        self._back_to = back_to
        self._view = DuelView(self.session)
        self.add_class("wide")

    def place(self) -> str:
        where = f"move {self._index} of {len(self._frames) - 1}" if self._index else "the start"
        return f"replay of duel {self._ended.number}, {self._ended.duel.day} · {where}"

    def body(self) -> ComposeResult:
        yield self._view.stage
        yield self._view.tale
        yield self._view.panels
        yield self._view.turns

    def on_key(self) -> None:
        self._view.stage.skip()

    def show(self) -> None:
        frame = self._frames[self._index]
        ended = self._ended if frame is self._frames[-1] else None
        self._view.show(frame.duel, self._entries[: frame.entry_count], ended, is_news=self._stepped_forward)
        self._stepped_forward = False
        super().show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Here, undo would be taken for a step back in the replay.
        return action != "send" and super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        index = max(0, min(self._index + by, len(self._frames) - 1))
        self._stepped_forward = index > self._index
        self._index = index
        self.show()

    def action_review(self) -> None:
        self.open_review(self._entries[-1].number, self._back_to)

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)

    def action_back(self) -> None:
        self.switch_to(self._back_to())
