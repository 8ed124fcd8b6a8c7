"""The lesson that is played at the challenge: the pupil answers with a build of their own."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.ladder.pairings import pairing_of
from engine.astral.state import Ladder, challenger_leads
from engine.core.commands.grammar import spell
from tui.astral.duel.challenge import ChallengePage
from tui.astral.learn.course import LearnPages
from tui.astral.learn.guide import Speech, guide, with_keys
from tui.astral.page import AstralPage
from tui.widgets.canvas import Painted
from tui.widgets.paint import lines


class BuildsPage(ChallengePage):
    def __init__(self, pages: LearnPages, lesson_id: str) -> None:
        duel = pages.session.table.duel
        lesson = pages.course.lessons[lesson_id]
        assert duel and lesson.challenge
        super().__init__(pages, pairing_of(duel), at_once=False)
        self._learn = pages
        self._lesson_id = lesson_id
        self._lesson = lesson
        self._challenge = lesson.challenge
        self._speech = Speech("▶ YOUR TURN", with_keys(lesson.challenge.say))
        self.allocator.select("technique")

    def place(self) -> str:
        ids = list(self._learn.course.lessons)
        return f"lesson {ids.index(self._lesson_id) + 1} of {len(ids)} · {self._lesson.title}"

    def body(self) -> ComposeResult:
        # The guide tells what the tutor has announced, and so takes that panel's place.
        stage, _, *others = super().body()
        yield stage
        yield Painted(self._paint_guide, classes="margins")
        yield from others

    def _paint_guide(self, width: int) -> Content:
        return lines(guide(self._speech, width, boxed=self.tall))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # The allocator's keys are the lesson. Any command but the answer would take its challenge away.
        return action not in ("send", "suggest", "dice") and super().check_action(action, parameters)

    def action_announce(self) -> None:
        is_slower = challenger_leads(self._lesson.tutor["technique"], self.allocator.stats["technique"])
        if is_slower and not self.allocator.fault:
            self._speech = Speech("○ NOT THIS TIME", with_keys(self._challenge.too_slow), color="$warning")
            self.repaint_all()
        else:
            super().action_announce()

    def next_page(self, before: Ladder) -> AstralPage:
        announced = ("technique", self._challenge.announces)
        rest = {stat: points for stat, points in self._lesson.tutor.items() if stat not in announced}
        self.session.run(spell("commit", **rest))
        return self._learn.lesson_arena(self._lesson_id)
