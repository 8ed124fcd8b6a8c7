"""What the pages of "Learn the duel" share: the pupil's progress, and the ways from one page to another."""

from abc import abstractmethod
from contextlib import suppress
from datetime import date

from content import learning
from engine.astral.learning.puzzle import Puzzle, next_unsolved, of_the_day
from engine.astral.state import Duel
from engine.refusal import Refusal
from saves.library import profile
from saves.mistakes import MistakeSearch
from saves.store.listing import Listing
from tui.astral.page import AstralPage, Pages


class Course:
    """One visit to the lessons and puzzles. It goes on even if the career's file cannot be read."""

    def __init__(self, came_from: Listing | None) -> None:
        self.came_from = came_from
        """The table whose ladder to go back to, or None for the lobby."""
        self.lessons = learning.lessons()
        self.puzzles = learning.puzzles()
        self.todays = of_the_day(self.puzzles, date.today())
        self.mistakes = MistakeSearch()
        self.finished: set[str] = set()
        self.solved: set[str] = set()
        self.missed: set[str] = set()
        # The fault is shown when there is something to record.
        with suppress(Refusal):
            career = profile.load()
            self.finished = set(career.lessons)
            self.solved = career.solved
            self.missed = {puzzle_id for puzzle_id, record in career.puzzles.items() if record.failures}

    def finish_lesson(self, lesson_id: str) -> None:
        self.finished.add(lesson_id)
        profile.record_lesson(lesson_id)

    def answer(self, puzzle: Puzzle, is_right: bool) -> None:
        (self.solved if is_right else self.missed).add(puzzle.id)
        profile.record_puzzle(puzzle.id, is_right)

    def lesson_after(self, lesson_id: str) -> str | None:
        ids = list(self.lessons)
        return next(iter(ids[ids.index(lesson_id) + 1 :]), None)

    def of_grade(self, grade: int) -> list[Puzzle]:
        return [puzzle for puzzle in self.puzzles if puzzle.grade == grade]

    def first_of(self, puzzles: list[Puzzle]) -> Puzzle | None:
        """Choose where to go on in a list: at a new puzzle, else at a missed one, else at its start."""
        untried = next_unsolved(puzzles, self.solved | self.missed)
        return untried or next_unsolved(puzzles, self.solved) or next(iter(puzzles), None)

    def puzzle_after(self, puzzle: Puzzle, is_todays: bool) -> Puzzle | None:
        if puzzle.origin:
            return next_unsolved(self.mistakes.found, self.solved, puzzle)
        if is_todays:
            # The day's may be of any grade, and says nothing of how far the pupil has come.
            return self.first_of([other for other in self.puzzles if other != puzzle])
        return next_unsolved(self.puzzles, self.solved, puzzle)


class LearnPages(Pages):
    """The pages of a practice table. Each of these ways leaves that table for a new one."""

    course: Course

    @abstractmethod
    def lesson(self, lesson_id: str) -> AstralPage: ...

    @abstractmethod
    def lesson_arena(self, lesson_id: str) -> AstralPage:
        """Make the arena of a lesson whose duel has begun at this very table."""

    @abstractmethod
    def puzzle(self, puzzle: Puzzle, is_todays: bool = False, is_retry: bool = False) -> AstralPage:
        """An answer `is_retry` if the best move has just been shown, and then it is not recorded."""

    @abstractmethod
    def play_out(self, duel: Duel) -> AstralPage:
        """Make the arena in which the pupil plays this duel against the computer, with fair dice."""

    @abstractmethod
    def leave(self) -> None:
        """Go back to the lobby or the ladder."""
