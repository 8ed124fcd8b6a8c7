"""The way in to "Learn the duel", and the one place that knows all of its pages."""

from functools import partial

from content.loader import load_content
from engine.astral.content import PlayingStyle, Rules
from engine.astral.learning import practice
from engine.astral.learning.puzzle import Puzzle
from engine.astral.state import Duel, Ladder
from engine.core.commands.grammar import spell
from engine.games import load_game
from saves.store import tables
from saves.store.memory import in_memory
from tui.astral.learn.builds import BuildsPage
from tui.astral.learn.contents import ContentsPage
from tui.astral.learn.course import Course, LearnPages
from tui.astral.learn.lesson import LessonPage
from tui.astral.learn.puzzle import PuzzlePage
from tui.astral.page import AstralPage
from tui.astral.view import AstralPages, sit_at_duels
from tui.host import Host, LearningStart
from tui.screens.page import Page

GAME = load_game("astral")


def first_page(host: Host, start: LearningStart) -> Page:
    course = Course(host.session.listing if host.session else None)
    pages = PracticePages(host, course)
    if start == "today":
        return pages.puzzle(course.todays, is_todays=True)
    if start == "puzzle" and (puzzle := course.first_of(course.puzzles)):
        return pages.puzzle(puzzle)
    return pages.ladder()


def _printed_rules() -> Rules:
    rules: Rules = load_content(GAME).rules
    return rules


class PracticePages(LearnPages, AstralPages):
    """Making these seats the app at a new table in memory, which has the wizards of `duel` if it is given."""

    def __init__(
        self,
        host: Host,
        course: Course,
        duel: Duel | None = None,
        rules: Rules | None = None,
        computer: PlayingStyle | None = None,
    ) -> None:
        table = Ladder(rules=rules or _printed_rules())
        if duel:
            table = practice.with_wizards(table, duel, computer)
        listing = in_memory("Learn the duel", tables.checkpoint_of(GAME, table))
        super().__init__(sit_at_duels(host, listing))
        self.course = course
        self._host = host

    def _begun(
        self, duel: Duel, rules: Rules | None = None, computer: PlayingStyle | None = None
    ) -> "PracticePages":
        pages = PracticePages(self._host, self.course, duel, rules, computer)
        pages.session.run_change("set the position", partial(practice.begin, duel))
        return pages

    def ladder(self) -> AstralPage:
        """A practice table has no ladder, so every way back leads to the list of lessons and puzzles."""
        return ContentsPage(PracticePages(self._host, self.course))

    def lesson(self, lesson_id: str) -> AstralPage:
        lesson = self.course.lessons[lesson_id]
        duel = practice.lesson_duel(lesson, _printed_rules())
        if lesson.challenge is None:
            return self._begun(duel).lesson_arena(lesson_id)
        pages = PracticePages(self._host, self.course, duel)
        announced = {stat: lesson.tutor[stat] for stat in ("technique", lesson.challenge.announces)}
        pages.session.run(spell("challenge", practice.TUTOR, practice.PUPIL, ranked=False, **announced))
        return BuildsPage(pages, lesson_id)

    def lesson_arena(self, lesson_id: str) -> AstralPage:
        return LessonPage(self, lesson_id)

    def puzzle(self, puzzle: Puzzle, is_todays: bool = False, is_retry: bool = False) -> AstralPage:
        duel = practice.puzzle_duel(puzzle, puzzle.rules or _printed_rules())
        return PuzzlePage(self._begun(duel, puzzle.rules), puzzle, is_todays, is_retry)

    def play_out(self, duel: Duel) -> AstralPage:
        return self._begun(duel, self.session.table.rules, self.session.content.levels["master"]).arena()

    def leave(self) -> None:
        if self.course.came_from is None:
            self._host.leave_table()
            return
        # Should the table refuse to open, the next try goes to the lobby.
        listing, self.course.came_from = self.course.came_from, None
        session = sit_at_duels(self._host, listing)
        self._host.switch_screen(AstralPages(session).ladder())
