"""Asking the duel engine without holding up the screen, and letting the computer take its turns."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from engine.astral.state import Ladder, Wizard
from saves.session import Reply, Session
from tui.astral.page import AstralPage

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst

R = TypeVar("R")

BEAT = 0.6
"""Seconds for which the last move stays to be read, before the computer's follows it."""


class ThinkingPage(AstralPage):
    def __init__(self, session: Session[Ladder]) -> None:
        super().__init__(session)
        self._held = False

    def think(
        self, topic: str, work: "Callable[[Analyst], R]", then: Callable[[R], object], least: float = 0
    ) -> None:
        """`then` is skipped if the table has changed in the meantime."""
        table = self.table

        def loaded() -> R:
            from content.network import analyst

            return work(analyst(table.rules))

        async def run() -> None:
            with self.refusals():
                answer, _ = await asyncio.gather(asyncio.to_thread(loaded), asyncio.sleep(least))
                if self.table is table and self.is_attached:
                    then(answer)

        self.run_worker(run, group=topic, exclusive=True)  # type: ignore[arg-type]

    @property
    def computer(self) -> Wizard | None:
        """The wizard who is to act, if the computer plays them."""
        duel = self.table.duel
        who = self.table.characters[duel.mover.id] if duel else None
        return who if who and who.computer else None

    @property
    def paused(self) -> bool:
        """After an undo it waits, or it would at once make the move again."""
        return self._held or bool(self.session.past.links.redo)

    def let_computer_act(self) -> None:
        table = self.table

        def choose(analyst: "Analyst") -> str:
            from engine.astral.computer.opponent import next_line

            return next_line(analyst, table)

        def act(line: str) -> None:
            if self.is_active:
                # If a die is refused or the disk fails, it must not try again unasked.
                self._held = True
                self.send(line)

        if self.computer:
            self.think("computer", choose, act, BEAT * self.runetable.settings.motion)

    def show(self) -> None:
        super().show()
        if not self.paused:
            self.let_computer_act()

    def played(self, reply: Reply, before: Ladder) -> None:
        self._held = False
        super().played(reply, before)

    def on_screen_resume(self) -> None:
        if self.computer:
            self.show()

    def action_pause(self, way: str) -> None:
        if way == "go":
            self.let_computer_act()
        else:
            self._held = True
            self.workers.cancel_group(self, "computer")
            self.show()
