"""A puzzle: one move, and then what each move was worth and why."""

from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from engine.astral.events import Moved, RolledOff
from engine.astral.learning.puzzle import GRADES, Puzzle
from engine.astral.state import Ladder
from saves.session import Reply
from tui.art.parts import LABEL, SUM, meter
from tui.astral.duel.action_list import choices
from tui.astral.learn.arena import GuidedArena
from tui.astral.learn.course import LearnPages
from tui.astral.learn.guide import Speech
from tui.astral.learn.progress import grade_marks, tally
from tui.widgets.keybar import key
from tui.widgets.paint import Part, cell, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst, Worth
    from engine.astral.learning.judging import Verdict


class _Judged(NamedTuple):
    verdict: "Verdict"
    reason: str


class PuzzlePage(GuidedArena):
    WANTED_SOON = (
        *GuidedArena.WANTED_SOON,
        "content.network",
        "engine.astral.learning.judging",
        "engine.astral.computer.reasons",
    )
    HELP = (
        "You are Ember, and one kind of move is clearly best. Your answer is played with fair dice, but is "
        "judged by its chance of winning the duel before they fall. A Transform need not be exact: "
        "one that is nearly as good counts, and with the right two Stats you get a second try at the size."
    )
    BINDINGS = [
        key("enter", "play", about="Make the move that is marked ▶"),
        key("enter,n", "next_puzzle", "next puzzle", "Go on to the next unsolved puzzle"),
        key("n", "skip", "skip", "Leave this one for later"),
    ]

    def __init__(self, pages: LearnPages, puzzle: Puzzle, is_todays: bool, is_retry: bool) -> None:
        super().__init__(pages)
        self.puzzle = puzzle
        self._is_todays = is_todays
        self._is_retry = is_retry
        self._asked_at = self.table
        self._is_answered = False
        self._judged: _Judged | None = None
        self._size_hint = ""
        self._roll_failed = False

    @property
    def awaits_move(self) -> bool:
        return not self._is_answered

    @property
    def keeps_tiles(self) -> bool:
        return self._is_answered

    def place(self) -> str:
        course = self.learn.course
        if self.puzzle.origin:
            found = course.mistakes.found
            return f"mistake {found.index(self.puzzle) + 1} of {len(found)}"
        if self._is_todays:
            return "the day's puzzle"
        return f"puzzle {course.puzzles.index(self.puzzle) + 1} of {len(course.puzzles)}"

    def speech(self) -> Speech:
        grade = text(grade_marks(self.puzzle.grade), (f" {GRADES[self.puzzle.grade]}", SUM))
        if self._judged:
            return self._verdict_speech(self._judged)
        if self._is_answered:
            return Speech("…", "")
        if self._size_hint:
            return Speech("◐ NEARLY", self._size_hint, grade, "$warning")
        return Speech("▶ FIND THE BEST MOVE", self._question(), grade)

    def _question(self) -> str:
        mover = self.start.mover
        foe = self.start.foe
        sentences = [f"From {self.puzzle.origin}." if self.puzzle.origin else f"You are {mover.name}."]
        sentences += [f"Your {bonus} is waiting." for bonus in mover.stance.bonuses]
        sentences += [f"{foe.name}'s {bonus} is waiting." for bonus in foe.stance.bonuses]
        if self.puzzle.rules and self.puzzle.rules != self.session.content.rules:
            sentences.append(f"That table's rules apply: {self.puzzle.rules.variant or 'its own numbers'}.")
        return " ".join([*sentences, "Which move gives the best chance of winning the duel?"])

    def _verdict_speech(self, judged: _Judged) -> Speech:
        verdict = judged.verdict
        best = verdict.best
        answer = verdict.answer
        legend = "" if self.tall else "under each card: its chance to win"
        if verdict.outcome != "right":
            words = text(judged.reason, (f" Your move, {answer.move}, wins {answer.chance:.0%}.", LABEL))
            return Speech(f"✗ BETTER: {best.move}", words, legend, "$error")
        words = text(judged.reason)
        if answer.move != best.move:
            words = text(words, (f" Yours is near enough, at {answer.chance:.0%}.", LABEL))
        if self._roll_failed:
            words = text(words, (" The roll failed, but the choice was sound.", LABEL))
        return Speech(f"✓ RIGHT: {answer.move}", words, legend, "$success")

    def beside_speech(self, width: int) -> list[Part]:
        if self._judged is None:
            course = self.learn.course
            if self.puzzle.origin:
                return [
                    "",
                    text(cell(("mistakes", LABEL), 10), tally(course, course.mistakes.found, width - 10)),
                ]
            return [
                text(cell((name, LABEL), 10), tally(course, course.of_grade(grade), width - 10))
                for grade, name in GRADES.items()
            ]
        verdict = self._judged.verdict
        best_of_kind: dict[str, Worth] = {}
        for worth in verdict.worths:
            best_of_kind.setdefault(worth.move.action, worth)
        return [_worth_row(worth, verdict, width) for worth in best_of_kind.values()]

    def played(self, reply: Reply, before: Ladder) -> None:
        (moved,) = (event for event in reply.events if isinstance(event, Moved))
        puzzle = self.puzzle

        def judge(analyst: "Analyst") -> _Judged:
            from engine.astral.computer import positions, reasons
            from engine.astral.learning import judging

            verdict = judging.judge(analyst, puzzle.mover, puzzle.foe, judging.move_made(moved))
            now = positions.position(puzzle.mover, puzzle.foe)
            return _Judged(verdict, reasons.why_best(now, verdict.worths, analyst.rules))

        self._is_answered = True
        self._roll_failed = isinstance(moved, RolledOff) and not moved.result.success
        super().played(reply, before)
        self.think("coach", judge, self._show_verdict)

    def _show_verdict(self, judged: _Judged) -> None:
        verdict = judged.verdict
        if verdict.outcome == "wrong size" and not self._size_hint:
            points = verdict.answer.move.points
            size = "too few" if points < verdict.best.move.points else "too many"
            self._size_hint = f"Those are the right two Stats, but {points} is {size}. Try another size."
            self._is_answered = False
            self.session.run("undo")
            self.show()
            return
        self._judged = judged
        self.worths = verdict.worths
        self.offered = choices(self._asked_at, verdict.worths)
        self.pointed_at = [choice.name for choice in self.offered].index(verdict.best.move.action)
        if not self._is_retry:
            with self.showing_refusals():
                self.learn.course.answer(self.puzzle, verdict.outcome == "right")
        self.repaint_all()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("next_puzzle", "play_out", "retry"):
            return self._judged is not None
        if action == "skip":
            return self.awaits_move
        return super().check_action(action, parameters)

    def action_retry(self) -> None:
        self.switch_to(self.learn.puzzle(self.puzzle, self._is_todays, is_retry=True))

    def action_skip(self) -> None:
        self.action_next_puzzle()

    def action_next_puzzle(self) -> None:
        if following := self.learn.course.puzzle_after(self.puzzle, self._is_todays):
            self.switch_to(self.learn.puzzle(following))
        else:
            self.switch_to(self.pages.ladder().show_notice("There is no other unsolved puzzle in that list."))


def _worth_row(worth: "Worth", verdict: "Verdict", width: int) -> Content:
    is_best = worth is verdict.best
    style = "bold $success" if is_best else LABEL
    return text(
        ("★ " if is_best else "  ", style),
        cell((worth.move.action.title(), style), 10),
        meter(worth.chance, width - 30, "$success" if is_best else LABEL),
        (f" wins {worth.chance:>5.1%}", style),
        (" yours" if worth == verdict.answer else "", SUM),
    )
