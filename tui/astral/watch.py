"""The arena, for spectators."""

from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.duel.actions import ROLLED
from engine.astral.duel.prospects import prospect
from engine.astral.events import DuelEnded
from engine.astral.ladder.chronicle import past_duels
from engine.astral.state import Duel, Ladder
from engine.words import percent
from saves.session import Session
from tui.astral.panels import DuelPanels, ending_roles, turn_mark
from tui.screens.watch import WatchPage
from tui.widgets.canvas import Painted
from tui.widgets.log import MOST, Log
from tui.widgets.paint import lines, text


class Spectators(WatchPage[Ladder]):
    def __init__(self, session: Session[Ladder]) -> None:
        super().__init__(session)
        self._panels, self._log = DuelPanels(), Log(turn_mark)
        self._duel: Duel | None = None
        self._caption = Content()

    def place(self) -> str:
        duel = self.session.table.duel
        return f"duel · turn {duel.turn}" if duel and duel.turn else "challenge" if duel else "between duels"

    def body(self) -> ComposeResult:
        yield from (self._panels, Painted(lambda width: self._caption, classes="line"), self._log)

    def show(self) -> None:
        table, before = self.session.table, self._duel
        ended: DuelEnded | None = (
            None if table.duel else next((one for _, one in past_duels(self.session.past)), None)
        )
        self._duel = duel = ended.duel if ended else table.duel if table.duel and table.duel.turn else None
        self._panels.display = duel is not None
        if duel and duel != before:
            roles = ending_roles(ended) if ended else {duel.mover.id: "▶ to move"}
            same = before if before and before.entry == duel.entry else None
            self._panels.show(duel, same, roles, self.runetable.settings.motion)
        elif ended:
            self._panels.show(ended.duel, None, ending_roles(ended))
        self._caption = self._say(ended)
        entries = islice(self.session.past.standing(), MOST)
        self._log.show([one for one in entries if not any(event.secret for event in one.events)][::-1])
        super().show()

    def _say(self, ended: DuelEnded | None) -> Content:
        table = self.session.table
        if ended:
            return text((f"★ {ended.headline()}", "bold $accent"))
        if self._duel is None:
            return lines(self.session.game.describe(table, self.session.context(), True).split("\n")[:10])
        prospects = {action: prospect(table, action) for action in ROLLED}
        chances = (
            f"{action.title()} {'barred' if one.barred else percent(one.check.chance)}"
            for action, one in prospects.items()
        )
        return text("   ".join(chances))
