"""The arena, for spectators."""

from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.content import AstralContent
from engine.astral.duel.actions import ROLLED
from engine.astral.duel.prospects import prospect
from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import finished_duels
from engine.astral.state import Duel, Ladder
from engine.words import percent
from tui.astral.page import AstralSession
from tui.astral.panels import DuelPanels, turn_mark
from tui.screens.watch import WatchPage
from tui.widgets.canvas import Painted
from tui.widgets.log import ENTRIES_KEPT, Log
from tui.widgets.paint import lines, text


class SpectatorsPage(WatchPage[Ladder, AstralContent]):
    """Shows the live duel, and between duels the last one's end."""

    def __init__(self, session: AstralSession) -> None:
        super().__init__(session)
        self._panels = DuelPanels()
        self._log = Log(turn_mark)
        self._duel: Duel | None = None
        self._caption = Content()

    def place(self) -> str:
        duel = self.session.table.duel
        if duel is None:
            return "between duels"
        return f"duel · turn {duel.turn}" if duel.has_begun else "challenge"

    def body(self) -> ComposeResult:
        yield self._panels
        yield Painted(lambda width: self._caption, classes="line")
        yield self._log

    def show(self) -> None:
        duel = self.session.table.duel
        ended = None if duel else self._last_ending()
        if ended:
            self._show_duel(ended.duel, ended)
            self._caption = text((f"★ {ended.headline()}", "bold $accent"))
        elif duel and duel.has_begun:
            self._show_duel(duel, None)
            self._caption = self._chances()
        else:
            self._duel = None
            self._panels.display = False
            self._caption = self._ladder()
        recent = islice(self.session.past.standing(), ENTRIES_KEPT)
        public = [entry for entry in recent if not any(event.secret for event in entry.events)]
        self._log.show(public[::-1])
        super().show()

    def _last_ending(self) -> DuelEnded | None:
        finished = next(finished_duels(self.session.past), None)
        return finished.ended if finished else None

    def _show_duel(self, duel: Duel, ended: DuelEnded | None) -> None:
        before = self._duel
        self._duel = duel
        self._panels.display = True
        if duel != before:
            is_same_duel = before is not None and before.entry == duel.entry
            self._panels.show(duel, before if is_same_duel else None, ended, self.runetable.settings.motion)
        elif ended:
            # Fleeing and a draw end a duel without changing it.
            self._panels.show(duel, None, ended)

    def _chances(self) -> Content:
        chances = []
        for action in ROLLED:
            odds = prospect(self.session.table, action)
            chance = "barred" if odds.barred else percent(odds.check.chance)
            chances.append(f"{action.title()} {chance}")
        return text("   ".join(chances))

    def _ladder(self) -> Content:
        description = self.session.game.describe(self.session.table, self.session.context(), for_players=True)
        return lines(description.split("\n")[:10])
