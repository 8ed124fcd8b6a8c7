"""Asking the duel engine without holding up the screen, and letting the computer take its turns."""

import asyncio
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeVar

from engine.astral.content import Rules
from engine.astral.state import Ladder, Wizard
from saves.session import Reply
from tui.astral.page import AstralPage, Pages

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst

AnswerT = TypeVar("AnswerT")
Topic = Literal["computer", "coach", "build", "draw", "review", "career"]

BEAT = 0.6
"""Seconds for which the last move stays to be read, before the computer's follows it."""


class ThinkingPage(AstralPage):
    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._held = False

    @property
    def rules(self) -> Rules:
        """The rules by which this page's thoughts are judged."""
        return self.table.rules

    def think(
        self,
        topic: Topic,
        work: "Callable[[Analyst], AnswerT]",
        then: Callable[[AnswerT], object],
        least_seconds: float = 0,
        wait_first: float = 0,
    ) -> None:
        """Run `work` in a thread, and hand its answer to `then` unless the table has changed meanwhile.

        This cancels any earlier thought on the same topic. `engine.astral.computer` loads numpy, which is
        slow, so `work` should import it for itself.
        """
        table = self.table
        rules = self.rules

        def load_and_work() -> AnswerT:
            from content.network import analyst

            return work(analyst(rules))

        async def run() -> None:
            if wait_first:
                await asyncio.sleep(wait_first)
            with self.showing_refusals():
                answer, _ = await asyncio.gather(
                    asyncio.to_thread(load_and_work), asyncio.sleep(least_seconds)
                )
                if self.table is table and self.is_attached:
                    then(answer)

        # Hand over the function, since a coroutine warns if it is cancelled before it begins.
        start: Callable[[], object] = run
        self.run_worker(start, group=topic, exclusive=True)

    @property
    def computer(self) -> Wizard | None:
        """The computer's wizard whom this page is waiting for, if any."""
        return self.table.computer_to_act()

    @property
    def paused(self) -> bool:
        """Whether the computer waits for a key. It does after an undo, or it would at once move again."""
        return self._held or bool(self.session.past.links.redo)

    def let_computer_act(self) -> None:
        table = self.table

        ctx = replace(self.session.context(), past=copy(self.session.past))

        def choose(_: "Analyst") -> str:
            from engine.astral.turn import command_in

            assert table.duel
            return command_in(table.duel, table, ctx)

        if self.computer:
            self.think(
                "computer", choose, partial(self.move_for_computer, table), self.seconds_before_reply()
            )

    def move_for_computer(self, table: Ladder, line: str) -> None:
        """Send the line that the computer has chosen for `table`, if that is still how things stand."""
        from saves.autopilot import Autopilot, Plan

        # Another writer may have made the computer's move already.
        self.session.catch_up()
        if self.is_active and self.table is table:
            self.as_seen.others.mark_seen()
            # If a die is refused or the disk fails, it must not try again unasked.
            self._held = True
            self.send_move(Autopilot(self.session), Plan(self._with_duel_named(line), self.session.revision))

    def seconds_before_reply(self) -> float:
        return BEAT if self.runetable.settings.motion else 0

    def show(self) -> None:
        super().show()
        if not self.paused:
            self.let_computer_act()

    def played(self, reply: Reply, before: Ladder) -> None:
        self._held = False
        super().played(reply, before)

    def followed(self, before: Ladder) -> None:
        if self.faced(before).duel != self.table.duel:
            self._held = False
        super().followed(before)

    def on_screen_resume(self) -> None:
        if self.computer:
            self.show()

    def action_release_computer(self) -> None:
        self.let_computer_act()

    def action_hold_computer(self) -> None:
        self._held = True
        self.workers.cancel_group(self, "computer")
        self.show()
