"""How far the pupil has come, as marks and bars."""

from itertools import groupby

from textual.content import Content

from engine.astral.learning.puzzle import GRADES, Puzzle
from tui.art.parts import IDLE, LABEL, SUM, heading, meter, pips
from tui.astral.learn.course import Course
from tui.widgets.paint import Part, cell, text

_COUNT_WIDTH = 11


def grade_marks(grade: int) -> Content:
    return pips(grade, len(GRADES), "$primary")


def solved_of(course: Course, puzzles: list[Puzzle]) -> int:
    return sum(puzzle.id in course.solved for puzzle in puzzles)


def tally(course: Course, puzzles: list[Puzzle], width: int) -> Content:
    """Draw the share of some puzzles that is solved, with its count."""
    solved = solved_of(course, puzzles)
    count = cell((f"{solved} of {len(puzzles)}", LABEL), _COUNT_WIDTH, right=True)
    return text(meter(solved / max(1, len(puzzles)), width - _COUNT_WIDTH, "$success"), count)


def _mark(course: Course, puzzle: Puzzle) -> tuple[str, str]:
    if puzzle.id in course.solved:
        return "■", "$success"
    return ("□", "$error") if puzzle.id in course.missed else ("·", IDLE)


def puzzle_map(course: Course, width: int) -> list[Part]:
    """Draw a mark for every puzzle, under its grade."""
    rows: list[Part] = [heading("ALL PUZZLES", width, "■ solved  □ missed")]
    room = max(1, width - 10)
    for grade, name in GRADES.items():
        marks = [_mark(course, puzzle) for puzzle in course.of_grade(grade)]
        rows.append("")
        for start in range(0, len(marks), room):
            runs = [
                (glyph * len(list(run)), style)
                for (glyph, style), run in groupby(marks[start : start + room])
            ]
            rows.append(text(cell(("" if start else name, SUM), 10), *runs))
    return rows
