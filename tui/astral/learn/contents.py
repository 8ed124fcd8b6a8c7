"""The list of lessons and puzzles, under a stage that shows the selected one."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.astral.learning import practice
from engine.astral.learning.puzzle import GRADES, Puzzle
from engine.astral.state import Duel
from engine.words import counted
from tui.art.parts import LABEL, SUM, heading
from tui.astral.learn.course import LearnPages
from tui.astral.learn.progress import grade_marks, puzzle_map, solved_of, tally
from tui.astral.page import AstralPage
from tui.astral.stage.scene import facing_scene
from tui.astral.stage.widget import Stage
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, Part, cell, lines, text
from tui.widgets.rows import Rows

_TITLE_WIDTH = 22


class _Row(NamedTuple):
    """A row leads to a lesson, or to a puzzle, or while no mistake has been found to neither."""

    key: str
    title: str
    note: Part
    is_done: bool
    lesson_id: str = ""
    puzzle: Puzzle | None = None
    counts: list[Puzzle] = []
    """The puzzles whose tally stands after the note."""


class ContentsPage(AstralPage):
    DEFAULT_CSS = """
    ContentsPage #contents { height: 13; }
    ContentsPage.-roomy #contents { height: 14; margin-top: 1; }
    ContentsPage.-roomy Stage { max-height: 60vh; }
    ContentsPage #choices { width: 3fr; }
    ContentsPage Rows { margin: 0 2 0 0; }
    """
    HELP = (
        "A lesson teaches one idea in a few moves, with set dice. In a puzzle, one move is clearly best. "
        "The day's puzzle is the same for everybody, and your mistakes come from your own finished duels. "
        "Nothing here makes a table or changes a Rank. What you finish is kept in your career."
    )
    BINDINGS = [
        key("enter", "open", "play", "Play the selected lesson or puzzle"),
        *(Binding(str(number), f"choose('{number}')", show=False) for number in range(1, 7)),
        key("z", "next_puzzle", "next puzzle", "The easiest puzzle that you have yet to try"),
        key("d", "choose('d')", about="The day's puzzle"),
        key("m", "choose('m')", about="Retry my mistakes"),
    ]

    def __init__(self, pages: LearnPages) -> None:
        super().__init__(pages)
        self._learn = pages
        self._course = pages.course
        self._listed = self._list()
        self._stage = Stage(on_frame=self.repaint_all)
        self.rows = Rows(self._paint_row)
        self.rows.cursor = next((index for index, row in enumerate(self._listed) if not row.is_done), 0)
        self.add_class("wide")

    def place(self) -> str:
        return "lessons and puzzles"

    def body(self) -> ComposeResult:
        yield self._stage
        with Across(id="contents"):
            with Down(id="choices"):
                yield Painted(self._paint_heading, classes="margins")
                yield self.rows
            yield Painted(lambda width: lines(puzzle_map(self._course, width)), classes="aside")
        yield Painted(lambda width: text(), classes="fill")

    def on_mount(self) -> None:
        # Hand over the function, since a coroutine warns if it is cancelled before it begins.
        search: Callable[[], object] = self._search_for_mistakes
        self.call_after_refresh(self.run_worker, search, group="mistakes")

    async def _search_for_mistakes(self) -> None:
        while not self._course.mistakes.is_done:
            await asyncio.to_thread(self._course.mistakes.step)
            if self.is_attached:
                self.show()

    def _list(self) -> list[_Row]:
        course = self._course
        rows = [
            _Row(str(number), lesson.title, (lesson.about, LABEL), lesson_id in course.finished, lesson_id)
            for number, (lesson_id, lesson) in enumerate(course.lessons.items(), 1)
        ]
        todays = course.todays
        note = text(grade_marks(todays.grade), (" The same for everybody today.", LABEL))
        rows.append(_Row("d", "The day's puzzle", note, todays.id in course.solved, puzzle=todays))
        for grade, name in GRADES.items():
            rows.append(
                self._puzzles_row("", f"{name.title()} puzzles", grade_marks(grade), course.of_grade(grade))
            )
        return [
            *rows,
            self._puzzles_row("m", "Retry my mistakes", (self._search_news(), LABEL), course.mistakes.found),
        ]

    def _puzzles_row(self, key: str, title: str, note: Part, puzzles: list[Puzzle]) -> _Row:
        is_done = bool(puzzles) and solved_of(self._course, puzzles) == len(puzzles)
        return _Row(key, title, note, is_done, puzzle=self._course.first_of(puzzles), counts=puzzles)

    def _search_news(self) -> str:
        search = self._course.mistakes
        if not search.is_done:
            return "Looking…"
        if search.found:
            return f"From {counted(search.duels_searched, 'duel')}"
        if search.duels_searched:
            return f"No clear mistake in your {counted(search.duels_searched, 'duel')}."
        return "Finish a duel, and its costly moves come here."

    def show(self) -> None:
        self._listed = self._list()
        self.rows.show(len(self._listed))
        row = self._listed[self.rows.cursor]
        duel = self._duel_of(row)
        table = practice.with_wizards(self.table, duel)
        self._stage.show(facing_scene(duel.duelists, table, self.session.content, row.title))
        super().show()

    def _duel_of(self, row: _Row) -> Duel:
        if row.lesson_id:
            return practice.lesson_duel(self._course.lessons[row.lesson_id], self.table.rules)
        return practice.puzzle_duel(row.puzzle or self._course.todays, self.table.rules)

    def _paint_heading(self, width: int) -> Content:
        course = self._course
        finished = len(course.finished & course.lessons.keys())
        solved = solved_of(course, course.puzzles)
        progress = f"{finished} of {len(course.lessons)} lessons, {solved} of {len(course.puzzles)} puzzles"
        return heading("LESSONS AND PUZZLES", width, progress)

    def _paint_row(self, index: int, width: int) -> Content:
        row = self._listed[index]
        mark = ("✓ ", "bold $success") if row.is_done else ("· ", SUM)
        start = text(mark, cell((row.key, KEY), 2), cell((row.title, "bold"), _TITLE_WIDTH), row.note)
        if not row.counts:
            return start
        return text(start, " ", tally(self._course, row.counts, width - start.cell_length - 1))

    def on_rows_moved(self) -> None:
        self.show_notice("")
        self.show()

    def on_rows_chosen(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("send", "log") and super().check_action(action, parameters)

    def action_choose(self, key: str) -> None:
        self.rows.show(len(self._listed), [row.key for row in self._listed].index(key))
        self.show()
        self.action_open()

    def action_open(self) -> None:
        row = self._listed[self.rows.cursor]
        if row.lesson_id:
            self.switch_to(self._learn.lesson(row.lesson_id))
        elif row.puzzle:
            self.switch_to(self._learn.puzzle(row.puzzle, is_todays=row.key == "d"))
        else:
            self.show_notice(self._search_news())

    def action_next_puzzle(self) -> None:
        if puzzle := self._course.first_of(self._course.puzzles):
            self.switch_to(self._learn.puzzle(puzzle))

    def action_back(self) -> None:
        with self.showing_refusals():
            self._learn.leave()
